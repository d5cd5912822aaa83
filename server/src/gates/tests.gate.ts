import { checksFolder } from '../model/layout';
import { withEarlierChecks } from './checks/earlier';
import { reuseClearVerdict } from './reuse-verdict';
import { testsGate } from './tests';

export default reuseClearVerdict(
  'tests',
  async (subject) => {
    // The checks run on the base next.
    if (subject.request) subject.checkouts.prefill('base');
    return withEarlierChecks(subject, await testsGate(subject));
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
