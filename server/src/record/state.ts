import type { EventOf, LoggedEvent, ProcessId } from './events';
import type { HostedState } from './hosted';
import type { GateName } from '../workflows/stages';
import { RUN_ROLES, STAGES, type RunRole, type Stage, type Status } from '../workflows/names';
import { startOfRevision } from './revision';
import type { Verdict } from './verdict';

export type Turn = EventOf<'answered'>;

export interface StageState {
  cleared: boolean;
  /** The latest verdicts, in the order in which they were given. */
  gates: { gate: GateName; verdict: Verdict }[];
}

/** Everything that is known of a run: a fold over its events. */
export interface RunState extends HostedState {
  started: EventOf<'started'>;
  startedAt: string;
  updatedAt: string;
  /** How many events have been folded in. */
  length: number;
  process: ProcessId;
  /** `running` until an event says otherwise; only the reader can tell that it is `interrupted`. */
  status: Status;
  stage: Stage;
  stages: Partial<Record<Stage, StageState>>;
  /** Whether the current stage's gates are being run, on the work as it stands. */
  judging: boolean;
  /** A commit on the base that holds all that has been made so far. */
  work: string;
  turns: Turn[];
  /** Each role's answer, until it is sent back. */
  standing: Partial<Record<RunRole, Turn>>;
  /** Attempts spent, and the number of the last one that is allowed. */
  attempts: Record<RunRole, { spent: number; allowed: number }>;
  usd: number;
  sentBack: EventOf<'sent-back'>[];
  /** Why each role is to try again. */
  retry: Partial<Record<RunRole, EventOf<'sent-back'>>>;
  /** The work when its checks were first held against the implementer. */
  frozen?: string;
  decisions: { question: string; answer: string }[];
  waived: string[];
  byHand: string[];
  /** Whether a person has resumed it, which lifts `--until`. */
  pastUntil: boolean;
  stop?: EventOf<'stopped'>;
  branch?: string;
}

export function fold(events: readonly LoggedEvent[]): RunState {
  const [first, ...rest] = events;
  if (first?.type !== 'started') throw new Error('The record has no first event.');
  const attempts = Object.fromEntries(RUN_ROLES.map((role) => [role, { spent: 0, allowed: first.attempts }]));
  const state: RunState = {
    started: first,
    startedAt: first.at,
    updatedAt: first.at,
    length: 1,
    process: first.process,
    status: 'running',
    stage: first.job === 'prove' ? 'prove' : 'preflight',
    stages: {},
    judging: false,
    work: first.work,
    turns: [],
    standing: {},
    attempts: attempts as RunState['attempts'],
    usd: first.usd,
    sentBack: [],
    retry: {},
    decisions: [],
    waived: [],
    byHand: [],
    pastUntil: false,
    offered: [],
    remarks: [],
    kept: [],
    ...(first.revision && startOfRevision(first.revision, first.work)),
  };
  for (const event of rest) apply(state, event);
  return state;
}

/** Folds one more event into the state, in place. */
export function apply(state: RunState, event: LoggedEvent): void {
  state.length++;
  state.updatedAt = event.at;
  switch (event.type) {
    case 'started':
    case 'asking':
      break;
    case 'attached':
      state.process = event.process;
      break;
    case 'answered':
      state.turns.push(event);
      state.standing[event.role] = event;
      state.work = event.work;
      if (event.answer.kind !== 'outage') state.attempts[event.role].spent = event.attempt;
      break;
    case 'judging':
      state.judging = true;
      state.work = event.work;
      state.stages[event.stage] = { cleared: false, gates: [] };
      break;
    case 'judged':
      state.stages[event.stage]?.gates.push({ gate: event.gate, verdict: event.verdict });
      break;
    case 'cleared':
      state.stages[event.stage] = { cleared: true, gates: state.stages[event.stage]?.gates ?? [] };
      state.stage = STAGES[STAGES.indexOf(event.stage) + 1] ?? event.stage;
      state.judging = false;
      break;
    case 'sent-back':
      sendBack(state, event);
      break;
    case 'pushing':
      state.offered.push(event.commit);
      break;
    case 'pushed':
      Object.assign(state, { branch: event.branch, pushed: event.commit, pull: event.pull });
      break;
    case 'remarked':
      state.remarks.push(...event.remarks.map((remark) => ({ remark, work: state.work })));
      break;
    case 'published':
      state.asked = event.asked;
      state.stages.publish = { cleared: true, gates: [] };
      state.status = 'pr_opened';
      state.branch = event.branch;
      break;
    case 'stopped':
      state.status = event.status;
      state.stop = event;
      break;
    case 'resumed':
      resume(state, event);
  }
}

