import { membersOf } from '../../../languages/syntax';
import { blunt } from '../blunt';
import { isOfType, quote, replaced, type Fault } from '../mutant';
import { minor } from '../ranking';

const LITERALS = 'object array list dictionary array_creation_expression literal_value';
const BRACKETS = /^(array\s*\(|[[{])\s*[^\s)\]}][^]*([)\]}])$/;

/** A list or an object that is written out, with nothing in it. */
export const collection: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    nodes.flatMap((node) => {
      const [, opening, closing = ''] = (isOfType(node, LITERALS) && BRACKETS.exec(node.text)) || [];
      if (!opening || node.field === 'left') return [];
      // One that starts as it did is an old table, whatever it has gained.
      const about = membersOf(node)[0];
      return blunt(minor({ ...replaced(node, opening + closing, `with ${quote(node.text)} empty`), about }));
    }),
};
