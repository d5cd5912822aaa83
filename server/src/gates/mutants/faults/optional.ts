import { replaced, quote, type Fault } from '../mutant';
import { minor } from '../ranking';

const PLAIN = new Map(Object.entries({ '?.': '.', '?->': '->' }));

/** `a?.b` as `a.b`. After an index, the mark is mostly there for the type checker. */
export const optional: Fault = {
  kind: 'survived',
  edits: ({ nodes, source }) =>
    nodes
      .filter(({ text, children, start }) => PLAIN.has(text) && children.length === 0 && source[start - 1] !== ']')
      .map((node) => {
        const before = /[\w$]*\)?$/.exec(source.slice(Math.max(0, node.start - 30), node.start))?.[0] ?? '';
        const plain = /[([]/.test(source.charAt(node.end)) ? '' : (PLAIN.get(node.text) ?? '');
        const edit = replaced(node, plain, `with ${quote(before + node.text)} as ${quote(before + plain)}`);
        return minor({ ...edit, about: { start: node.start - before.length, end: node.end } });
      }),
};
