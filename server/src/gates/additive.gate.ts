import { additiveGate } from './additive';
import { lintAnswer } from './lint-answer';
import { withSpec } from './with-spec';

/** Judges the spec's list of files at scope, the real diff at implement, and both for the commit that is proved. */
export default withSpec(async (subject, run, turn) => {
  const { stage } = run.state;
  const listed = stage === 'implement' ? undefined : await lintAnswer('additive')(subject, run, turn);
  if (listed && (stage === 'scope' || listed.outcome === 'failed')) return listed;
  // `prove --spec` may name a new file anywhere.
  const changes = subject.changes.filter(({ path, before }) => before || path !== run.pinned.spec?.path);
  return additiveGate({ ...subject, changes });
});
