import type { RunRole, Stage } from './names';

export interface StageDeclaration<Gate extends string = StageGateName> {
  name: Stage;
  /** The agent that takes a turn before the gates run. */
  role?: RunRole;
  /** What that agent may change in its clone. Any other change is dropped, and fails the gate `enforcedBy`. */
  mayChange?: { files: 'none' | 'code' | 'checks' | 'tests' | 'page'; enforcedBy: Gate };
  /** Whether the role reproduces a bug that is not yet fixed. Its tests and checks are then judged on the base alone. */
  reproduces?: boolean;
  /** Whether the work becomes a fresh commit before the gates run. */
  commits?: boolean;
  /** On a hosted forge, the commit is pushed to its pull request before this gate, and the engine waits for CI. */
  pushesBefore?: Gate;
  /**
   * The gates, in order; each is `gates/<name>.gate.ts`. A round runs whole, so that an agent hears of all its cheap
   * faults at once. The next round runs only if this one is clear.
   */
  rounds: readonly (readonly Gate[])[];
  /** The gates that an agent's escalation must clear before a person reads it. */
  escalationRounds?: readonly (readonly Gate[])[];
  /** Who gets a failure, unless its verdict names a role. `author` is the role that wrote the failing file. */
  mendedBy: RunRole | 'person' | 'author';
}

const DECLARED = {
  preflight: { name: 'preflight', rounds: [['contract'], ['preflight']], mendedBy: 'person' },
  scope: {
    name: 'scope',
    role: 'scope',
    mayChange: { files: 'none', enforcedBy: 'read-only' },
    rounds: [['read-only'], ['spec'], ['receipts', 'citations', 'additive', 'secrets']],
    escalationRounds: [['read-only'], ['receipts', 'citations']],
    mendedBy: 'scope',
  },
  implement: {
    name: 'implement',
    role: 'implement',
    mayChange: { files: 'code', enforcedBy: 'additive' },
    rounds: [['additive', 'secrets'], ['static', 'memory'], ['tests']],
    mendedBy: 'implement',
  },
  verify: {
    name: 'verify',
    role: 'verify',
    mayChange: { files: 'checks', enforcedBy: 'evidence' },
    rounds: [['evidence'], ['real-path']],
    mendedBy: 'verify',
  },
  document: {
    name: 'document',
    role: 'document',
    mayChange: { files: 'page', enforcedBy: 'delivery' },
    rounds: [['delivery']],
    mendedBy: 'document',
  },
  prove: {
    name: 'prove',
    commits: true,
    rounds: [
      ['spec'],
      ['receipts', 'citations', 'additive', 'secrets', 'lost-gate'],
      ['static', 'memory'],
      ['tests'],
      ['evidence'],
      ['real-path'],
      ['delivery'],
      ['mutants'],
    ],
    mendedBy: 'author',
  },
  review: {
    name: 'review',
    role: 'review',
    mayChange: { files: 'none', enforcedBy: 'read-only' },
    rounds: [['read-only'], ['review'], ['ci']],
    pushesBefore: 'ci',
    mendedBy: 'review',
  },
  publish: { name: 'publish', rounds: [], mendedBy: 'person' },
} as const satisfies Record<Stage, StageDeclaration<string>>;

/** A gate that has a module, and is run by a stage. */
export type StageGateName = (typeof DECLARED)[Stage]['rounds'][number][number];
/** `decide` gives the verdicts of `runtime` and `budget` from the log alone. */
export type GateName = StageGateName | 'runtime' | 'budget';

/** The stages that workflows are made of. */
export const STAGE: Record<Stage, StageDeclaration> = DECLARED;

export const STAGE_GATES = [...new Set(Object.values(STAGE).flatMap(({ rounds }) => rounds.flat()))];
export const GATES: GateName[] = [...STAGE_GATES, 'runtime', 'budget'];
