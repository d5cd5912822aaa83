import type { Rule } from '../rule';

export const unknownReference: Rule = {
  name: 'unknown-reference',
  kinds: ['spec', 'plan'],
  async check(page, context) {
    const { code } = context;
    return code ? (await import('../references/check')).checkReferences(page, { ...context, code }) : [];
  },
};
