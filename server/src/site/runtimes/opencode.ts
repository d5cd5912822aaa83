import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { allSettings } from '../../adapters/runtimes/opencode-settings';
import { UserError } from '../../model/errors';
import { folderOf, readableOutside, siteRules, type SiteView } from '../../model/site-policy';
import { isWithin } from '../../model/within';
import { tryGit } from '../../repo/git';
import { read } from '../files';
import type { Plan } from '../plan';
import { isTable, parseSettings, planSettings, valueAt, type Entry } from '../settings';
import { PERSONS_COMMANDS } from './denied';

const START = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

export async function planOpenCode(plan: Plan, view: SiteView, more: Entry[]): Promise<void> {
  const { path, choices } = plan.site;
  const [json, jsonc] = [join(path, 'opencode.json'), join(path, 'opencode.jsonc')];
  // OpenCode merges both, the second over the first.
  const file = existsSync(jsonc) ? jsonc : json;
  const isUsed = choices.runtime.includes('opencode');
  if (isUsed) {
    const inFolder = [join(path, '.opencode/opencode.json'), join(path, '.opencode/opencode.jsonc')];
    for (const each of [json, jsonc, ...inFolder]) {
      const fault = overrideIn(parseSettings(each, read(each)), inFolder.includes(each));
      if (fault) throw new UserError(`In ${each}, ${fault}`);
    }
    const globals = choices.serviceUser ? [] : allSettings().flatMap((settings) => overrideIn(settings, false) ?? []);
    plan.problems.push(...globals.map((fault) => `In your global OpenCode settings, ${fault}`));
  }
  const entries = isUsed ? [...(await entriesFor(view)), ...more] : [];
  for (const each of [json, jsonc]) planSettings(plan, each, each === file ? entries : [], START);
}

async function entriesFor(view: SiteView): Promise<Entry[]> {
  const { root, content } = view.layout;
  // OpenCode admits a whole folder or nothing, so a file's neighbours are closed here.
  const closed = [root, content, ...readableOutside(view).map(folderOf)].map((path) => ({ path, write: false }));
  // It matches a path from the top of the git repository, or from `/` when there is none. A later `git init` leaves core closed.
  const actual = (await tryGit(['rev-parse', '--show-toplevel'], { cwd: root })) ?? '/';
  const edit = new Map<string, string>();
  for (const { path, write } of [...closed, ...siteRules(view)].sort(
    (one, other) => one.path.length - other.path.length,
  )) {
    for (const top of ['/', root, actual]) {
      const name = relative(top, path);
      // The top itself has no name but "everything", spelt here so as not to clash with the user's own `*`.
      if (name || top === actual)
        edit.set(name ? join(name, path.endsWith('/') ? '*' : '') : '**', write ? 'allow' : 'deny');
    }
  }
  return [
    ...view.memory.map(({ path }) => ({ at: ['instructions'], item: path })),
    ...[...edit].map(([pattern, value]) => ({ at: ['permission', 'edit', pattern], value })),
    ...outsideRules(view).map(([pattern, value]) => ({ at: ['permission', 'external_directory', pattern], value })),
    ...PERSONS_COMMANDS.map((pattern) => ({ at: ['permission', 'bash', pattern], value: 'deny' })),
  ];
}

/** A log in the home folder must not open `.ssh`, so the folders below a single file's stay behind a question. */
function outsideRules(view: SiteView): [string, string][] {
  const paths = readableOutside(view);
  const folders = [...new Set(paths.map(folderOf))].sort((one, other) => one.length - other.length);
  return folders.flatMap((folder) => {
    const rules: [string, string][] = [[`${folder}*`, 'allow']];
    if (!paths.some((path) => isWithin(folder, path))) rules.push([`${folder}*/*`, 'ask']);
    return rules;
  });
}

/** The last match wins, and these rules of the user's would come after ours. */
function overrideIn(settings: Record<string, unknown>, isLater: boolean): string | undefined {
  const opens = (rule: unknown): boolean =>
    isTable(rule) ? Object.values(rule).some(opens) : rule === 'allow' || rule === 'ask';
  const opensEdits = (rules: unknown): boolean =>
    isTable(rules) ? opens([rules.edit, rules['*']].find(opens)) : opens(rules);
  const { agent, permission } = settings;
  const keys = isTable(permission) ? Object.keys(permission) : [];
  const isAfterEdit = keys.includes('edit') && keys.indexOf('*') > keys.indexOf('edit');
  const culprit = [
    isLater && opensEdits(permission) && 'permission',
    isAfterEdit && opens(valueAt(permission, ['*'])) && 'permission.*',
    ...Object.keys(isTable(agent) ? agent : {}).map(
      (name) => opensEdits(valueAt(agent, [name, 'permission'])) && `agent.${name}.permission`,
    ),
  ].find(Boolean);
  if (!culprit) return undefined;
  return `\`${culprit}\` would override the rules that keep WordPress read-only. Remove it, or make it the first rule under the top-level \`permission\`.`;
}
