import type { Turn } from '../record/state';
import { failed, type Verdict } from '../record/verdict';
import type { RunRole } from '../workflows/names';

const RULES: Record<RunRole, string> = {
  scope: 'The scoper is read-only: give the spec as your answer.',
  implement: 'The spec and the checks are frozen. If one is wrong, answer `RESCOPE:` or `DISPUTE:`.',
  verify: "The verifier writes only in this request's checks folder.",
  document: 'The documenter changes no file: give the page as your answer.',
  review: 'The reviewer is read-only: report findings, and mend nothing.',
};

/** A failure, if the agent changed files that its role may not change. */
export function forbiddenChangesVerdict({ role, trespass: files }: Turn): Verdict | undefined {
  if (files.length === 0) return undefined;
  const message = `This was changed, and the change has been dropped. ${RULES[role]}`;
  return failed(files.slice(0, 20).map((file) => ({ file, message })));
}
