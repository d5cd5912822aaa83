import { checksFolder } from '../model/layout';
import type { GateName } from '../workflows/stages';
import type { Verdict } from '../record/verdict';
import type { Gate, Subject } from '../engine/gate';
import { requestOf, type Run } from '../engine/run';

/** Does not run a slow gate again on the very files that it has cleared. */
export function settle(name: GateName, gate: Gate): (run: Run, subject: Subject) => Promise<Verdict> {
  return async (run, subject) => {
    const changes = subject.changes.filter(({ path }) => name !== 'tests' || !isNumberedCheck(path, requestOf(run)));
    const key = JSON.stringify([name, changes]);
    const verdict = run.settled.get(key) ?? (await gate(subject));
    if (verdict.outcome === 'clear') run.settled.set(key, verdict);
    return verdict;
  };
}

/** No test runner collects `1.js` from a hidden folder, unless that folder's own name says "test". A helper may be called anything. */
function isNumberedCheck(path: string, request: string): boolean {
  const folder = checksFolder(request);
  return (
    !/^_*(test|spec)s?_*$/i.test(request) && path.startsWith(folder) && /^\d+\.\w+$/.test(path.slice(folder.length))
  );
}
