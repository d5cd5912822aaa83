import type { Language } from './language';
import { ancestorsOf, fieldOf, isToken, nodesIn, type SyntaxNode } from './syntax';

const NUMBER = /^(number|integer|float|(int|float)_literal)$/;
const OPPOSITES: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };
const HOLDS_DATA = ['constant', 'variable', 'assignment', 'list', 'arguments'];
/** `'./a'`, `'/lib'` or `'a.php'`, without which a file would not load. */
const PATH = /^\W+\/|\.(php|[cm]?js|py|json)\W$/;

const bare = (text: string): string => text.replace(/[\W_]/g, '').toLowerCase();

/**
 * The source with other values in place of the constants and table entries on these lines. A string that only names a
 * function, or one of `names`, stays. Undefined when the lines hold no such value.
 */
export async function withOtherData(
  { read }: Language,
  source: string,
  lines: readonly number[],
  names: readonly string[],
): Promise<string | undefined> {
  const nodes = nodesIn((await read(source)).root, (node) => !isToken(node));
  const functions = nodes.flatMap((node) => (node.role === 'function' && fieldOf(node, 'name')?.text) || []);
  const [kept, wanted] = [new Set([...names, ...functions].map(bare).filter(Boolean)), new Set(lines)];
  let [text, from] = ['', 0];
  for (const node of nodes) {
    const other = otherValue(node);
    if (other === undefined || !isOn(node, wanted) || !isData(node) || kept.has(bare(node.text))) continue;
    text += source.slice(from, node.start) + other;
    from = node.end;
  }
  return from === 0 ? undefined : text + source.slice(from);
}

function otherValue({ type, role, text }: SyntaxNode): string | undefined {
  if (role === 'string')
    return PATH.test(text) ? undefined : type === 'regex' ? '/x/' : text[0] === "'" ? "'x'" : '"x"';
  if (NUMBER.test(type)) return text === '7' ? '8' : '7';
  return Object.hasOwn(OPPOSITES, text) ? OPPOSITES[text] : undefined;
}

function isOn({ line, lastLine }: SyntaxNode, lines: ReadonlySet<number>): boolean {
  for (let at = line; at <= lastLine; at++) if (lines.has(at)) return true;
  return false;
}

function isData(node: SyntaxNode): boolean {
  const around = ancestorsOf(node);
  // Such as `defined('ROOT') || exit`.
  const isGuard = ({ field, type, parent }: SyntaxNode): boolean =>
    field === 'condition' || (type === 'binary_expression' && parent?.type === 'expression_statement');
  if (around.some((one) => one.role === 'function' || one.role === 'import' || isGuard(one))) return false;
  return around.some(({ role = '' }) => HOLDS_DATA.includes(role));
}
