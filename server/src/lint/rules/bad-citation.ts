import { citationsIn } from '../citations/find';
import type { Rule } from '../rule';

export const badCitation: Rule = {
  name: 'bad-citation',
  kinds: ['agent', 'spec', 'plan'],
  async check(page, context) {
    const { code } = context;
    if (!code || (page.kind === 'agent' && !page.blocks.some((block) => citationsIn(block).length > 0))) return [];
    return (await import('../citations/check')).checkCitations(page, { ...context, code });
  },
};
