import { RECORD_FILES } from '../record/files';
import type { RunState } from '../record/state';
import type { Finding } from '../record/verdict';
import type { Offer } from './actions';
import { withoutBold, oneLine, splitAtCitations, firstSentence } from './prose';
import { isSpecReady } from './status';
import { workflowOf } from '../workflows';
import type { Status } from '../workflows/names';

/** Why a run waits for a person, and what they can do about it. */
export interface Need {
  /** Which gate, why, and what to do. */
  sentence: string;
  /** The start of `sentence`, for views that show the whole `reason` and then `advice`. */
  headline: string;
  advice: string;
  reason: string;
  findings: Finding[];
  /** An escalation's options. */
  options: Offer[];
  offers: Offer[];
}

export const STATUSES_NEEDING_PERSON: readonly Status[] = ['escalated', 'blocked', 'waiting', 'interrupted'];

const RESUME: Offer = { label: 'Resume', action: { do: 'resume' } };
const READ_SPEC: Offer = { label: 'Read the spec', action: { do: 'read', file: RECORD_FILES.spec } };
const BUILD: Offer = { label: 'Build it', action: { do: 'resume' } };
const CHECKOUT: Offer = { label: 'Open the checkout', action: { do: 'checkout' } };
const ANSWER: Offer = { label: 'Write an answer…', action: { do: 'answer' } };
const DECLINE: Offer = { label: 'Decline…', action: { do: 'decline' } };
const RESCOPE: Offer = { label: 'Send back to the scoper…', action: { do: 'answer' } };

function waivers(files: (string | undefined)[]): Offer[] {
  const own = files.flatMap((file) => (file === undefined || /^(@|\.lineclear\/)/.test(file) ? [] : file));
  return [...new Set(own)].slice(0, 5).map((file) => ({ label: `Waive ${file}…`, action: { do: 'waive', file } }));
}

function adviceAndOffers(state: RunState, findings: Finding[]): [advice: string, ...Offer[]] {
  const { status, stop, stage } = state;
  const { reportOnly } = workflowOf(state);
  if (reportOnly) return [reportOnly.advice];
  if (isSpecReady(state)) return ['read it, and have it built if you agree', READ_SPEC, BUILD];
  if (status === 'interrupted') return ['resume to go on from here', RESUME];
  if (status === 'waiting') return ['resume once that has passed', RESUME];
  if (stop?.asks) {
    const label = stop.asks.protected.length > 0 ? 'Approve and waive…' : 'Approve the edit';
    return ['read what it changes, then decide', { label, action: { do: 'approve' } }, DECLINE, READ_SPEC, ANSWER];
  }
  if (status === 'escalated') {
    const cited = splitAtCitations([stop?.reason, ...(stop?.options ?? [])].join('\n')).map(({ cites }) => cites?.file);
    const advice = stop?.options?.length ? 'choose an option, or write your own answer' : 'write your answer';
    return [advice, ANSWER, ...waivers(cited), DECLINE];
  }
  if (stage === 'preflight') return ['mend that, and run it again', { label: 'Run again', action: { do: 'rerun' } }];
  if (stop?.gate === 'budget') {
    const config: Offer = { label: 'Open the config', action: { do: 'config' } };
    return ['raise the budget and resume, or send it back to the scoper', config, RESUME, RESCOPE];
  }
  if (stop?.gate === 'ci' && stop.checkout === undefined) {
    if (!state.pull) return ['see to that on the forge, and resume', RESUME];
    const pull: Offer = { label: 'Open the pull request', action: { do: 'pull' } };
    const revise: Offer = { label: 'Revise', action: { do: 'revise' } };
    return ['revise to take up a push or a conflict, or see to it on the forge and resume', pull, revise, RESUME];
  }
  if (stop?.checkout === undefined || stop.gate === 'runtime') return ['resume for one more try', RESUME, RESCOPE];
  const waive = stop.gate === 'additive' ? waivers(findings.map(({ file }) => file)) : [];
  const advice = `mend it in the checkout and resume${waive.length > 0 ? ', or waive the file' : ''}`;
  return [advice, CHECKOUT, RESUME, ...waive, RESCOPE];
}

function headlineOf(state: RunState): string {
  const { status, stop, stage } = state;
  if (isSpecReady(state)) return 'The spec is ready';
  if (status === 'blocked') return `Blocked by the ${stop?.gate} gate`;
  if (stop?.asks) return 'An edit needs your approval';
  if (status === 'escalated') return `A decision is needed at ${stage}`;
  return `${status === 'waiting' ? 'Waiting' : 'Interrupted'} at ${stage}`;
}

export function needOf(state: RunState): Need | undefined {
  const { status, stop, stage } = state;
  if (!STATUSES_NEEDING_PERSON.includes(status) && !isSpecReady(state)) return undefined;
  const gates = status === 'blocked' || stop?.asks ? (state.stages[stage]?.gates ?? []) : [];
  // Verdicts of an earlier attempt are still there when the agent itself, or the budget, ends a later one.
  const failures = gates.flatMap(({ gate, verdict }) => (verdict.outcome === 'failed' ? { gate, ...verdict } : []));
  const isCause = state.judging && failures.some(({ gate }) => gate === stop?.gate);
  const findings = isCause ? failures.flatMap((failure) => failure.findings) : [];
  const [advice, ...offers] = adviceAndOffers(state, findings);
  const reason = withoutBold(stop?.reason ?? 'Its process ended without a word.');
  const headline = headlineOf(state);
  const why = oneLine(firstSentence(reason), 160).replace(/[.:]$/, '');
  const options = (stop?.options ?? []).map(withoutBold).map((label, index): Offer => {
    return { label, action: { do: 'answer', text: `Option ${index + 1}: ${label}` } };
  });
  return { sentence: `${headline} (${why}): ${advice}.`, headline, advice, reason, findings, options, offers };
}
