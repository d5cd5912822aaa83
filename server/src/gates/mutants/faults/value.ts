import type { SyntaxNode } from '../../../languages/syntax';
import { replaced, type ChangedCode, type Edit, type Fault } from '../mutant';

const PLAIN_TEXT = /^f?(['"`])(.*)\1$/s;
/** With none of these a program mostly does as it did. */
const USUAL_DEFAULT = /^(utf-?8|[rw]t?)$/i;

/** Their later arguments are a radix, a priority or a catalogue of translations, where a near value does the same. */
const TAKES_SETTINGS = /^(Number\.)?parseInt\b|^add_\w+\s*\(|^(_[_enx]+|\w+(__|_[ex]))\s*\(/;

function isSetting(node: SyntaxNode): boolean {
  const argument = node.parent?.role === 'arguments' ? node : node.parent;
  const list = argument?.parent;
  if (list?.role !== 'arguments' || list.children[1] === argument) return false;
  const call = list.parent?.text ?? '';
  return TAKES_SETTINGS.test(call) && (node.role !== 'string' || !call.startsWith('add_'));
}

function editOf(node: SyntaxNode, { mutation: { booleans } }: ChangedCode): Edit[] {
  const { text, role, field, parent, children } = node;
  if (field === 'key' || field === 'name' || parent?.role === 'string' || isSetting(node)) return [];
  if (role === 'string') {
    const [, mark, content = ''] = PLAIN_TEXT.exec(text) ?? [];
    // An empty default stands for "not given".
    if (content === '' && /parameter$|^assignment_pattern$/.test(parent?.type ?? '')) return [];
    if (!mark || USUAL_DEFAULT.test(content)) return [];
    return [replaced(node, content === '' ? `${mark}x${mark}` : mark + mark)];
  }
  if (children.length > 0) return [];
  const boolean = booleans.findIndex((word) => word.toLowerCase() === text.toLowerCase());
  if (boolean >= 0) return [replaced(node, booleans[1 - boolean] ?? text)];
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
