import { posix } from 'node:path';
import { pathMatcher } from '../../model/policy';
import { entryOf, parseYaml } from '../../model/yaml';
import { shellWord } from '../../system/shell-word';
import { escapeRegExp } from '../../system/text';
import { commandsRunBy, scriptsOf, type Read } from '../tests/scripts';
import { callsRunner } from '../tests/runners';

/** A package of a monorepo, and the call of a runner by which the test command tests it. */
export interface Package {
  folder: string;
  step: string;
}

export interface Workspaces {
  packages: Package[];
  /** Builds the packages, where the tool would do so by itself before their tests. */
  prebuild?: string;
}

/** A command that runs a script in many packages. Those that choose them by what has changed are left out. */
const FANS_OUT =
  /^(?!.* --(?:since|affected)\b)(?:\w+=\S* |cross-env )*(?:pnpm (?:.* )?(?:-r|--recursive|recursive|--filter|-F)\b|npm (?:.* )?(?:--workspaces?|-ws?)\b|yarn workspaces? |bun (?:.* )?(?:--filter|-F|--workspaces)\b|((?:(?:npx|bunx|yarn|pnpm(?: exec)?) )?(?:turbo|lerna(?= run)|nx(?= run-many))) )/;
const CHOOSES = /^(?:--filter|-F|--scope|--workspace|workspace|--projects|--include|--from)$/;
const LEAVES_OUT = /^--(?:ignore|exclude)$/;
const MOST_PACKAGES = 1000;

const strings = (list: unknown): string[] => [list].flat().filter((one) => typeof one === 'string');
/** JSON is YAML too. */
const dataOf = async (path: string, read: Read): Promise<unknown> => parseYaml((await read(path)) ?? '').data;

async function foldersOf(files: readonly string[], read: Read): Promise<string[]> {
  const declared = entryOf(await dataOf('package.json', read), 'workspaces');
  const lists = [declared, await dataOf('pnpm-workspace.yaml', read), await dataOf('lerna.json', read)];
  const globs = [declared, ...lists.map((list) => entryOf(list, 'packages'))].flatMap(strings);
  const matcher = (some: string[]): ((path: string) => boolean) =>
    pathMatcher(some.map((glob) => posix.join(glob.replace(/^!/, ''), 'package.json')));
  const isIn = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const isOut = matcher(globs.filter((glob) => glob.startsWith('!')));
  const manifests = files.filter((path) => path.endsWith('/package.json') && isIn(path) && !isOut(path));
  return manifests.slice(0, MOST_PACKAGES).map((path) => posix.dirname(path));
}

/** Whether the command's filters take a package with one of these names. One that is not understood takes none. */
function isChosen(words: string[], names: string[]): boolean {
  const valuesOf = (flag: RegExp): string[] =>
    words
      .filter((word, at) => flag.test(words[at - 1] ?? '') && !word.startsWith('-'))
      .flatMap((word) => word.split(','));
  const matches = (filter: string): boolean => {
    const glob = filter.replace(/^!|\.\.\.|[{}]/g, '').replace(/^\.\//, '');
    const form = new RegExp(`^${glob.split('*').map(escapeRegExp).join('.*')}$`);
    return names.some((name) => form.test(name));
  };
  const filters = valuesOf(CHOOSES);
  const wanted = filters.filter((filter) => !filter.startsWith('!'));
  const unwanted = [...filters.filter((filter) => filter.startsWith('!')), ...valuesOf(LEAVES_OUT)];
  return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
}

/** The packages that a step tests with a known runner. Undefined where there are none. */
export async function workspacesOf(
  step: string,
  files: readonly string[],
  read: Read,
): Promise<Workspaces | undefined> {
  const match = FANS_OUT.exec(step);
  if (!match) return undefined;
  // To the other tools, these short flags mean something else.
  const spelled = step.replace(/(?<=\bnx .* )-p\b|(?<=\bnpm .*)(?<= )-w\b/g, '--filter');
  const words = spelled.replace(/['"]/g, '').split(/[ =]/);
  const packages: Package[] = [];
  let hasBuild = false;
  for (const folder of await foldersOf(files, read)) {
    const readOwn: Read = (path) => read(`${folder}/${path}`);
    const scripts = await scriptsOf('npm', readOwn);
    hasBuild ||= scripts.has('build');
    const [name = folder] = strings(entryOf(await dataOf('package.json', readOwn), 'name'));
    if (!isChosen(words, [name, posix.basename(name), folder])) continue;
    const called = words.flatMap((word) => word.split(',')).filter((word) => scripts.has(word));
    const steps = await Promise.all(called.map((script) => commandsRunBy(`npm run ${script}`, readOwn)));
    const own = steps.flat().findLast(callsRunner);
    if (own !== undefined) packages.push({ folder, step: own });
  }
  const [, tool] = match;
  const prebuild = tool && hasBuild ? `${tool} ${tool.endsWith('nx') ? 'run-many -t' : 'run'} build` : undefined;
  return packages.length > 0 ? { packages, prebuild } : undefined;
}

/** The innermost package that holds a file. */
export function packageOf({ packages }: Workspaces, path: string): Package | undefined {
  return packages
    .filter(({ folder }) => path.startsWith(`${folder}/`))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
}

/**
 * Runs these test files, each package's by its own runner in its own folder. `narrow` makes that call, from paths within
 * the package. Undefined unless every file can be run so.
 */
export function inPackages(
  workspaces: Workspaces,
  files: readonly string[],
  allTests: readonly string[],
  narrow: (step: string, files: string[], allTests: string[]) => string | undefined,
): string | undefined {
  const calls: string[] = [];
  for (const holder of new Set(files.map((file) => packageOf(workspaces, file)))) {
    if (!holder) return undefined;
    const { folder, step } = holder;
    const within = (paths: readonly string[]): string[] =>
      paths.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : []));
    const own = files.filter((file) => packageOf(workspaces, file) === holder);
    const call = narrow(step, within(own), within(allTests));
    if (call === undefined) return undefined;
    const programs = `"$PWD"/${shellWord(`${folder}/node_modules/.bin`)}:"$PWD/node_modules/.bin:$PATH"`;
    calls.push(`(export PATH=${programs} && cd ${shellWord(`./${folder}`)} && ${call}) || failed=1`);
  }
  return calls.length > 0 ? ['failed=0', ...calls, 'exit $failed'].join('; ') : undefined;
}
