import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { messageOf, UserError } from '../../system/errors';
import { FORMATS } from '../../record/formats';
import { realPath } from '../../system/paths';
import { mergeChoices, type SetupChoices } from './choices';
import { readIfExists, writeAtomically } from './files';
import type { SetupPlan, SetupStep } from './plan';
import { makePlan } from './planner';
import {
  inSystem,
  isRoot,
  locateInstall,
  RECORD_FILE,
  siteAt,
  siteId,
  siteStateFolder,
  type AgentSite,
} from './record';
import { readToken } from './tokens';

export interface SetupFlags extends Partial<SetupChoices> {
  wpPath?: string;
  existing?: boolean;
  migrateNonRoot?: boolean;
  forget?: string[];
}

/** The site as recorded, with this run's flags. */
export function siteToSetUp({ wpPath, existing, migrateNonRoot, forget = [], ...flags }: SetupFlags): AgentSite {
  if (process.platform === 'win32') throw new UserError('Sites are set up on Linux and macOS. On Windows, use WSL.');
  if (flags.domain !== undefined) {
    if (wpPath || existing || flags.local)
      throw new UserError('--domain installs a new server, so it goes without --wp-path, --existing and --local.');
    flags.domain = flags.domain.toLowerCase();
    // Validates the domain before it becomes part of a path.
    mergeChoices({}, { domain: flags.domain }, []);
  }
  const path = flags.domain ? realPath(inSystem(`var/www/${flags.domain}`)) : locateInstall(wpPath);
  if (/[*?\\\p{Cc}]/u.test(path))
    throw new UserError(`${JSON.stringify(path)} contains \`*\`, \`?\`, \`\\\` or a control character. Rename it.`);
  const recorded = siteAt(path);
  const choices = mergeChoices(recorded?.choices ?? {}, flags, forget);

  const isManaged = Boolean(choices.domain ?? choices.webUser ?? migrateNonRoot);
  if (isManaged && !isRoot()) throw new UserError('A server is set up by root. Run this with sudo.');
  if (migrateNonRoot && (flags.root || flags.local))
    throw new UserError('--migrate-non-root goes without --root and --local.');
  if (!isManaged && (flags.serviceUser ?? flags.webUser))
    throw new UserError('An existing install moves to another user only by --migrate-non-root.');
  if (migrateNonRoot) choices.root = undefined;
  if (isManaged) choices.local = undefined;
  if (isManaged && process.platform !== 'linux')
    throw new UserError('A server is set up on Linux alone. For a site on this machine, add `--local`.');
  if (isManaged) choices.webUser ??= choices.domain ? 'www-data' : webUserOf(path);
  if (isManaged && !choices.root) choices.serviceUser ??= `lc-${siteId(path).toLowerCase().slice(-29)}`;
  return {
    probe: randomUUID(),
    written: {},
    installed: [],
    ...recorded,
    choices,
    path,
    state: realPath(siteStateFolder(path, isManaged)),
  };
}

/** The web server's user, taken to be the owner of the uploads folder. */
function webUserOf(path: string): string {
  const uploads = join(path, 'wp-content/uploads');
  return statSync(uploads, { throwIfNoEntry: false })?.uid
    ? execaSync('stat', ['-Lc', '%U', uploads]).stdout
    : 'www-data';
}

/** Applies a plan, and plans again, until nothing is due. Gives that last, empty plan. */
export async function applyPlan(
  first: SetupPlan,
  onStep: (step: SetupStep) => void,
  rotateToken = false,
): Promise<SetupPlan> {
  const taken: string[] = [];
  const oldToken = readToken(first.site, 'ai-gateway');
  let plan = first;
  // Others must be able to read what is served, whatever root's mask.
  process.umask(0o022);
  for (;;) {
    // What is about to be written is recorded first, so that a run that dies can be finished. The view comes last: until
    // its steps are done, the last one still says where the memory is and what was owned.
    const { view, ...record } = plan.site;
    save({ ...record, view: plan.steps.length === 0 ? view : siteAt(record.path)?.view });
    if (plan.steps.length === 0) return plan;
    for (const step of plan.steps) {
      if (taken.filter((says) => says === step.says).length > 3)
        throw new UserError(`This step does not take effect: ${step.says}.`);
      taken.push(step.says);
      onStep(step);
      try {
        await step.apply();
      } catch (error) {
        throw new UserError(
          `${step.says}: ${messageOf(error)}\nMend the cause and run this again. It goes on from here.`,
        );
      }
      if (step.replan) break;
    }
    const isRotated = readToken(plan.site, 'ai-gateway') !== oldToken;
    plan = await makePlan(siteAt(record.path) ?? plan.site, rotateToken && !isRotated);
  }
}

/** Whether the record differs from what this plan would leave. */
export const isRecordDue = ({ site }: SetupPlan): boolean =>
  readIfExists(join(site.state, RECORD_FILE)) !== recordText(site);

function recordText({ path, choices, probe, written, installed, view }: AgentSite): string {
  const sorted = Object.fromEntries(Object.entries(choices).sort(([one], [other]) => one.localeCompare(other)));
  return `${JSON.stringify({ format: FORMATS.site, path, choices: sorted, probe, installed, view, written }, null, 2)}\n`;
}

function save(site: AgentSite): void {
  const file = join(site.state, RECORD_FILE);
  if (readIfExists(file) !== recordText(site)) writeAtomically(file, recordText(site));
}
