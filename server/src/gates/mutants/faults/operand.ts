import type { SyntaxNode } from '../../../languages/syntax';
import { boundsLoop } from '../endless';
import { joins, quote, type ChangedCode, type Edit, type Fault } from '../mutant';
import { minor } from '../ranking';

/** These do about the same as a missing value does. */
const NO_FALLBACK = /^(\|\||\?\?)\s*(-?Infinity|null|undefined)$/;
const EMPTY_FALLBACK = /^(\|\||\?\?|or)\s*(\{\}|\[\]|\(\)|''|""|0|array\(\))$/;
/** A name alone, as in `a && a.b` and `!a || a.b`. */
const IS_THERE = /^(?:!|not )?([\w$.]+)$/;
/** Whether a value is there, or of which type it is. */
const IS_USABLE =
  /^(?:!|not )?(?:typeof |(?:isset|empty|is_\w+|isinstance|hasattr|(?:Array\.)?isArray)\(\s*)([\w$.]+)|^([\w$.]+) (?:[=!]==?|is|is not) (?:null|undefined|None|nil)$|^(?:null|undefined) [=!]==? ([\w$.]+)$/;

/** `a ?? b` is of use only for its `b`. */
const isFallback = (operator: SyntaxNode, index: number): boolean => operator.type === '??' && index > 0;

/** Where a side has this form, the uses that the rest of its chain makes of the value, or of its members. */
function laterUses(node: SyntaxNode, side: string, form: RegExp, source: string): string[] {
  const name = form.exec(side)?.slice(1).find(Boolean);
  let chain = node;
  while (chain.parent?.children.some(joins)) chain = chain.parent;
  const later = source.slice(node.start + side.length, chain.end).replace(/->|\[/g, '.');
  return (later.match(/[\w$.]+/g) ?? []).filter((word) => name && (word === name || word.startsWith(`${name}.`)));
}

/** A chain such as `a > b && c` may be one node, whose first operand is then all before the first `&&`. */
function editsAt(node: SyntaxNode, { source }: ChangedCode): Edit[] {
  const siblings = node.parent?.children ?? [];
  const first = siblings.findIndex(joins);
  const index = siblings.indexOf(node);
  const operator = siblings[index === 0 ? first : index - 1];
  if (!operator || !(joins(operator) || isFallback(operator, index)) || node.children.some(joins)) return [];
  const [start, end] = index === 0 ? [node.start, siblings[first + 1]?.start ?? node.end] : [operator.start, node.end];
  const about = { start: node.start, end: (index === 0 && siblings[first - 1]?.end) || node.end };
  const [taken, side] = [source.slice(start, end), source.slice(about.start, about.end)];
  // Where such a guard is all that the change adds, its hunk is undone.
  const guardsMember = laterUses(node, side, IS_THERE, source).some((use) => !side.endsWith(use));
  if (NO_FALLBACK.test(taken) || guardsMember || boundsLoop(node)) return [];
  const edit = { line: node.line, start, end, text: '', words: `without ${quote(taken)}`, about };
  return [EMPTY_FALLBACK.test(taken) || laterUses(node, side, IS_USABLE, source).length > 0 ? minor(edit) : edit];
}

/** One side of `&&`, `||` or `??` that is taken out. The last is first, since those before it often only clear its way. */
export const operand: Fault = {
  kind: 'survived',
  edits: (code) =>
    code.nodes
      .filter(({ parent }) => /binary|boolean/.test(parent?.type ?? ''))
      .flatMap((node) => editsAt(node, code))
      .reverse(),
};
