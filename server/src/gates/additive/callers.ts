import { posix } from 'node:path';
import { isTest } from '../../languages';
import { usedName, type Definition } from '../../languages/symbols';
import { definitionsIn, findOccurrences, wholeWord, type Hit } from '../../lint/references/occurrences';
import type { Tree } from '../../repo/tree';

const MOST_FUNCTIONS = 6;
const MOST_PLACES = 6;
const MOST_FILES = 40;

/** One line for each function of `file` that `prose` names or cites, with who else uses it. Failing that, who imports the file. */
export async function describeCallers(base: Tree, file: string, prose: string): Promise<string[]> {
  const lines: string[] = [];
  for (const definition of await namedDefinitions(base, file, prose)) {
    const { line, lastLine } = definition;
    const name = usedName(definition);
    const { hits, isComplete } = await findOccurrences(base, name, MOST_FILES);
    const isInside = (hit: Hit): boolean => hit.path === file && hit.line >= line && hit.line <= lastLine;
    const uses = hits.filter((hit) => !isInside(hit) && !['definition', 'comment'].includes(hit.kind));
    const calls = uses.filter(({ kind }) => kind === 'call');
    // A file that only imports it, or hands it to a hook by name, depends on it too.
    const others = uses.filter(({ path }) => !calls.some((call) => call.path === path));
    const found = listPlaces([...calls, ...others], isComplete);
    lines.push(`\`${name}\` (${file}:${line}) ${found ? `is used at ${found}` : 'is named nowhere else'}.`);
  }
  if (lines.length > 0 || isTest(file)) return lines;
  const { hits, isComplete } = await findOccurrences(base, moduleName(file), MOST_FILES);
  const found = listPlaces(
    hits.filter(({ kind, path }) => kind === 'import' && path !== file),
    isComplete,
  );
  return found ? [`A module of this name is imported at ${found}.`] : [];
}

/** Functions that the prose names as code, or cites a line of. A class or a value counts only where no function does. */
async function namedDefinitions(base: Tree, file: string, prose: string): Promise<Definition[]> {
  const quoted = (prose.match(/`[^`\n]+`|[\w$]+\(/g) ?? []).filter((code) => !/^`\S+\/\S+\.\w+[:\d-]*`$/.test(code));
  const cited = prose
    .split(`${posix.basename(file)}:`)
    .slice(1)
    .map((after) => Number.parseInt(after, 10));
  const defined = ((await definitionsIn(base, file)) ?? []).filter(({ isLocal }) => !isLocal);
  const isCallable = ({ kind }: Definition): boolean => kind === 'function' || kind === 'method';
  const named = defined.filter(({ name }) => name !== 'exports' && quoted.some((code) => wholeWord(name).test(code)));
  const around = defined.filter(
    ({ name, line, lastLine }) => name !== 'exports' && cited.some((at) => at >= line && at <= lastLine),
  );
  const best = [[...named, ...around].filter(isCallable), named].find((some) => some.length > 0) ?? [];
  return best
    .filter(({ name }, index) => best.findIndex((one) => one.name === name) === index)
    .slice(0, MOST_FUNCTIONS);
}

/** `price` of `src/price.js` and of `src/price/index.js`. */
function moduleName(file: string): string {
  const { dir, name } = posix.parse(file);
  return /^(index|__init__|mod)$/.test(name) && dir !== '' ? posix.basename(dir) : name;
}

/** The product's own places first, and its tests as a count. Empty if there is none. */
function listPlaces(hits: readonly Hit[], isComplete: boolean): string {
  const places = [...new Set(hits.flatMap(({ path, line }) => (isTest(path) ? [] : `${path}:${line}`)))];
  const tests = [...new Set(hits.flatMap(({ path }) => (isTest(path) ? path : [])))];
  const more = places.length - MOST_PLACES;
  return [
    ...places.slice(0, MOST_PLACES),
    ...(more > 0 ? [`${more} more places`] : []),
    ...(tests.length > 2 ? [`${tests.length} test files`] : tests),
    ...(isComplete ? [] : ['more files than were searched']),
  ].join(', ');
}
