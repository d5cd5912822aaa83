import type { Failure, Transcript } from './transcript';
import type { Capture } from '../../engine/ports';

/** "unexpected status 503", "API Error: 429", "status code: 500" */
const HTTP_STATUS = /\b(?:status|error|http|code)\W{0,3}(?:code\W{0,3})?([45]\d\d)\b/i;
/** "You're out of extra usage", "You hit your spend cap", "Your credit balance is too low". Some come as HTTP 400. */
const ACCOUNT_LIMIT =
  /usage (limit|credits)|extra usage|out of .{0,20}(credits|usage)|credit balance|spend(ing)? (cap|limit)|(hit|reached) your.{0,30}limit|used your included|insufficient (balance|credits|funds)|quota|billing/i;
/** "belongs to a disabled organization", "Your account is on hold", "upgrade to Plus" */
const ACCOUNT_CLOSED =
  /(account|organi[sz]ation) (is|has been) (on hold|disabled|suspended|deactivated)|disabled organi[sz]ation|upgrade to (Plus|Pro)\b/i;
/** "rate limited", "The model is overloaded" */
const BUSY =
  /rate.?limit|too many requests|overloaded|high demand|at capacity|unavailable|internal server|bad gateway/i;
/** "Not logged in", "Your token has expired", "workspace routing discovery failed" (Codex's check of the account) */
const SIGN_IN =
  /unauthori[sz]ed|authenticat|api.?key|not logged in|\/login|(sign|log) ?in again|token.{0,30}(expired|refresh)|refresh.{0,10}token|workspace routing/i;
/** "Connection error", "ENOTFOUND", "invalid peer certificate" */
const NETWORK =
  /connect(ion|ed)?\b|ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|timed out|socket|sending request|certificate|\b(TLS|SSL)\b/i;

const isOutageStatus = (status: number): boolean => status >= 500 || [401, 402, 403, 408, 429].includes(status);

/** Sorts a program's own error: one that time, money or a new sign-in will mend is an outage. */
export function failureFrom(message: string, status = Number(HTTP_STATUS.exec(message)?.[1])): Failure {
  const isOutage = status ? isOutageStatus(status) : [BUSY, SIGN_IN, NETWORK].some((words) => words.test(message));
  const isAboutAccount = [ACCOUNT_LIMIT, ACCOUNT_CLOSED].some((words) => words.test(message));
  return { kind: isOutage || isAboutAccount ? 'outage' : 'failed', reason: message };
}

type Ending = Pick<Capture, 'exit' | 'timedOut' | 'tail' | 'refusals'>;

/** Why a turn that has ended gave no answer, if it gave none. */
export function failureOf(transcript: Transcript, ending: Ending, stageSeconds: number): Failure | undefined {
  const failure = reportedFailure(transcript, ending) ?? failedEnding(transcript, ending, stageSeconds);
  // Whatever the error is, it says nothing about an agent that never began, and another attempt would meet it again.
  return failure?.kind === 'failed' && !transcript.worked ? { ...failure, kind: 'outage' } : failure;
}

function reportedFailure({ failure }: Transcript, { refusals }: Ending): Failure | undefined {
  if (!failure) return undefined;
  const unsaid = refusals.filter((line) => !failure.reason.includes(line));
  return { ...failure, reason: [failure.reason, ...unsaid].join('\n') };
}

function failedEnding(transcript: Transcript, { exit, timedOut, tail }: Ending, seconds: number): Failure | undefined {
  const { answered, complete, retrying } = transcript;
  if (answered) return undefined;
  if (timedOut && retrying) return { kind: 'outage', reason: retrying };
  if (timedOut) {
    const reason = `It was still working after the ${seconds} seconds of \`budget.stage_seconds\`.`;
    return { kind: 'over-budget', reason };
  }
  if (exit === 0 && complete) return undefined;
  const how = exit === 0 ? 'stopped before it had finished' : exit ? `exited with ${exit}` : 'was ended by a signal';
  return { kind: 'failed', reason: `The agent ${how}.\n${tail}` };
}
