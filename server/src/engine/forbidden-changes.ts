import type { Turn } from '../record/state';
import { failed, type Verdict } from '../record/verdict';
import type { RunRole } from '../workflows/names';

/** A person reads these too. What an agent may answer instead is in its prompt. */
const RULES: Record<RunRole, string> = {
  scope: 'The scoper is read-only: its answer is the spec.',
  implement: 'The spec and the checks are frozen.',
  verify: "The verifier writes only in this request's checks folder.",
  document: 'The documenter is read-only: its answer is the page.',
  review: 'The reviewer is read-only: it reports findings, and mends nothing.',
};

/** A failure, if the agent changed files that its role may not change. */
export function forbiddenChangesVerdict({ role, trespass: files }: Turn): Verdict | undefined {
  if (files.length === 0) return undefined;
  const message = `This was changed, and the change has been dropped. ${RULES[role]}`;
  return failed(files.slice(0, 20).map((file) => ({ file, message })));
}
