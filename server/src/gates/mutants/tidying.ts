// Tells from its tokens whether a hunk changes what the code does.
import { ancestorsOf, fieldOf, type SyntaxNode } from '../../languages/syntax';
import { joins, type Hunk, type Side } from './mutant';
import { isFirstAssigned, scopeOf } from './no-effect';

/** Each is looked for in the whole file. */
const MOST_NAMES = 8;
const MOST_SWAPPED = 4;
const BINDS = /^(variable|constant|function|class)$/;

function isDeclared(token: SyntaxNode): boolean {
  const name = token.parent?.type === 'variable_name' ? token.parent : token;
  const { type, field = '', parent } = name;
  if (!parent || !/identifier$|name$/.test(type) || /^(value|right|key|default_value)$/.test(field)) return false;
  if (/parameters?$/.test(parent.type) || field === 'parameter' || isFirstAssigned(name)) return true;
  if (parent.type === 'assignment_pattern') return field === 'left';
  if (parent.field === 'left') return /^(short_var|range_|for_)/.test(parent.parent?.type ?? '');
  return /^(name|left)$/.test(field) && (BINDS.test(parent.role ?? '') || parent.type.startsWith('for_'));
}

const textsOf = (tokens: SyntaxNode[]): Set<string> => new Set(tokens.map(({ text }) => text));

/** The tokens that declare a name which the others never use. */
function declaring(tokens: SyntaxNode[], others: SyntaxNode[]): SyntaxNode[] {
  const known = textsOf(others);
  return tokens.filter((token) => !known.has(token.text) && isDeclared(token));
}

/** The variables that only this side has, and that mean nothing outside the hunk. */
function privateNames({ file, hunk }: Side, other: Side): string[] {
  const inHunk = new Set(hunk);
  const isPrivate = (name: SyntaxNode): boolean => {
    const { start, end } = scopeOf(name);
    const isVariable = name.field !== 'name' || !/^(function|class)$/.test(name.parent?.role ?? '');
    return (
      isVariable &&
      !file.some((one) => one.text === name.text && one.start >= start && one.end <= end && !inHunk.has(one))
    );
  };
  return [...textsOf(declaring(hunk, other.hunk).filter(isPrivate))];
}

const spelling = ({ text, role }: SyntaxNode): string => (role === 'string' ? text.replace(/^['"]|['"]$/g, '"') : text);
const depthOf = (token: SyntaxNode): number =>
  ancestorsOf(token).filter(({ type, role }) => /_(statement|clause)$/.test(type) && role !== 'block').length;

const inOrder = ({ hunk }: Side, names: string[] = []): string =>
  hunk
    .map((token) => `${depthOf(token)} ${names.includes(token.text) ? names.indexOf(token.text) : spelling(token)}`)
    .join('\n');

const inAnyOrder = ({ hunk }: Side, names: string[]): string =>
  [...new Set(hunk.filter(({ text }) => !names.includes(text) && !/^:?=$/.test(text)).map(spelling))].sort().join('\n');

/** It changes only layout, comments, types, logging, an error's words, or `var` to `const`. */
export const onlyRestyles = ({ before, after }: Hunk): boolean => inOrder(before) === inOrder(after);

/** The tokens of what a name was last declared as, above this use of it. */
function valueOf(use: SyntaxNode, { file }: Side): SyntaxNode[] | undefined {
  const name = file.findLast((token) => token.start < use.start && token.text === use.text && isDeclared(token));
  const holders = name ? ancestorsOf(name).slice(0, 2) : [];
  const value = holders.map((holder) => fieldOf(holder, 'value', 'right')).find((found) => found !== undefined);
  return value && file.filter(({ start, end }) => start >= value.start && end <= value.end);
}

/** It puts a name in the place of the very code that the name stands for. */
function onlyUsesName({ before, after }: Hunk): boolean {
  const known = textsOf(before.hunk);
  const fresh = after.hunk.filter(({ text }) => !known.has(text));
  if (fresh.length === 0 || fresh.length > MOST_NAMES) return false;
  const spelled = after.hunk.flatMap((token) => (fresh.includes(token) && valueOf(token, after)) || token);
  return spelled.map(spelling).join('\n') === before.hunk.map(spelling).join('\n');
}

/** It only renames a variable, gives a name to a part, or takes such a name away. */
export function onlyRenames(hunk: Hunk): boolean {
  const { before, after } = hunk;
  if (before.hunk.length === 0) return false;
  const [lost, gained] = [privateNames(before, after), privateNames(after, before)];
  const essence = lost.length === gained.length ? inOrder : inAnyOrder;
  return essence(before, lost) === essence(after, gained) || onlyUsesName(hunk);
}

/** The parameter, with its default, or the variable with no value, that a name declares. */
function declarationOf(name: SyntaxNode): SyntaxNode | undefined {
  if (name.parent?.type === 'variable_declarator') return name;
  return [name, ...ancestorsOf(name).slice(0, 2)].find(({ parent }) => parent?.type.endsWith('parameters'));
}

function withoutOwnDeclarations(side: Side, other: Side): Side {
  const own = declaring(side.hunk, other.hunk).flatMap((name) => declarationOf(name) ?? []);
  const isOutside = ({ start, end }: SyntaxNode): boolean => !own.some((one) => one.start <= start && end <= one.end);
  return { ...side, hunk: side.hunk.filter(isOutside) };
}

/** It only adds parameters or variables, or only takes some away. What uses them is in other hunks. */
export const onlyDeclares = ({ before, after }: Hunk): boolean =>
  inOrder(withoutOwnDeclarations(before, after)) === inOrder(after) ||
  inOrder(before) === inOrder(withoutOwnDeclarations(after, before));

/** How many lines these tokens stand on. */
export const lineCount = (tokens: SyntaxNode[]): number => new Set(tokens.map(({ line }) => line)).size;

const isPassed = (token: SyntaxNode): boolean =>
  ancestorsOf(token).find(({ role }) => role === 'arguments' || role === 'function')?.role === 'arguments' &&
  !joins(token);

/** It puts other code or fewer lines in the place of the old, or only drops arguments or a call. It does not just add to a line, cut a condition, or swap a word or two. */
export const rewrites = ({ before, after }: Hunk): boolean =>
  (after.own.length === 0 && before.own.length > 0 && before.own.every(isPassed)) ||
  (before.own.length > MOST_SWAPPED &&
    (after.own.length > MOST_SWAPPED || lineCount(before.own) > lineCount(after.hunk)));

/** Undone by itself, it would leave a name that nothing declares. Any test that comes by notices that. */
export function leavesNameUndeclared({ before, after }: Hunk): boolean {
  const [added, inHunk] = [textsOf(declaring(after.hunk, before.file)), new Set(after.hunk)];
  if (after.file.some((token) => added.has(token.text) && !inHunk.has(token))) return true;
  const [removed, restored] = [textsOf(declaring(before.file, after.file)), textsOf(before.hunk.filter(isDeclared))];
  return before.hunk.some(({ text }) => removed.has(text) && !restored.has(text));
}
