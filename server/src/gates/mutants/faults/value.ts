import { ancestorsOf, calleeOf, type SyntaxNode } from '../../../languages/syntax';
import { blunt } from '../blunt';
import { endsLoop } from '../endless';
import { quote, replaced, type ChangedCode, type Edit, type Fault } from '../mutant';
import { minor } from '../ranking';
import { isMoved } from './boundary';
import { isPattern } from './pattern';

const PLAIN_TEXT = /^f?(['"`])(.*)\1$/s;
/** With none of these a program mostly does as it did. */
const USUAL_DEFAULT = /^(utf-?8|[rw]t?)$/i;
/** Nobody tests such a number to the last digit, so it is doubled. */
const ROUGH = 1000;
const NAMES_CEILING = /max|size|capacity/i;
const NAMES_TUNING = /time_?out|delay|backoff|buf(fer)?_?size/i;

const LAST_INDEX = /(\.length|^(len|count)\(.*\))\s*-\s*1$/;
const CUTS = /(slice|splice|substr\w*|\bat)\([^()]*\)$/;
const SEARCHES =
  /(\b|_)(split|(starts|ends)_?with|has(prefix|suffix|attr)|includes|contains|(last)?indexof|r?find|strr?i?pos)$/i;

/** Their later arguments are a radix, a priority, a capacity or a strictness, where a near value does the same. */
const TAKES_SETTINGS = /^((Number\.)?parseInt\b|strconv\.)|^(add_\w+|make|\\?in_array|\\?array_search)\s*\(/;

function isSetting(node: SyntaxNode): boolean {
  const argument = node.parent?.role === 'arguments' ? node : node.parent;
  const list = argument?.parent;
  if (list?.role !== 'arguments' || list.children[1] === argument) return false;
  const call = list.parent?.text ?? '';
  return TAKES_SETTINGS.test(call) && (node.role !== 'string' || !call.startsWith('add_'));
}

/** A forced condition or a moved boundary says the same of `a === 'b'` and `a >= 5`. */
function isCompared(node: SyntaxNode): boolean {
  const siblings = node.parent && /binary|comparison/.test(node.parent.type) ? node.parent.children : [];
  const index = siblings.indexOf(node);
  const [before = '', after = ''] = [siblings[index - 1]?.type, siblings[index + 1]?.type];
  return /^([=!]==?|>=|<)$/.test(before) || /^[=!]==?$/.test(after);
}

/** The `'b'` of `a || 'b'`, which is taken out as a side. */
const isFallback = (node: SyntaxNode): boolean =>
  node.parent?.children.at(-1) === node && /^(\|\||\?\?|or)$/.test(node.parent.children.at(-2)?.type ?? '');

/** A result of `a ? 'b' : 'c'`, where the forced condition gives the other one. */
const isChosen = ({ parent, line }: SyntaxNode): boolean =>
  /^(ternary|conditional)_expression$/.test(parent?.type ?? '') && parent?.line === line && parent.lastLine === line;

const isIndex = ({ parent }: SyntaxNode): boolean => /^(subscript|index)/.test(parent?.type ?? '');

/** The first of something, as in `a[0]` and `a.slice(0, n)`. */
const isStart = (node: SyntaxNode, source: string): boolean =>
  node.text === '0' &&
  (isIndex(node) || /(slice|substr\w*)\($/.test(source.slice(Math.max(0, node.start - 12), node.start)));

/** `-1` for "none" or "all", the `1` of `exit(1)`, and the `0` of `a.length > 0`, are no amounts. */
function isSignal({ text, parent }: SyntaxNode): boolean {
  if (text === '0') return /(\.length|\.size|(len|count|strlen)\(.*\))\s*>\s*0$/.test(parent?.text ?? '');
  if (/\bexit\(1\)$/i.test(parent?.parent?.text.slice(-20) ?? '')) return true;
  const holder = parent?.parent?.role === 'arguments' ? parent.parent.parent : parent?.parent;
  return (
    parent?.text === '-1' && !/^(subscript|index|slice)/.test(holder?.type ?? '') && !CUTS.test(holder?.text ?? '')
  );
}

/** A text that is searched for, where a forced condition or a dropped call says the same as an empty one, or a symbol's label. */
function isIdleArgument(node: SyntaxNode): boolean {
  const list = node.parent?.role === 'arguments' ? node.parent : node.parent?.parent;
  const callee = list?.role === 'arguments' && list.parent ? (calleeOf(list.parent)?.text ?? '') : '';
  return (
    SEARCHES.test(callee) ||
    /^Symbol(\.for)?$/.test(callee) ||
    (node.text.length === 2 && /(replace(all)?|\.sub)$/i.test(callee))
  );
}

/** `a + 1` is off by one as `a`, while `a + 2` is often as good. Other faults say enough of `a += 1` and `a + 1 < b`. */
function offsetEdit(one: SyntaxNode, { type, start }: SyntaxNode, sum: SyntaxNode): Edit[] {
  const holders = ancestorsOf(one).slice(0, 4);
  const isBounded = holders.slice(0, 2).some(({ children }) => children.some(isMoved));
  if (type.endsWith('=') || isBounded || LAST_INDEX.test(sum.text) || holders.some(endsLoop)) return [];
  return [minor({ ...replaced(one, '', `without the ${quote(`${type} 1`)} of ${quote(sum.text)}`), start })];
}

function numberEdit(node: SyntaxNode, source: string): Edit[] {
  const { text, start } = node;
  const [, whole, rest] = /^(0|[1-9][\d_]{0,11})(\.\d+|)$/.exec(text) ?? [];
  if (whole === undefined || isStart(node, source) || isSignal(node)) return [];
  const [before, number] = [
    source.slice(source.lastIndexOf('\n', start) + 1, start),
    Number(whole.replaceAll('_', '')),
  ];
  if (NAMES_TUNING.test(before) || (number > ROUGH && NAMES_CEILING.test(before))) return [];
  const [operator, sum] = [node.parent?.children[node.parent.children.indexOf(node) - 1], node.parent];
  if (operator && sum && /^[+-]=?$/.test(operator.type) && operator !== sum.children[0] && text === '1')
    return offsetEdit(node, operator, sum);
  return [minor(replaced(node, `${number < ROUGH ? number + 1 : number * 2}${rest}`))];
}

function textEdit(node: SyntaxNode): Edit[] {
  const [, mark, content = ''] = PLAIN_TEXT.exec(node.text) ?? [];
  // An empty default stands for "not given".
  if (content === '' && /parameter$|assignment_pattern$/.test(node.parent?.type ?? '')) return [];
  if (!mark || USUAL_DEFAULT.test(content) || isPattern(node) || isIndex(node) || isFallback(node)) return [];
  if (node.type === 'rune_literal' || isIdleArgument(node) || isChosen(node)) return [];
  return [blunt(replaced(node, content === '' ? `${mark}x${mark}` : mark + mark))];
}

function editOf(node: SyntaxNode, { source, mutation: { booleans } }: ChangedCode): Edit[] {
  const { text, role, field, parent, children } = node;
  if (role !== 'string' && children.length > 0) return [];
  if (field === 'key' || field === 'name' || parent?.role === 'string' || isSetting(node) || isCompared(node))
    return [];
  if (role === 'string') return textEdit(node);
  const boolean = booleans.findIndex((word) => word.toLowerCase() === text.toLowerCase());
  return boolean >= 0 ? [replaced(node, booleans[1 - boolean] ?? text)] : numberEdit(node, source);
}

/** A number that is larger, the other boolean, or an empty text. */
export const value: Fault = { kind: 'survived', edits: (code) => code.nodes.flatMap((node) => editOf(node, code)) };
