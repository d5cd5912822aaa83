import { specOf, type RunGate } from '../engine/run';
import { failed } from '../record/verdict';
import { declarationOf } from '../workflows';
import { lintGate } from './lint';
import { NO_SPEC } from './with-spec';

/** A gate that lints the spec, or the scoper's escalation where it gave one. */
export function lintAnswer(gate: Parameters<typeof lintGate>[0]): RunGate {
  return async (subject, run, turn) => {
    if (turn?.answer.kind === 'escalate')
      return lintGate(
        gate,
        { path: 'escalation.md', text: await run.journal.readExactAnswer(turn.file), kind: 'plan' },
        subject,
      );
    const spec = await specOf(run);
    if (spec) return lintGate(gate, { ...spec, kind: 'spec' }, subject);
    return declarationOf(run.state, 'scope') ? failed([{ message: 'There is no spec.' }]) : NO_SPEC;
  };
}
