import type { Command } from '../system/command-names';
import type { SpecKind } from './names';
import type { StageDeclaration } from './stages';

/** One kind of work. The engine, the command line and the editor read this, and never ask which kind a run is. */
export interface Workflow {
  stages: readonly StageDeclaration[];
  /** The workflow that takes over once a spec of that kind has cleared the scope stage. */
  kinds?: Record<SpecKind, Workflow>;
  /**
   * Set where the workflow only reports on code. Such a run has no request of its own, ends `clear` with `clearReason`,
   * keeps no checkout, and is never resumed: after a stop, a person follows `advice` and gives `command` again.
   */
  reportOnly?: { command: Command; clearReason: string; advice: string };
  /** Whether the base is an old commit. Today's gates and corrections need not hold there, and agents see no later history. */
  oldBase?: boolean;
  /** Whether the corrections that it proposes come from `calibration.json`, and not from its events. */
  proposesFromMisses?: boolean;
}
