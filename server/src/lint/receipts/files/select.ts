import { posix } from 'node:path';
import type { Tree } from '../../../repo/tree';
import type { Grep } from '../command/stage';
import { Void } from '../void';
import { childrenOf, follow, locate, nameOf, splitRoot, type Place, type Roots } from './places';
import { rgFilter, type IgnoreFiles } from './rg-filter';
import { wildcard } from './wildcard';

export interface Selection {
  /** `named` is set for a file that the command names itself. */
  files: (Place & { named?: boolean })[];
  /** The tool puts the file's name before each line. */
  showsNames: boolean;
  /** A link that it would have followed, but that leads outside. */
  unseen?: string;
}

const MOST_FILES = 500_000;

function walk(
  folder: Place,
  grep: Grep,
  takes: (place: Place) => boolean,
  into: Selection,
  above: string[] = [],
): void {
  if (above.length >= (grep.depth ?? Infinity) || above.includes(folder.path)) return;
  if (into.files.length > MOST_FILES) throw new Void(`It reads more than ${MOST_FILES} files. Name a smaller folder.`);
  for (const child of childrenOf(folder)) {
    const place = grep.followLinks ? follow(child) : child;
    if (!place) into.unseen ??= child.label;
    else if (place.kind === 'file' && takes(place)) into.files.push(place);
    else if (place.kind === 'folder' && takes(place)) walk(place, grep, takes, into, [...above, folder.path]);
  }
}

/** The last of --include and --exclude that fits decides. If none fits, a first --include leaves the file out. */
function grepFilter({ filters }: Grep): (place: Place, named?: boolean) => boolean {
  const rules = filters.map(({ kind, value }) => ({ kind, shape: wildcard(value.replace(/(?<=.)\/+$/, '')) }));
  const forFiles = rules.filter(({ kind }) => kind !== 'exclude-dir');
  return (place, named) => {
    if (rules.length === 0) return true;
    const names = named ? place.label.split('/').map((_, at, all) => all.slice(at).join('/')) : [nameOf(place)];
    const fits = (shape: RegExp): boolean => names.some((name) => shape.test(name));
    if (place.kind === 'folder') return !rules.some(({ kind, shape }) => kind === 'exclude-dir' && fits(shape));
    const rule = forFiles.findLast(({ shape }) => fits(shape));
    return rule ? rule.kind === 'include' : forFiles[0]?.kind !== 'include';
  };
}

function selectForGit(grep: Grep, roots: Roots): Selection {
  const specs = grep.paths.map((spec) => {
    const [, long = '', short, rest = ''] = /^(?::\(([\w,]*)\)|:([!^]):?)?(.*)$/s.exec(spec) ?? [];
    const magic = long.split(',').filter(Boolean);
    if (rest.startsWith(':') || magic.some((word) => !['exclude', 'glob', 'icase'].includes(word)))
      throw new Void(`The pathspec ${spec} is not supported. Give a path from the project's root.`);
    const excludes = !!short || magic.includes('exclude');
    const isPlain = !/[*?[]/.test(rest) && !magic.includes('icase');
    if (isPlain && !excludes) locate(roots, rest);
    const path = posix.normalize(rest).replace(/^\.\/?$|\/$/, '');
    const shape = wildcard(path, { byFolder: magic.includes('glob'), anyCase: magic.includes('icase') });
    const fits = (label: string): boolean => path === '' || `${label}/`.startsWith(`${path}/`) || shape.test(label);
    return { spec, excludes, fits, root: splitRoot(roots, rest)[0] };
  });
  const wanted = specs.filter(({ excludes }) => !excludes);
  const all: Selection = { files: [], showsNames: true };
  const starts = wanted.length > 0 ? wanted.map(({ root }) => root) : [splitRoot(roots, '')[0]];
  for (const root of new Set(starts)) walk(root, grep, () => true, all);
  const files = all.files.filter(({ label }) => wanted.length === 0 || wanted.some(({ fits }) => fits(label)));
  if (files.length === 0 && wanted[0]) throw new Void(`No file matches ${wanted[0].spec}. Correct the path.`);
  return { ...all, files: files.filter(({ label }) => !specs.some(({ excludes, fits }) => excludes && fits(label))) };
}

/** The files that the tool would open. */
export function selectFiles(grep: Grep, roots: Roots, ignoreFiles: ReadonlyMap<Tree, IgnoreFiles>): Selection {
  if (grep.tool === 'git grep') return selectForGit(grep, roots);
  if (grep.paths.includes('-') || (grep.paths.length === 0 && !grep.recursive))
    throw new Void('It names no file, so it has nothing to read. Add a file, or -r and a folder.');
  const takes: (place: Place, named?: boolean) => boolean =
    grep.tool === 'rg' ? rgFilter(grep, ignoreFiles) : grepFilter(grep);
  const starts = grep.paths.length > 0 ? grep.paths.map((path) => locate(roots, path)) : [splitRoot(roots, '')[0]];
  const selection: Selection = { files: [], showsNames: starts.length > 1 || starts[0]?.kind === 'folder' };
  for (const start of starts) {
    if (start.kind === 'folder' && !grep.recursive)
      throw new Void(`${start.label} is a folder, and without -r grep does not look inside. Add -r.`);
    if (grep.tool === 'grep' && start.label !== '' && !takes(start, true)) continue;
    if (start.kind === 'file') selection.files.push({ ...start, named: true });
    else walk(start, grep, takes, selection);
  }
  return selection;
}
