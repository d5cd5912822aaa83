import { specPath } from '../model/layout';
import type { GateName } from '../workflows/stages';
import type { Turn } from '../record/state';
import { failed, type Verdict } from '../record/verdict';
import type { Gate, Subject } from '../engine/gate';
import { lessonsOf } from '../engine/pinned';
import { requestOf, specOf, type Run } from '../engine/run';
import { settle } from './reuse-verdict';
import { additiveGate } from './additive';
import { conflictVerdict } from './conflicts';
import { judgeDelivery } from './docs/delivery';
import { evidenceGate } from './checks/evidence';
import { lintGate, lostGate, type LintedFile } from './lint';
import { memoryGate } from './memory.gate';
import { contractGate, preflightGate } from './preflight.gate';
import { realPathGate } from './checks/real-path';
import { reviewGate } from './review.gate';
import { secretsGate } from './secrets.gate';
import { staticGate } from './static.gate';
import { testsGate } from './tests';

const NO_SPEC: Verdict = { outcome: 'not-applicable', cause: 'no-spec' };

type Judge = (run: Run, subject: Subject, turn: Turn | undefined) => Verdict | Promise<Verdict>;

const onCommit =
  (gate: Gate): Judge =>
  (_run, subject) =>
    gate(subject);
const withSpec =
  (judge: Judge): Judge =>
  (run, subject, turn) =>
    subject.request ? judge(run, subject, turn) : NO_SPEC;
const onPage =
  (gate: Parameters<typeof lintGate>[0]): Judge =>
  async (run, subject, turn) => {
    const page = await pageOf(run, turn);
    if (page) return lintGate(gate, page, subject);
    return run.state.started.job === 'prove' ? NO_SPEC : failed([{ message: 'There is no spec.' }]);
  };

/** `decide` gives these verdicts from the log alone, and no round holds them. */
const fromLog: Judge = () => failed([{ message: 'This gate cannot be run.' }]);

export const JUDGES: Record<GateName, Judge> = {
  contract: contractGate,
  preflight: preflightGate,
  runtime: fromLog,
  budget: fromLog,
  'read-only': () => ({ outcome: 'clear', evidence: 'The agent changed no file in its checkout.' }),
  spec: onPage('spec'),
  receipts: onPage('receipts'),
  citations: onPage('citations'),
  additive: withSpec(judgeAdditive),
  secrets: (run, subject) =>
    secretsGate(run.state.stage === 'scope' ? only(subject, (path) => path === specPath(requestOf(run))) : subject),
  'lost-gate': onCommit(lostGate),
  static: async (run, subject) =>
    (await conflictVerdict(run.state.started.revision?.conflicts ?? [], subject.head)) ??
    settle('static', staticGate)(run, subject),
  memory: (run, subject) => memoryGate(subject, lessonsOf(run.pinned).corrections),
  tests: settle('tests', testsGate),
  evidence: withSpec(settle('evidence', evidenceGate)),
  'real-path': withSpec(settle('real-path', realPathGate)),
  delivery: withSpec(judgeDelivery),
  review: (run, _subject, turn) => reviewGate(turn, run.state.work),
  ci: () => ({ outcome: 'not-applicable', cause: 'no-ci' }),
};

async function pageOf(run: Run, turn: Turn | undefined): Promise<LintedFile | undefined> {
  if (turn?.answer.kind === 'escalate')
    return { path: 'escalation.md', text: await run.journal.read(turn.file), kind: 'plan' };
  const spec = await specOf(run);
  return spec && { ...spec, kind: 'spec' };
}

/** The spec's own list at scope, the real diff at implement, and both for the commit that is proved. */
async function judgeAdditive(run: Run, subject: Subject, turn: Turn | undefined): Promise<Verdict> {
  const { stage } = run.state;
  const listed = stage === 'implement' ? undefined : await onPage('additive')(run, subject, turn);
  if (listed && (stage === 'scope' || listed.outcome === 'failed')) return listed;
  // `prove --spec` may name a new file anywhere.
  const given = subject.changes.find(({ path, before }) => !before && path === run.pinned.spec?.path);
  return additiveGate(only(subject, (path) => path !== given?.path));
}

function only(subject: Subject, keep: (path: string) => boolean): Subject {
  return { ...subject, changes: subject.changes.filter(({ path }) => keep(path)) };
}
