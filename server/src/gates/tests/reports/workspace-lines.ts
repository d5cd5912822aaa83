// What tools that run several commands at once print around the lines of each.
import { WORKSPACE_LABEL } from '../../../system/workspace-label';
import { startsWithAny } from './reader';

const PREFIX = new RegExp(`^${WORKSPACE_LABEL}(?: |$)`);
/** Of concurrently, npm-run-all, Yarn and bun, which name no command before they run it. A clock or a counter is no label. */
const UNANNOUNCED =
  /^\[(?:\d\d? *\]|[^\d ](?!.*\d:\d\d))|^\S+ (?:\S*[:-])?(?:tests?|spec|unit|check|coverage|ci)(?:[:-]\S*)?:$| \|$/;
/** The first line of a task: turbo's, and the package manager's own under lerna. */
const FIRST_LINE = /^(?:cache (?:hit|miss|bypass)\b|> \S+@\S* \S|yarn run v\d|\$ \S)/;
const PNPM_TASK = /^(\S+ \S+)\$ \S/;
const NX_TASK = /^(?:::group::\S* )?> (?:nx run )?([^\s:]+):\S+(?: --.*?)?( +\[(?:\w+ cache|existing outputs .*)\])?$/;
const TURBO_TASK = /^cache (?:(hit)\b.*, replaying|miss, |bypass, )/;
const END_OF_TASKS = /^(?:::endgroup::$| Tasks: +\d| ?(?:NX|Lerna \(powered by Nx\)) {2})/;
const FAILED = /^(?:Failed|Exited with code [1-9]\d*|Process exited \(exit code [1-9].*|.* exited with code [1-9]\d*)$/;
const STOPPED = /^(?:.?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|Tasks not run because |lerna ERR! .* exited \d+ in )/;
const TURBO_TASKS = /^ Tasks: +(\d+) successful, (\d+) total$/;
/** Most lines are none of the above, and one look says so. */
const ANY = startsWithAny([PNPM_TASK, NX_TASK, TURBO_TASK, END_OF_TASKS, STOPPED]);

/** The label before a line, and where the rest starts. Anything may print such a line, so most labels must be known. */
export function prefixOf(
  line: string,
  known: { has(label: string): boolean },
): { label: string; end: number } | undefined {
  const [prefix, label] = PREFIX.exec(line) ?? [];
  if (prefix === undefined || label === undefined) return undefined;
  const isLabel = known.has(label) || UNANNOUNCED.test(label) || FIRST_LINE.test(line.slice(prefix.length));
  return isLabel ? { label, end: prefix.length } : undefined;
}

export interface ToolLine {
  /** The label of a task that starts. */
  announces?: string;
  /** Whether what follows comes from a cache. */
  isReplay?: boolean;
  /** The tool started no more tasks after one failed. */
  hasStopped?: boolean;
  /** How many tasks failed or never ran. */
  unsuccessful?: number;
}

export function toolLineOf(line: string): ToolLine | undefined {
  if (!ANY.test(line)) return undefined;
  const [pnpm, nx, turbo, tasks] = [PNPM_TASK, NX_TASK, TURBO_TASK, TURBO_TASKS].map((form) => form.exec(line));
  if (pnpm) return { announces: `${pnpm[1]}:` };
  if (nx) return { announces: `${nx[1]}:`, isReplay: nx[2] !== undefined };
  if (turbo) return { isReplay: turbo[1] !== undefined };
  return {
    isReplay: false,
    hasStopped: STOPPED.test(line),
    unsuccessful: tasks ? Number(tasks[2]) - Number(tasks[1]) : 0,
  };
}

/** Whether a task's last line says that it failed. */
export const saysFailed = (line: string): boolean => FAILED.test(line);
