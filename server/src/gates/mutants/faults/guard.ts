import { quote, type Fault } from '../mutant';

/** A security guard that is dropped. The platform says what its guards are. */
export const guard: Fault = {
  kind: 'guard',
  edits: ({ guards }) =>
    guards.map(({ name, code, ...edit }) => ({ ...edit, words: `without the ${name} ${quote(code)}` })),
};
