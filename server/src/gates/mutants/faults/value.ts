import type { SyntaxNode } from '../../../languages/syntax';
import { replaced, type ChangedCode, type Edit, type Fault } from '../mutant';

const PLAIN_TEXT = /^f?(['"`])(.*)\1$/s;
/** With none of these a program mostly does as it did. */
const USUAL_DEFAULT = /^(utf-?8|[rw]t?)$/i;

function editOf(node: SyntaxNode, { mutation: { booleans } }: ChangedCode): Edit[] {
  const { text, role, field, parent, children } = node;
  if (field === 'key' || field === 'name' || parent?.role === 'string') return [];
  if (role === 'string') {
    const [, mark, content = ''] = PLAIN_TEXT.exec(text) ?? [];
    if (!mark || USUAL_DEFAULT.test(content)) return [];
    return [replaced(node, content === '' ? `${mark}x${mark}` : mark + mark)];
  }
  if (children.length > 0) return [];
  const boolean = booleans.findIndex((word) => word.toLowerCase() === text.toLowerCase());
  if (boolean >= 0) return [replaced(node, booleans[1 - boolean] ?? text)];
  // Where it is radix or an order, only its sign or its presence counts.
  if (/^parseInt\b|\.sort\(/.test(parent?.parent?.text ?? '')) return [];
  return /^(0|[1-9]\d{0,8})(\.\d+)?$/.test(text)
    ? [
        replaced(
          node,
          text.replace(/\d+/, (whole) => `${Number(whole) + 1}`),
        ),
      ]
    : [];
}

/** A number that is one more, the other boolean, or an empty text. */
export const value: Fault = { kind: 'survived', edits: (code) => code.nodes.flatMap((node) => editOf(node, code)) };
