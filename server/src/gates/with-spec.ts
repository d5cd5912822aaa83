import type { RunGate } from '../engine/run';
import type { Verdict } from '../record/verdict';

export const NO_SPEC: Verdict = { outcome: 'not-applicable', cause: 'no-spec' };

/** The gate, or `not-applicable` where `prove` was given a change with no spec. */
export function withSpec(gate: RunGate): RunGate {
  return (subject, run, turn) => (subject.request ? gate(subject, run, turn) : NO_SPEC);
}
