/** A commit of the repository's history. */
export interface PastCommit {
  subject: string;
  paths: readonly string[];
}

export interface Built {
  /** What was built, as a sentence: "Add a CSV export". */
  title: string;
  isFix: boolean;
  /** From the repository's root. */
  paths: readonly string[];
}

/** What a subject starts with: `feat(ui): `, `[core] `, `net/http: `, `Add: `, `Fix - `, `:sparkles: ` or an emoji. */
const PREFIX = /^(?:[\w./@-]+(?:\([^)]+\))?!?:|\w+ -|(?:\[[^\]]+\] ?)+:?|:\w+:|\p{Extended_Pictographic}\S*) +/u;
const CONVENTIONAL = /^(feat|fix|chore|docs|style|refactor|perf|tests?|build|ci|revert)(?:\(([^)]+)\))?!?: +$/i;
const ADDS = /^\W*(?:feat(?:ure)?|add(?:ed)?|new|enh(?:ancement)?|sparkles)\W*$|✨/i;
const FIXES = /^\W*(?:(?:bug|hot)?fix(?:e[ds])?|bug)\W*$|🐛/i;
const OTHER_KINDS =
  /^\W*(?:chore|docs?|style|refactor|perf|tests?|build|ci|revert|deps|dev|update|upgrade|tweak|breaking|release|wip)\b/i;
/** Subjects that a tool wrote, and that say nothing of how people write theirs. */
const BY_TOOL = /^(?:Merge |Revert "|v?\d+\.\d+|(?:Bump|Release|Version) \S*\s?(?:from |v?\d)|Initial commit$)/i;

export const prefixOf = (subject: string): string => PREFIX.exec(subject)?.[0] ?? '';
export const isConventional = (prefix: string): boolean => CONVENTIONAL.test(prefix);
export const scopeOf = (prefix: string): string | undefined => CONVENTIONAL.exec(prefix)?.[2];
export const isByPeople = ({ subject }: PastCommit): boolean => !BY_TOOL.test(subject);

const namesKind = (prefix: string): boolean =>
  isConventional(prefix) || [ADDS, FIXES, OTHER_KINDS].some((kind) => kind.test(prefix));
const most = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  items.filter(test).length * 2 > items.length;

/** A subject in the manner of most of the history: its prefix, its first letter's case and its full stop. */
export function subjectInConvention(built: Built, commits: readonly PastCommit[]): string {
  const history = commits.filter(isByPeople);
  const prefixed = history.filter(({ subject }) => prefixOf(subject) !== '');
  const prefix = prefixed.length * 2 >= history.length ? prefixFor(built, prefixed) : '';
  const alike = (prefix === '' ? history : prefixed).map(({ subject }) => subject.slice(prefixOf(subject).length));

  const own = prefixOf(built.title);
  const isOwnDropped = namesKind(own) || (own !== '' && prefixed.some(({ subject }) => subject.startsWith(own)));
  let text = built.title.slice(isOwnDropped ? own.length : 0).replace(/(?<!\.)\.$/, '');
  // "Fix: fix the total" would say it twice.
  const [, verb = '', rest = ''] = /^(add|fix) (.+)/i.exec(text) ?? [];
  if (verb !== '' && new RegExp(`^\\W*${verb}\\b`, 'i').test(prefix)) text = rest;
  const isLower = most(
    alike.filter((line) => /^\p{L}/u.test(line)),
    (line) => /^\p{Ll}/u.test(line),
  );
  // A name such as `CSV` or `parseDate` keeps its letters.
  const cased = text.replace(/^\p{L}(?=[\p{Ll}-]*(?:[ ,:]|$))/u, (first) =>
    isLower ? first.toLowerCase() : first.toUpperCase(),
  );
  return prefix + cased + (most(alike, (line) => line.endsWith('.')) ? '.' : '');
}

function prefixFor(built: Built, history: readonly PastCommit[]): string {
  const prefixes = history.map(({ subject }) => prefixOf(subject));
  const isFix = built.isFix || FIXES.test(/^\w+/.exec(built.title)?.[0] ?? '');
  const own = prefixes.filter((prefix) => (isFix ? FIXES : ADDS).test(prefix));
  const hasOwnWords = prefixes.some((prefix) => !isConventional(prefix) && (ADDS.test(prefix) || FIXES.test(prefix)));
  if (most(prefixes, isConventional) && !(hasOwnWords && own.some((prefix) => !isConventional(prefix)))) {
    const [lower, upper] = isFix ? ['fix', 'Fix'] : ['feat', 'Feat'];
    const changes = prefixes.filter((prefix) => /^(?:feat|fix)/i.test(prefix));
    const isScoped = most(changes.length > 0 ? changes : prefixes, (prefix) => scopeOf(prefix) !== undefined);
    const scope = isScoped ? areaOf(built, history, (subject) => scopeOf(prefixOf(subject))) : undefined;
    return `${most(prefixes, (prefix) => /^[A-Z]/.test(prefix)) ? upper : lower}${scope ? `(${scope})` : ''}: `;
  }
  const areaIn = (subject: string): string | undefined =>
    namesKind(prefixOf(subject)) ? undefined : prefixOf(subject);
  if (own.length > 0 && most(prefixes, (prefix) => namesKind(prefix) || !/\w/.test(prefix) || /^:/.test(prefix)))
    return best(own.map((prefix) => [prefix, 1])) ?? '';
  return areaOf(built, history, areaIn) ?? '';
}

/**
 * The name that the history gives to this part of the code: one that is in the changed paths, or else that of the commits
 * which changed the nearest files. A name with a ticket's number is some other work's.
 */
function areaOf(
  { paths }: Built,
  history: readonly PastCommit[],
  nameIn: (subject: string) => string | undefined,
): string | undefined {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const words = new Set(paths.flatMap((path) => wordsOf(path.replace(/\.\w+$/, ''))));
  const folders = new Set(paths.map(folderOf));
  const named = history.flatMap(({ subject, paths: theirs }) => {
    const name = nameIn(subject);
    return name === undefined || /(?<![a-z\d])\d|\d{3}/i.test(name) || /^(?:deps|release)/i.test(name)
      ? []
      : { name, theirs };
  });
  const inPaths = named.filter(
    ({ name }) => wordsOf(name).length > 0 && wordsOf(name).every((word) => words.has(word)),
  );
  const nearness = (theirs: readonly string[]): number =>
    theirs.reduce((sum, path) => sum + (paths.includes(path) ? 3 : Number(folders.has(folderOf(path)))), 0) /
    Math.max(1, theirs.length);
  const isOnlyName = new Set(named.map(({ name }) => name)).size === 1 && named.length > 1;
  const candidates = inPaths.length > 0 ? inPaths : named;
  const floor = inPaths.length > 0 || isOnlyName ? 0.1 : 0;
  return best(candidates.map(({ name, theirs }) => [name, nearness(theirs) + floor]));
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** The name whose weights add up to the most, if that is more than nothing. */
function best(weighted: readonly (readonly [string, number])[]): string | undefined {
  const sums = new Map<string, number>();
  for (const [name, weight] of weighted) sums.set(name, (sums.get(name) ?? 0) + weight);
  return [...sums].filter(([, sum]) => sum > 0).sort((one, other) => other[1] - one[1])[0]?.[0];
}
