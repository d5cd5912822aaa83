import { type Run, requestOf, subjectOf } from './run';
import { isTest } from '../languages';
import { pathMatcher } from '../model/policy';
import { specPath, checksFolder, draftPath } from '../model/layout';
import type { Turn } from '../record/state';
import { failed, type Verdict } from '../record/verdict';
import type { Change } from '../repo/changes';
import { declarationOf } from '../workflows';
import type { RunRole } from '../workflows/names';

/** A person reads these too. What an agent may answer instead is in its prompt. */
const RULES: Record<RunRole, string> = {
  scope: 'The scoper is read-only: its answer is the spec.',
  implement: 'The spec and the checks are frozen.',
  verify:
    "The verifier writes only in this request's checks folder, and for a fix in the test files that the spec lists.",
  document: 'The documenter is read-only: its answer is the page.',
  review: 'The reviewer is read-only: it reports findings, and mends nothing.',
};

export function isSpecOrCheck(run: Run, path: string): boolean {
  return path === specPath(requestOf(run)) || path.startsWith(checksFolder(requestOf(run)));
}

export interface SortedChanges {
  kept: Change[];
  forbidden: Change[];
}

/** Sorts what an agent changed in its clone by its stage's `mayChange`: what enters the work, and what fails a gate. */
export async function sortChanges(run: Run, changes: Change[]): Promise<SortedChanges> {
  const { files = 'none' } = declarationOf(run.state, run.state.stage)?.mayChange ?? {};
  const spec = files === 'tests' ? (await subjectOf(run)).request?.spec : undefined;
  const isListed = pathMatcher(Object.values(spec?.files ?? {}).flat());
  const fateOf = ({ path, after }: Change): 'kept' | 'forbidden' | 'ignored' => {
    switch (files) {
      case 'none':
        return 'forbidden';
      case 'page':
        // The answer is the page, and overwrites a copy that the agent saved.
        return path === draftPath(run.config, requestOf(run)) ? 'ignored' : 'forbidden';
      case 'checks':
      case 'tests':
        return path.startsWith(checksFolder(requestOf(run))) || (isListed(path) && isTest(path)) ? 'kept' : 'forbidden';
      case 'code':
        if (!isSpecOrCheck(run, path)) return 'kept';
        // The spec and checks are untracked in this clone, so `git clean` removes them. That is no fault.
        return after === undefined ? 'ignored' : 'forbidden';
    }
  };
  return {
    kept: changes.filter((change) => fateOf(change) === 'kept'),
    forbidden: changes.filter((change) => fateOf(change) === 'forbidden'),
  };
}

/** A failure, if the agent changed files that its role may not change. */
export function forbiddenChangesVerdict({ role, trespass: files }: Turn): Verdict | undefined {
  if (files.length === 0) return undefined;
  const message = `This was changed, and the change has been dropped. ${RULES[role]}`;
  return failed(files.slice(0, 20).map((file) => ({ file, message })));
}
