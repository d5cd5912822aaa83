import type { RunRole, SpecKind, Stage, Status } from '../workflows/names';
import type { GateName } from '../workflows/stages';
import type { EventOf, ProcessId } from './events';
import type { HostedState } from './hosted';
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
  /** With `keep_proof: false`: the commit for the branch, and the work that it was made from. */
  forBranch?: { work: string; head: string };
  turns: Turn[];
  /** Each role's turn that still counts. It is dropped when the role is sent back. */
  standing: Partial<Record<RunRole, Turn>>;
  /** Attempts spent, and the number of the last one that is allowed. */
  attempts: Record<RunRole, { spent: number; allowed: number }>;
  usd: number;
  sentBack: EventOf<'sent-back'>[];
  /** Why each role is to try again. */
  retry: Partial<Record<RunRole, EventOf<'sent-back'>>>;
  /** The work's commit when the implementer was first sent back with checks to pass. */
  frozen?: string;
  /** The work's commit when its tests and checks last reproduced the bug. */
  reproduced?: string;
  /** The kind of the spec that last cleared, which chooses the workflow. */
  kind?: SpecKind;
  decisions: { question: string; answer: string }[];
  waived: string[];
  /** The files that a person's approval has opened. Absent while there is no approval. */
  approved?: string[];
  /** What a person has just approved, until the spec is stamped with it. */
  granted?: string[];
  byHand: string[];
  /** Whether a person has resumed it, which lifts `--until`. */
  pastUntil: boolean;
  stop?: EventOf<'stopped'>;
  branch?: string;
}

/** The commit that the branch gets, once the work has been committed. */
export const headOf = ({ work, forBranch }: RunState): string => (forBranch?.work === work ? forBranch.head : work);
