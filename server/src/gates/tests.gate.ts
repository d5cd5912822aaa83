import { checksFolder } from '../model/layout';
import type { Verdict } from '../record/verdict';
import { withEarlierChecks } from './checks/earlier';
import { earlyProof } from './mutants/proof';
import { reuseClearVerdict } from './reuse-verdict';
import { testsGate } from './tests';

export default reuseClearVerdict(
  'tests',
  async (subject) => {
    // The checks run on the base next.
    if (subject.request) subject.checkouts.prefill('base');
    const early = earlyProof(subject);
    let verdict: Verdict | undefined;
    try {
      return (verdict = await withEarlierChecks(subject, await testsGate(subject, early)));
    } finally {
      if (verdict?.outcome !== 'clear') await early?.stop();
    }
  },
  isNumberedCheck,
);

/** No test runner collects `1.js` from a hidden folder, unless that folder's own name says "test". A helper may be called anything. */
function isNumberedCheck(path: string, request: string): boolean {
  const folder = checksFolder(request);
  return (
    !/^_*(test|spec)s?_*$/i.test(request) && path.startsWith(folder) && /^\d+\.\w+$/.test(path.slice(folder.length))
  );
}
