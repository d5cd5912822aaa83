import { join } from 'node:path';
import { parse } from 'smol-toml';
import { joinParagraphs } from '../../../guidance/quote';
import { describeMemory, describeSite } from '../guidance';
import { messageOf, UserError } from '../../../system/errors';
import { REQUESTS_FOLDER } from '../../../model/layout';
import { folderOf, siteRules, type SiteView } from '../policy';
import { isWithin } from '../../../system/paths';
import { managedBlock } from '../blocks';
import { whyExposed } from '../exposure';
import { readIfExists } from '../files';
import { readMemory } from '../memory';
import type { FileEdit, SetupPlan } from '../plan';
import type { ReadySite, AgentSite } from '../record';
import { commandName, terminalCommand } from '../../../system/command-names';
import { readTextFile } from '../../../system/read-text';

export const overrideFile = ({ path }: AgentSite): string => join(path, 'AGENTS.override.md');

const RULES = [
  // A rule sees only how a command begins, so `resume` is denied whole.
  '["lineclear", ["pick", "requeue", "done", "remember", "notify-requesters", "resume"]]',
  '["lineclear", "site", ["setup", "restore"]]',
  '["gh", "pr", "merge"]',
  '["tea", ["pulls", "pull", "pr"], ["merge", "m"]]',
].map((pattern) => `prefix_rule(pattern = ${pattern}, decision = "forbidden")\n`);

export async function planCodex(plan: SetupPlan, view: SiteView): Promise<void> {
  const site = { ...plan.site, view };
  const isUsed = site.choices.runtime.includes('codex');
  const file = join(site.path, '.codex/config.toml');
  // Keys that belong to no table must come first.
  const block = { file, name: 'permissions', syntax: 'toml', at: () => 0 } as const;
  if (isUsed) refuseClash(file, managedBlock(block, undefined)(readIfExists(file)));
  const settings = plan.file(file, managedBlock(block, isUsed ? codexSettings(view).join('\n') : undefined));
  if (isUsed) refuseTwice(file, settings);
  plan.file(join(site.path, '.codex/rules/lineclear.rules'), isUsed ? RULES.join('') : undefined);
  if (!isUsed) return void plan.file(overrideFile(site), overrideBlock(site, undefined));

  const exposed = await whyExposed(site, view.url, overrideFile(site));
  const hasMemory = (text = ''): boolean => /^## Memory: \w+\.md/m.test(text);
  const held = hasMemory(readIfExists(overrideFile(site)));
  const isStray = hasMemory(plan.file(overrideFile(site), override(site, !exposed)));
  if (!exposed) return;
  if (held || isStray) {
    const remedy = isStray
      ? 'It lies outside our block, so delete it yourself'
      : `${commandName('site setup')} takes it out`;
    plan.problems.push(`AGENTS.override.md holds memory that may be public, since ${exposed}. ${remedy}.`);
  } else {
    plan.notes.push(
      `AGENTS.override.md holds no memory, since ${exposed}. ${terminalCommand('site agent codex')} passes it instead.`,
    );
  }
}

const overrideBlock = (site: AgentSite, body: string | undefined): FileEdit =>
  managedBlock({ file: overrideFile(site), name: 'override' }, body);

/** Codex reads this file in place of AGENTS.md, so it repeats that. */
export function override(site: ReadySite, withMemory: boolean): FileEdit {
  return (old) => {
    const shared = readTextFile(join(site.path, 'AGENTS.md')) ?? describeSite(site.view);
    const memory = withMemory ? describeMemory(readMemory(site)) : '';
    const caveat = memory && 'What follows is a copy. Read MEMORY.md itself for notes that were added since.';
    return overrideBlock(
      site,
      joinParagraphs([shared.replace(/^<!-- \w+ lineclear .*\r?\n/gm, '').trim(), caveat, memory]),
    )(old);
  };
}

/** Each is a line of config.toml, and an argument to `codex -c`. */
export function codexSettings(view: SiteView): string[] {
  const rules = siteRules(view);
  // Codex's sandbox opens whole folders, and creates any closed path that is missing. So only closed paths inside open folders are listed.
  const open = rules.filter(({ write }) => write).map(({ path }) => folderOf(path));
  if (view.project) open.push(join(view.project, REQUESTS_FOLDER));
  const closed = rules.filter(({ path, write }) => !write && open.some((folder) => isWithin(path, folder)));
  const odd = [view.layout.root, ...open, ...closed.map(({ path }) => path)].find((path) => /[[\]]/.test(path));
  if (odd)
    throw new UserError(
      `Codex would not start, since it takes the bracket in ${odd} for a wildcard. Rename it, or use another --runtime.`,
    );
  const table = [
    ...[view.layout.root, ...closed.map(({ path }) => path)].map((path) => [path, 'read']),
    ...[':tmpdir', ...open].map((path) => [path, 'write']),
  ].map(([path = '', access]) => `${JSON.stringify(path.replace(/\/$/, ''))} = "${access}"`);
  return [
    'default_permissions="lineclear"',
    `permissions.lineclear={ extends = ":read-only", filesystem = { ${table.join(', ')} } }`,
    // The default, 32 KiB, would cut the memory short without a word.
    'project_doc_max_bytes=1048576',
  ];
}

/** Refuses a config.toml that our block makes invalid, which happens when the user defines the same table. */
function refuseTwice(file: string, whole = ''): void {
  try {
    parse(whole);
  } catch {
    throw new UserError(
      `In ${file}, \`permissions\` clashes with the site's settings. Give each profile of yours a \`[permissions.NAME]\` table, by another name than lineclear.`,
    );
  }
}

function refuseClash(file: string, theirs = ''): void {
  let keys: string[];
  try {
    keys = Object.keys(parse(theirs));
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error).split('\n')[0]}. Mend it, and run this again.`);
  }
  const clash = keys.find((key) => /^(sandbox_|default_permissions$|project_doc_max_bytes$)/.test(key));
  if (clash)
    throw new UserError(`In ${file}, \`${clash}\` clashes with the site's settings. Remove it, and run this again.`);
}
