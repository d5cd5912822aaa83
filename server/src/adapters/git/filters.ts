// The store runs the user's clean and smudge filters, such as Git LFS and git-crypt, as git would in their own commits.
// Each runs in the user's repository, where its keys, settings and scripts are. It never sees a file of a checkout.
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { filtersOf } from '../../repo/filters';
import { gitList } from '../../repo/git';
import { shellWord } from '../../system/shell-word';
import { attributesText, filterRules } from './attributes';
import { lfsEnvironment, SKIP_DOWNLOADS } from './lfs';
import { ISOLATED_GIT_ENV, type UserRepository } from './settings';

export interface Filters {
  /** Every filter that the attributes name. */
  named: string[];
  /** Those that the user's git has no command for, and without which a file would be committed wrongly. */
  missing: string[];
}

export interface FilteredFile {
  /** From the repository's root. */
  path: string;
  object: string;
  filter: string;
}

/** Such as `git-crypt-team`, `sops` or `git-agecrypt`. Like git, we pass over any other filter that is not set up. */
const ESSENTIAL = /^lfs$|crypt|secret|sops|vault|gpg|(^|\W)age$/i;
export const isEssential = (filter: string): boolean => ESSENTIAL.test(filter);

const STEPS = ['clean', 'smudge', 'process'] as const;
/** What the engine sets for git, and a filter must get as the user has it. */
const OVERRIDDEN = [...Object.keys(ISOLATED_GIT_ENV), 'GIT_CONFIG_PARAMETERS', 'GIT_LITERAL_PATHSPECS'];
const INCLUDE = '[include]\n\tpath = filters.config\n';

/** Git gives the script the file's path, and the script puts it for `%f`, quoted as git does. */
function scriptFor(command: string, cwd: string, env: Record<string, string | undefined>): string {
  const variables = Object.entries(env).map(([name, value]) =>
    value === undefined ? `unset ${name}` : `export ${name}=${shellWord(value)}`,
  );
  const parts = command
    .split(/(%[%f])/)
    .map((part) => (part === '%f' ? '"$file"' : shellWord(part.replace('%%', '%'))));
  const file = String.raw`file="'$(printf %s "$1" | sed "s/'/'\\\\''/g")'"`;
  const run = [...(command.includes('%f') ? [file] : []), 'set --', `eval ${parts.join('')}`];
  return [
    `cd ${shellWord(cwd)} || exit 1`,
    'unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE',
    ...variables,
    ...run,
    '',
  ].join('\n');
}

/** Gives the store the user's filters. Their commands may hold a password, so they are kept beside it: agents read the store. */
export async function installFilters(store: string, user: UserRepository, base: string): Promise<Filters> {
  const rules = await filterRules(user.root, user.gitDir, base, user.settings);
  const named = [...new Set(rules.flatMap(({ filter }) => filter ?? []))];
  const commandOf = (name: string, step: string): string | undefined => user.settings.get(`filter.${name}.${step}`);
  const isSetUp = (name: string): boolean => STEPS.some((step) => commandOf(name, step));
  const scripts = join(dirname(store), 'work.filters');
  const theirs = Object.fromEntries(OVERRIDDEN.map((name) => [name, process.env[name]]));

  const config: string[] = [];
  for (const [index, name] of named.filter(isSetUp).entries()) {
    await mkdir(scripts, { recursive: true, mode: 0o700 });
    const { cwd, env } = name === 'lfs' ? await lfsEnvironment(store, user) : { cwd: user.root, env: {} };
    // When a filter that is not required fails, git stores the clear text.
    config.push(`[filter ${JSON.stringify(name)}]`, 'required = true');
    for (const step of STEPS) {
      const command = commandOf(name, step) || (step === 'process' ? undefined : 'cat');
      if (command === undefined) continue;
      const line = name === 'lfs' ? command.replace(SKIP_DOWNLOADS, '') : command;
      const script = join(scripts, `${index}-${step}`);
      await writeFile(script, scriptFor(line, cwd, { ...theirs, GIT_TERMINAL_PROMPT: '0', ...env }));
      const call = `sh ${shellWord(script)}`;
      config.push(`${step} = ${JSON.stringify(step === 'process' ? call : `${call.replaceAll('%', '%%')} %f`)}`);
    }
  }
  await writeFile(join(store, 'info/attributes'), attributesText(rules));
  await writeFile(join(store, 'filters.config'), `${config.join('\n')}\n`);
  if (!(await readFile(join(store, 'config'), 'utf8')).includes(INCLUDE))
    await appendFile(join(store, 'config'), INCLUDE);
  return { named, missing: named.filter((name) => !isSetUp(name) && isEssential(name)) };
}

export async function filteredFiles(store: string, commit: string): Promise<FilteredFile[]> {
  const rows = await gitList(['ls-tree', '-r', '-z', commit], { cwd: store });
  const objects = new Map(
    rows.flatMap((row) => {
      const [, object, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(row) ?? [];
      return object && path ? [[path, object]] : [];
    }),
  );
  const filters = await filtersOf(store, [...objects.keys()]);
  return [...filters].map(([path, filter]) => ({ path, filter, object: objects.get(path) ?? '' }));
}
