import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readText, type Tree } from '../../../repo/tree';
import { expandBraces } from '../command/shell';
import type { Grep } from '../command/stage';
import { nameOf, type Place } from './places';
import { globsOfType } from './rg-types';
import { wildcard } from './wildcard';

/** Strongest first. */
const IGNORE_FILES = ['.rgignore', '.ignore', '.gitignore'];

/** A tree's ignore files by their paths, in the order in which rg asks them. */
export type IgnoreFiles = { folder: string; rules: Ignore }[];

const known = new WeakMap<Tree, Promise<IgnoreFiles>>();

async function load(tree: Tree): Promise<IgnoreFiles> {
  const rank = (path: string): number => IGNORE_FILES.indexOf(posix.basename(path));
  const paths = (await tree.list()).filter((path) => rank(path) >= 0);
  paths.sort((one, other) => rank(one) - rank(other) || other.length - one.length);
  return Promise.all(
    paths.map(async (path) => ({
      folder: path.slice(0, path.lastIndexOf('/') + 1),
      rules: ignore({ ignoreCase: false, allowRelativePaths: true }).add((await readText(tree, path)) ?? ''),
    })),
  );
}

export function ignoreFilesOf(tree: Tree): Promise<IgnoreFiles> {
  const files = known.get(tree) ?? load(tree);
  known.set(tree, files);
  return files;
}

/** True for "ignored", false for "taken back with !". */
function isIgnored(files: IgnoreFiles, { path, kind }: Place): boolean | undefined {
  for (const { folder, rules } of files) {
    if (!path.startsWith(folder)) continue;
    const inner = path.slice(folder.length);
    const { ignored, unignored } = rules.test(kind === 'folder' ? `${inner}/` : inner);
    // rg searches an ignored folder when it is named, so a rule for a parent says nothing of this path.
    if (ignored && inner.includes('/') && rules.ignores(`${posix.dirname(inner)}/`)) continue;
    if (ignored || unignored) return ignored;
  }
  return undefined;
}

function globTest(glob: string, anyCase = false): (place: Place) => boolean {
  const body = glob.replace(/\/$/, '');
  const shapes = expandBraces(body.replace(/^\//, '')).map((one) => wildcard(one, { byFolder: true, anyCase }));
  return (place) => {
    if (body !== glob && place.kind !== 'folder') return false;
    const subject = body.includes('/') ? place.label.replace(/^\.\//, '') : nameOf(place);
    return shapes.some((shape) => shape.test(subject));
  };
}

/** Whether rg takes a file or folder that it meets: -g decides first, then ignore files, types, and a leading dot. */
export function rgFilter(grep: Grep, ignoreFiles: ReadonlyMap<Tree, IgnoreFiles>): (place: Place) => boolean {
  const given = (...kinds: string[]): Grep['filters'] => grep.filters.filter(({ kind }) => kinds.includes(kind));
  const globs = [...given('glob'), ...given('iglob')].map(({ kind, value }) => ({
    takes: !value.startsWith('!'),
    fits: globTest(value.replace(/^!/, ''), kind === 'iglob'),
  }));
  const types = given('type', 'type-not').flatMap(({ kind, value }) =>
    globsOfType(value).map((glob) => ({ takes: kind === 'type', fits: globTest(glob) })),
  );
  const ask = (rules: typeof globs, place: Place): boolean | undefined =>
    rules.findLast(({ fits }) => fits(place))?.takes ??
    (place.kind !== 'folder' && rules.some(({ takes }) => takes) ? false : undefined);

  return (place) => {
    const byGlob = ask(globs, place);
    if (byGlob !== undefined) return byGlob;
    const ignored = grep.noIgnore ? undefined : isIgnored(ignoreFiles.get(place.tree) ?? [], place);
    if (ignored) return false;
    const byType = place.kind === 'folder' ? undefined : ask(types, place);
    return byType ?? (ignored === false || !!grep.hidden || !nameOf(place).startsWith('.'));
  };
}
