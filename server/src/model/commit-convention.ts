import { posix } from 'node:path';

/** A commit of the repository's history. */
export interface PastCommit {
  subject: string;
  paths: readonly string[];
}

interface Built {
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

const LATEST = 15;
/** Nearly any commit may touch these, so they tell nothing of its area. */
const PROSE_OR_MANIFEST = /\.(?:md|mdx|txt|rst|json|lock|ya?ml)$/i;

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
  // A project may have taken up its convention lately.
  const isUsual = [history, history.slice(0, LATEST)].some((some) => most(some, (commit) => prefixed.includes(commit)));
  const prefix = isUsual ? prefixFor(built, prefixed) : '';
  const bare = history.filter((commit) => !prefixed.includes(commit));
  const alike = (prefix === '' && bare.length > 0 ? bare : prefixed).map(({ subject }) =>
    subject.slice(prefixOf(subject).length),
  );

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
  return mostUsed(own) ?? areaOf(built, history, areaIn) ?? '';
}

/**
 * The name that the history gives to this part of the code: one that is in the changed paths, or else the one that most
 * commits beside them have. A wrong name is worse than none, and one with a ticket's number is some other work's.
 */
function areaOf(
  built: Built,
  history: readonly PastCommit[],
  nameIn: (subject: string) => string | undefined,
): string | undefined {
  const paths = built.paths.filter((path) => !PROSE_OR_MANIFEST.test(path));
  const named = history.flatMap(({ subject, paths: theirs }) => {
    const name = nameIn(subject);
    return name === undefined || /(?<![a-z\d])\d|\d{3}|^deps|^release|^tests?$/i.test(name) ? [] : { name, theirs };
  });
  const words = new Set(paths.flatMap((path) => wordsOf(path.replace(/\.\w+$/, ''))));
  const isInPaths = (name: string): boolean =>
    wordsOf(name).length > 0 && wordsOf(name).every((word) => words.has(word));
  const inPaths = mostUsed(named.map(({ name }) => name).filter(isInPaths));
  if (inPaths !== undefined) return inPaths;

  // Some projects name the file itself: `fix(isEmail)` for `lib/isEmail.js`.
  const byFile = named.flatMap(({ name, theirs }) => theirs.find((path) => stemOf(path) === name) ?? []);
  const sibling = paths.find((path) => byFile.some((other) => folderOf(other) === folderOf(path)));
  if (sibling !== undefined && byFile.length * 2 > named.length) return stemOf(sibling);

  const folders = new Set(paths.map(folderOf));
  const beside = named.flatMap(({ name, theirs }) => (theirs.some((path) => folders.has(folderOf(path))) ? name : []));
  const name = mostUsed(beside);
  return beside.length > 1 && most(beside, (other) => other === name) ? name : undefined;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const folderOf = (path: string): string => posix.dirname(path);
const stemOf = (path: string): string => posix.basename(path).replace(/\..*/, '');

function mostUsed(names: readonly string[]): string | undefined {
  const count = (name: string): number => names.filter((other) => other === name).length;
  return names.toSorted((one, other) => count(other) - count(one))[0];
}
