import { escapeRegExp } from '../../system/text';

/** How files that were made in one place are changed as they are copied to another. */
export interface Relocation {
  /** Pairs of a folder's old path and its new one. Each link follows them. */
  moves: [from: string, to: string][];
  /** The text files that hold one of the old paths. */
  texts: ReadonlySet<string>;
}

/** Replaces each old path, but not the start of a longer name: `cache` is not `cache-own`. */
export function relocate(text: string, moves: Relocation['moves']): string {
  const targets = new Map(moves);
  if (targets.size === 0) return text;
  const paths = [...targets.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  return text.replace(new RegExp(`(?:${paths.join('|')})(?![\\w-])`, 'g'), (path) => targets.get(path) ?? path);
}
