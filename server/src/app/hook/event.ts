import { resolve } from 'node:path';
import { UserError } from '../../system/errors';

/** A plan that the agent wrote to a file, or gave as text. */
export type Plan = { file: string } | { text: string };

/** What Claude Code or Codex tells a hook, as far as it matters here. */
export type HookEvent = { session: string; cwd: string } & (
  | { kind: 'start'; isMidTurn: boolean }
  | { kind: 'prompt' }
  | { kind: 'before-tool' | 'after-tool'; plans: Plan[] }
  | { kind: 'stop'; words: string; plans: Plan[]; wasSentBack: boolean }
);

type Fields = Partial<Record<string, unknown>>;

const READING_TOOLS = /^(read|grep|glob|view)/i;
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Move to): (.+)$/gm;
/** How Codex ends a turn in its plan mode. */
const PROPOSED_PLAN = /<proposed_plan>([^]*)<\/proposed_plan>/;

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function plansOfTool({ tool_name: tool, tool_input: given }: Fields, cwd: string, isDone: boolean): Plan[] {
  const input = isFields(given) ? given : { command: given };
  if (tool === 'ExitPlanMode') {
    const [text, file] = [textOf(input.plan), textOf(input.planFilePath)];
    return text ? [{ text }] : file ? [{ file: resolve(cwd, file) }] : [];
  }
  if (!isDone || READING_TOOLS.test(textOf(tool))) return [];
  const patch = [input.command, input.input, input.patch, input.patchText].flat().map(textOf).join('\n');
  const patched = Array.from(patch.matchAll(PATCHED_FILE), ([, path = '']) => path.trim());
  return [textOf(input.file_path ?? input.filePath), ...patched]
    .filter((path) => /\.(md|markdown)$/i.test(path))
    .map((path) => ({ file: resolve(cwd, path) }));
}

function fieldsOf(json: string): Fields {
  try {
    const value: unknown = JSON.parse(json.trim());
    if (isFields(value)) return value;
  } catch {
    // The message below says more than the parser's.
  }
  throw new UserError('Standard input is not a hook event in JSON.');
}

/** Undefined for an event that asks nothing of us. It is read by hand, since a schema library takes longer to load than Node. */
export function parseEvent(json: string): HookEvent | undefined {
  const fields = fieldsOf(json);
  const cwd = resolve(textOf(fields.cwd));
  const common = { session: textOf(fields.session_id), cwd };
  switch (fields.hook_event_name) {
    case 'SessionStart':
      return { ...common, kind: 'start', isMidTurn: fields.source === 'compact' };
    case 'UserPromptSubmit':
      return { ...common, kind: 'prompt' };
    case 'PreToolUse':
      return { ...common, kind: 'before-tool', plans: plansOfTool(fields, cwd, false) };
    case 'PostToolUse':
      return { ...common, kind: 'after-tool', plans: plansOfTool(fields, cwd, true) };
    case 'Stop': {
      const words = textOf(fields.last_assistant_message);
      const text = words.includes('</proposed_plan>') ? PROPOSED_PLAN.exec(words)?.[1] : undefined;
      const wasSentBack = fields.stop_hook_active === true;
      return { ...common, kind: 'stop', words, plans: text ? [{ text }] : [], wasSentBack };
    }
    default:
      return undefined;
  }
}
