import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { UserError } from '../../../system/errors';
import { folderOf, readableOutside, siteRules, type SiteView, DENIED_COMMANDS } from '../policy';
import { isWithin } from '../../../system/paths';
import { tryGit } from '../../../repo/git';
import { readIfExists } from '../files';
import type { SetupPlan } from '../plan';
import { parseSettings, planSettings, type SettingsEntry } from '../settings';
import { layersOf, overriding, type Layer } from './opencode-order';

const START = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

export async function planOpenCode(plan: SetupPlan, view: SiteView, more: SettingsEntry[]): Promise<void> {
  const { path, choices } = plan.site;
  const [json, jsonc] = [join(path, 'opencode.json'), join(path, 'opencode.jsonc')];
  // OpenCode merges both, the second over the first.
  const file = existsSync(jsonc) ? jsonc : json;
  const isUsed = choices.runtime.includes('opencode');
  if (isUsed) {
    const own = [json, jsonc, join(path, '.opencode/opencode.json'), join(path, '.opencode/opencode.jsonc')];
    for (const each of own) parseSettings(each, readIfExists(each));
  }
  const top = (isUsed && (await tryGit(['rev-parse', '--show-toplevel'], { cwd: path }))) || '/';
  const entries = isUsed ? [...entriesFor(view, top), ...more] : [];
  const planned = [json, jsonc].map(
    (each) => [each, planSettings(plan, each, each === file ? entries : [], START) ?? ''] as const,
  );
  if (isUsed) checkOrder(plan, layersOf(path, top, new Map(planned), !choices.serviceUser), entries);
}

/** The site's own files must be mended first. Those outside it serve other projects too, so set-up goes on. */
function checkOrder({ site, problems }: SetupPlan, layers: Layer[], entries: SettingsEntry[]): void {
  const guarded = { edit: 'keep WordPress read-only', bash: "deny a person's commands and merging" };
  for (const tool of ['edit', 'bash'] as const) {
    const ours = entries.flatMap((entry) =>
      'value' in entry && entry.at[1] === tool ? [[entry.at[2] ?? '', entry.value] as const] : [],
    );
    for (const { source, name } of overriding(layers, tool, new Map(ours))) {
      const fault = `In ${source}, \`${name}\` would override the rules that ${guarded[tool]}. Remove it, or put it first under the top-level \`permission\`, in your global settings if they have one.`;
      if (tool === 'edit' && isAbsolute(source) && isWithin(source, site.path)) throw new UserError(fault);
      problems.push(fault);
    }
  }
}

function entriesFor(view: SiteView, actual: string): SettingsEntry[] {
  const { root, content } = view.layout;
  // OpenCode admits a whole folder or nothing, so a file's neighbours are closed here.
  const closed = [root, content, ...readableOutside(view).map(folderOf)].map((path) => ({ path, write: false }));
  // It matches a path from the top of the git repository, or from `/` when there is none. A later `git init` leaves core closed.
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
    ...DENIED_COMMANDS.map((pattern) => ({ at: ['permission', 'bash', pattern], value: 'deny' })),
  ];
}

/** OpenCode opens a file's whole folder. Its subfolders are set to `ask`, so that a log in the home folder does not open `.ssh`. */
function outsideRules(view: SiteView): [string, string][] {
  const paths = readableOutside(view);
  const folders = [...new Set(paths.map(folderOf))].sort((one, other) => one.length - other.length);
  return folders.flatMap((folder) => {
    const rules: [string, string][] = [[`${folder}*`, 'allow']];
    if (!paths.some((path) => isWithin(folder, path))) rules.push([`${folder}*/*`, 'ask']);
    return rules;
  });
}
