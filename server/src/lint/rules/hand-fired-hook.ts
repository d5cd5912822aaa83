import { hooksFiredIn } from '../hooks/fired-in-check';
import { hookFiredBy } from '../hooks/fired-in-item';
import type { Problem, Rule } from '../rule';

const WHY = 'fires a hook itself, which passes even if the product never fires that hook.';

export const handFiredHook: Rule = {
  name: 'hand-fired-hook',
  kinds: ['check', 'spec'],
  async check(page) {
    if (page.kind === 'check') {
      const message = `This check ${WHY} Drive the code that fires it: load the page, save the post, send the request.`;
      return (await hooksFiredIn(page.path, page.text)).map((span) => ({ span, severity: 'error', message }));
    }
    return (page.spec?.acceptance ?? []).flatMap((item): Problem[] => {
      const span = hookFiredBy(item);
      const message = `Acceptance item ${item.number} ${WHY} Say what a user does, and what they then see.`;
      return span ? [{ span, severity: 'error', message }] : [];
    });
  },
};