/** Goes back to a stage, if the run is past it. A review belongs to one commit, so it never survives this. */
function rewind(state: RunState, to: Stage): void {
  const from = Math.min(STAGES.indexOf(to), STAGES.indexOf(state.stage));
  for (const stage of STAGES.slice(from)) {
    const known = state.stages[stage];
    if (known) known.cleared = false;
  }
  state.stage = STAGES[from] ?? to;
  state.judging = false;
  delete state.standing.review;
  delete state.retry.review;
}

function startOver(state: RunState): void {
  rewind(state, 'scope');
  state.standing = {};
  // Until the implementer has had a turn, it has yet to hear what the revision is for.
  const isUnheard = state.started.revision && !state.turns.some(({ role }) => role === 'implement');
  state.retry = isUnheard ? { implement: state.retry.implement } : {};
  state.kept = [];
  state.frozen = undefined;
}

function sendBack(state: RunState, event: EventOf<'sent-back'>): void {
  const { implement, verify } = state.standing;
  const earlier = state.retry[event.to];
  state.sentBack.push(event);
  if (event.to === 'scope') startOver(state);
  else rewind(state, event.to);
  if (event.to === 'implement' && (verify || state.kept.includes('verify'))) state.frozen ??= state.work;
  // Once a dispute has gone to the verifier, what is left of that answer is its work.
  if (event.to === 'verify' && implement?.answer.kind === 'dispute') {
    state.standing.implement = { ...implement, answer: { kind: 'work' } };
  }
  delete state.standing[event.to];
  state.kept = state.kept.filter((role) => role !== event.to);
  // An agent that failed outright has yet to deal with what it was sent back for.
  const unanswered = event.gate === 'runtime' ? (earlier?.findings ?? []) : [];
  state.retry[event.to] = { ...event, findings: [...unanswered, ...event.findings] };
}

function resume(state: RunState, event: EventOf<'resumed'>): void {
  const { stop } = state;
  Object.assign(state, {
    process: event.process,
    status: 'running',
    stop: undefined,
    work: event.work,
    usd: event.usd,
  });
  state.pastUntil ||= stop?.status === 'clear';
  state.waived.push(...event.waive);
  state.byHand.push(...event.byHand);
  // What the forge said before the stop may no longer hold.
  if (state.stage === 'publish' && state.pull) Object.assign(state, { stage: 'review', judging: false });

  if (event.answer !== undefined || stop?.status === 'escalated') {
    const question = [stop?.reason ?? '', ...(stop?.options ?? []).map((option, index) => `${index + 1}. ${option}`)];
    state.decisions.push({
      question: question.join('\n'),
      answer: event.answer ?? `Waived: ${event.waive.join(', ')}.`,
    });
    startOver(state);
    for (const attempts of Object.values(state.attempts)) attempts.allowed = attempts.spent + state.started.attempts;
    return;
  }
  if (stop === undefined) return;

  const { stage } = state;
  if (event.byHand.length > 0) rewind(state, 'scope');
  state.judging = false;
  for (const role of RUN_ROLES) {
    const mended = isMended(role, event.byHand, state.started.request.id);
    // The budget may have run out between sending a role back and asking it.
    const unasked = mended && role === stage && state.retry[role] !== undefined;
    const turn = state.standing[role] ?? (unasked ? state.turns.findLast((each) => each.role === role) : undefined);
    // Work that stands is judged again and not paid for again. A role that left none is asked once more.
    if (turn && mended) state.standing[role] = { ...turn, answer: { kind: 'work' }, trespass: [] };
    else if (turn?.answer.kind === 'work') state.standing[role] = { ...turn, trespass: [] };
    else if (turn?.answer.kind !== 'review' || turn.trespass.length > 0) {
      delete state.standing[role];
      const attempts = state.attempts[role];
      if (stop.status === 'blocked') attempts.allowed = Math.max(attempts.allowed, attempts.spent + 1);
    }
  }
}

/** Whether a person has done this role's work, which asking it again would overwrite. */
function isMended(role: RunRole, byHand: string[], request: string): boolean {
  const pages = byHand.filter((path) => `/${path}`.endsWith(`/${request}.md`));
  if (role === 'scope') return pages.some((path) => path.startsWith('.lineclear/specs/'));
  if (role === 'document') return pages.some((path) => !/^\.lineclear\/(specs|requests)\//.test(path));
  return role !== 'review' && byHand.length > 0;
}
