import { swappedOperators, type Fault } from '../mutant';

const OPPOSITE = new Map(Object.entries({ '+': '-', '-': '+', '*': '/', '/': '*', '+=': '-=', '-=': '+=' }));

/** `+` as `-`, but not where it joins texts. */
export const arithmetic: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    swappedOperators(
      nodes.filter(({ type, parent }) => OPPOSITE.has(type) && !parent?.children.some(({ role }) => role === 'string')),
      OPPOSITE,
    ),
};
