import type { Question } from './ports';

export interface TrialResult {
  isClear: boolean;
  /** For the agent, redacted. */
  report: string;
}

/** Lets an agent try its gates within its turn. */
export interface GateTrial {
  /** Whether the answer is the work, as a spec is. Otherwise the files in the clone are. */
  takesAnswer: boolean;
  /** Never rejects. `setAside` names the files that the runtime itself has moved out of the clone. */
  run(answer: string, setAside: readonly string[]): Promise<TrialResult>;
}

export type QuestionWithTrial = Question & { trial?: GateTrial };
