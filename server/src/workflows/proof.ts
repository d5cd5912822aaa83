import { STAGE } from './stages';
import type { Workflow } from './workflow';

/** Judges a commit that someone else wrote, as it is. No agent is asked. */
export const proof: Workflow = {
  stages: [{ ...STAGE.prove, commits: false, mendedBy: 'person' }],
  reportOnly: {
    command: 'prove',
    clearReason: 'Every gate that applies is clear.',
    advice: 'mend that, and prove again',
  },
};
