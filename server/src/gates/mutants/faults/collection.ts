import { blunt } from '../blunt';
import { isOfType, quote, replaced, type Fault } from '../mutant';

const LITERALS = 'object array list dictionary array_creation_expression literal_value';
const BRACKETS = /^(array\s*\(|[[{])\s*[^\s)\]}][^]*([)\]}])$/;

/** A list or an object that is written out, with nothing in it. */
export const collection: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    nodes.flatMap((node) => {
      const [, opening, closing = ''] = (isOfType(node, LITERALS) && BRACKETS.exec(node.text)) || [];
      if (!opening || node.field === 'left') return [];
      return blunt(replaced(node, opening + closing, `with ${quote(node.text)} empty`));
    }),
};
