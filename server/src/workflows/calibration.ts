import { STAGE } from './stages';
import type { Workflow } from './workflow';

/** Asks the scoper for a feature that was already built, so that its spec can be compared with the real commit. */
export const calibration: Workflow = {
  stages: [STAGE.preflight, STAGE.scope],
  reportOnly: { command: 'calibrate', clearReason: 'The spec cleared its gates.', advice: 'calibrate again' },
  oldBase: true,
  proposesFromMisses: true,
};
