import { STAGE } from './stages';
import type { Workflow } from './workflow';

/** From a bug report to a reviewed branch. The verifier reproduces the bug before any code is written. */
export const fix: Workflow = {
  stages: [
    STAGE.preflight,
    STAGE.scope,
    {
      ...STAGE.verify,
      reproduces: true,
      mayChange: { files: 'tests', enforcedBy: 'evidence' },
      rounds: [['evidence'], ['additive', 'secrets']],
    },
    { ...STAGE.implement, rounds: [...STAGE.implement.rounds, ...STAGE.verify.rounds] },
    STAGE.document,
    STAGE.prove,
    STAGE.review,
    STAGE.publish,
  ],
};
