// Checks a statement that a class has a member.

import { isKnownToLack } from '../../languages/built-in';
import type { Tree } from '../../repo/tree';
import { classFilesOf, definitionOf, firstUse, place, structMayHave } from './definitions';
import { nearestName } from './lookalikes';
import { looksLikeSymbol, partsOf } from './mentions';
import { definitionsIn, linesOf } from './occurrences';
import { confirmed, notCheckable, type Outcome } from './outcome';
import { refute, type Subject } from './unknown-name';

/** `extends Base`, `class Rows(Base, Other)`, `class Rows < Base`, or a trait's `use Sorts, Filters;`. */
const BASES =
  /\bextends \\?([\w\\.]+)|^\s*class \w+\s*(?:\(([^)]+)|[<:] ([A-Z][\w:, ]*))|^\s+(?:use|include|extend) ([A-Z\\][\w\\:, ]*)/gm;
/** A class that makes its members as it runs, or has an annotation make them. */
const MAKES_MEMBERS = /__call|__get|method_missing|^\s*@(?:Data|[GS]etter|Value|Builder)\b/m;
const COMMENT_LINES = /^\s*(?:\/[/*]|\*|# ).*/gm;
const MOST_ANCESTORS = 5;

/** A class's text with its decorators, less the bounds of its type parameters. */
async function sourceOf(tree: Tree, path: string, owner: string): Promise<string> {
  const lines = await linesOf(tree, path);
  const own = (await definitionsIn(tree, path))?.find(({ name, kind }) => name === owner && kind === 'class');
  const text = lines.slice(Math.max(0, (own?.line ?? 0) - 3), own?.lastLine).join('\n');
  return text.replace(COMMENT_LINES, '').replace(/(?<=[<,]\s*\w+ )extends\b/g, '');
}

/** Whether a class of this name may have the member, as its own or from a base. */
async function mayHave(tree: Tree, owner: string, name: string, depth = 0): Promise<boolean> {
  const paths = await classFilesOf(tree, owner);
  if (paths.length === 0 || depth > MOST_ANCESTORS) return !isKnownToLack(owner, name);
  return (await Promise.all(paths.map((path) => mayHaveIn(tree, path, owner, name, depth)))).includes(true);
}

async function mayHaveIn(tree: Tree, path: string, owner: string, name: string, depth: number): Promise<boolean> {
  if (path.endsWith('.go')) {
    // `Client.Do()` may be said of a library's type, or of a field, with the same common name.
    const mayBeAnother = !looksLikeSymbol(owner) && (await firstUse(tree, name)) !== undefined;
    return mayBeAnother || structMayHave(tree, path, owner, name);
  }
  const source = await sourceOf(tree, path, owner);
  // Not only a definition counts: the grammars do not list a field that a constructor sets.
  const member = new RegExp(String.raw`(?<!(?<!this|self)(?:\.|->))\b${name}\b`);
  if (MAKES_MEMBERS.test(source) || member.test(source)) return true;
  const bases = [...source.matchAll(BASES)]
    .flatMap((found) =>
      found
        .slice(1)
        .join('')
        .replace(/\[[^\]]*\]/g, '')
        .split(','),
    )
    .flatMap((base) => partsOf(base).slice(-1));
  return (await Promise.all(bases.map((base) => mayHave(tree, base, name, depth + 1)))).includes(true);
}

/** `Table::rows()`, where the project has a class `Table`. */
export async function checkMember(subject: Subject): Promise<Outcome | undefined> {
  const { mention, name, isCall, reading, context } = subject;
  const { code } = context;
  // `cart.total()` is taken to be of the class `Cart` only if no other class could have a method of that name.
  const isInstance = /^[a-z]+$/.test(subject.owner ?? '');
  if (isInstance && (!isCall || (await firstUse(code, name)))) return undefined;
  const owner = isInstance ? subject.owner?.replace(/./, (first) => first.toUpperCase()) : subject.owner;
  const [path] = owner ? await classFilesOf(code, owner) : [];
  if (!owner || !path || path.endsWith('.rs') || (isInstance && path.endsWith('.go'))) return undefined;
  const definitions = (await definitionsIn(code, path)) ?? [];
  const own = definitions.find((one) => one.name === name);
  if (own) return confirmed(`\`${name}\` is defined at ${path}:${own.line}.`);
  // Without brackets it may be a field, which can be set from outside, unless the code has the name nowhere.
  const isMember = isCall || !(await firstUse(code, name));
  if (!isMember || reading.severityOf(mention) !== 'error' || reading.makes(name)) return undefined;
  if (reading.shows(name) && reading.zoneOf(mention.sentence.block) !== 'today') return undefined;
  if (await mayHave(code, owner, name)) return notCheckable(`\`${owner}\` may inherit \`${name}\`.`);
  const other = await definitionOf(code, name);
  const members = definitions.filter(({ container }) => container === owner).map((one) => one.name);
  const found = `\`${owner}\` (${path}) has no \`${name}\`.${other ? ` One is defined at ${place(other)}.` : ''}`;
  return refute(subject, 'error', found, nearestName(name, members));
}
