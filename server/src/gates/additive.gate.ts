import type { Subject } from '../engine/gate';
import { specOf, type Run } from '../engine/run';
import { failed, type Verdict } from '../record/verdict';
import { buildsRequest } from '../workflows';
import { additiveGate } from './additive';
import { askFor } from './additive/approval';
import { lintAnswer } from './lint-answer';
import { withSpec } from './with-spec';

/** Judges the spec's list of files at scope, the real diff at implement, and both for the commit that is proved. */
export default withSpec(async (subject, run, turn) => {
  const { stage } = run.state;
  if (stage !== 'implement') {
    const linted = await lintAnswer('additive')(subject, run, turn);
    const listed = linted.outcome === 'failed' ? linted : ((await judgeEdit(subject, run)) ?? linted);
    if (stage === 'scope' || listed.outcome === 'failed') return listed;
  }
  // `prove --spec` may name a new file anywhere.
  const changes = subject.changes.filter(({ path, before }) => before || path !== run.pinned.spec?.path);
  return additiveGate({ ...subject, changes });
});

/** Undefined for a spec that is additive. */
async function judgeEdit(subject: Subject, run: Run): Promise<Verdict | undefined> {
  const spec = subject.request?.spec;
  if (!spec?.isEdit) return undefined;
  const asking = await askFor(subject, spec, (await specOf(run))?.text ?? '');
  if (!asking) return { outcome: 'clear', evidence: 'The spec is an edit, and a person has opened each of its files.' };
  if (run.state.stage === 'scope' || buildsRequest(run.state)) return asking;
  return failed([
    { message: 'The spec is an edit, and no run on this machine logged its approval. `--allow-edits` gives one.' },
    ...asking.findings,
  ]);
}
