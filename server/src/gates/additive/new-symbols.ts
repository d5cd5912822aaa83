import { posix } from 'node:path';
import { isTest } from '../../languages';
import type { SyntaxNode } from '../../languages/syntax';
import { unquoted } from './overrides';

/** What a change brings that a registration could name. */
export interface NewSymbols {
  /** The words of each new file's and new folder's name. */
  files: string[][];
  /** Classes, functions and constants. */
  declared: Set<string>;
  /** Short strings, such as the slug that a new class gives itself. */
  slugs: Set<string>;
}

/** They read text, since the added lines of an old file are no whole program. */
const DECLARATIONS = [
  // `class Csv`
  /\b(?:class|interface|trait|enum|struct)[ \t]+(\w+)/g,
  // `export const csv`, but not `const fs = require(…)`
  /^(?:(?:export|default|async|pub|declare) )*(?:function\*?|def|fn|func|const|let|var|type) +&?([\w$]+)(?!.{0,200}\brequire\()/gm,
  // `function csv`, indented under `if ( ! function_exists(…) )`
  /^(?:\t| {2,4})function +&?(\w+)/gm,
  // `exports.csv =`
  /\bexports\.([\w$]+) *=/g,
  // `CSV: str =`
  /^([A-Za-z_]\w*)(?::[^=\n]{1,80})? *=/gm,
  // `define( 'CSV'`
  /\bdefine\( *['"](\w+)/g,
];
/** Words of a file's name that say nothing of the feature. */
const FILLER = /^(class|index|init|main|mod|src|lib|inc|includes?|php|js|ts|py)$/;

/** `code` is a new file's text, or the lines added to an old one. */
export function newSymbolsOf(
  added: readonly { path: string; isNew: boolean; code: string }[],
  oldPaths: readonly string[],
): NewSymbols {
  const oldFolders = foldersOfAll(oldPaths);
  const symbols: NewSymbols = { files: [], declared: new Set(), slugs: new Set() };
  const product = added.filter(({ path, code }) => !isTest(path, code));
  for (const { path, isNew, code } of product.length > 0 ? product : added) {
    const names = isNew
      ? [path.replace(/\.[^./]+$/, ''), ...foldersOf(path).filter((folder) => !oldFolders.has(folder))]
      : [];
    for (const name of names) {
      const words = wordsOf(posix.basename(name)).filter((word, index) => index > 0 || !FILLER.test(word));
      if (words.length > 0) symbols.files.push(words);
    }
    for (const declaration of DECLARATIONS)
      for (const [, name = ''] of code.matchAll(declaration)) symbols.declared.add(name);
    for (const [, , slug = ''] of code.matchAll(/(['"])([\w./:-]{2,80})\1/g)) symbols.slugs.add(slug);
  }
  return symbols;
}

/** Whether one of these tokens, which the old file must not hold already, names a new file or something in it. */
export function namesSomethingNew(
  tokens: readonly SyntaxNode[],
  old: ReadonlySet<string>,
  symbols: NewSymbols,
  isEntry: boolean,
): boolean {
  return tokens.some(({ role, text }) => {
    if (old.has(text)) return false;
    const names = text.match(/[\w$\u0080-\uffff-]+/g) ?? [];
    if (names.some((name) => symbols.declared.has(name) && !old.has(name))) return true;
    const words = wordsOf(text);
    if (!text.startsWith('$') && symbols.files.some((file) => containsWords(words, file))) return true;
    if (role !== 'string') return false;
    // A loader makes `class-connector-two-factor.php` of the slug 'two-factor'.
    const isSlug =
      !words.every((word) => FILLER.test(word)) && symbols.files.some((file) => containsWords(file, words));
    return isSlug || (isEntry && symbols.slugs.has(unquoted(text)));
  });
}

function containsWords(words: readonly string[], run: readonly string[]): boolean {
  return ` ${words.join(' ')} `.includes(` ${run.join(' ')} `) || words.join('') === run.join('');
}

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function foldersOfAll(paths: readonly string[]): Set<string> {
  const parents = new Set<string>();
  for (const path of paths) parents.add(path.slice(0, path.lastIndexOf('/') + 1));
  return new Set([...parents].flatMap(foldersOf));
}

/** Every folder above a path. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
