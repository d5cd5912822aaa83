import { messageOf } from '../model/errors';
import { checksFolder, draftPath, specPath } from '../model/layout';
import { RUN_ROLES, type GateName, type RunRole } from '../record/names';
import type { Turn } from '../record/state';
import { describeFinding, failed, type Verdict } from '../record/verdict';
import { isDiskFull } from './disk';
import type { Gate, Subject } from './gate';
import { additiveGate } from './gates/additive';
import { judgeDelivery } from './gates/delivery';
import { ciGate } from './gates/ci';
import { conflictVerdict } from './gates/conflicts';
import { evidenceGate } from './gates/evidence';
import { lintGate, lostGate, type LintedFile } from './gates/lint';
import { memoryGate } from './gates/memory';
import { contractGate, preflightGate } from './gates/preflight';
import { realPathGate } from './gates/real-path';
import { reviewGate } from './gates/review';
import { secretsGate } from './gates/secrets';
import { staticGate } from './gates/static';
import { testsGate } from './gates/tests';
import { trespassVerdict } from './gates/trespass';
import { waitOnForge } from './hosted/halt';
import { lessonsOf } from './pinned';
import { requestOf, specOf, subjectOf, type Run } from './run';
import { settle } from './settle';
import { SetupOutage } from './setup-outage';
import { SiteUnavailable } from './site';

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

/** `runtime` and `budget` are missing, since `decide` gives their verdicts from the log alone. */
const JUDGES: Partial<Record<GateName, Judge>> = {
  contract: contractGate,
  preflight: preflightGate,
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

/** One gate's verdict on the work as it stands. A gate that cannot give one has failed. */
export async function judge(run: Run, gate: GateName): Promise<Verdict> {
  // A forge that is down has not judged the work, and no attempt is spent on it.
  if (gate === 'ci' && 'pulls' in run.ports.forge) return ciGate(run, run.ports.forge).catch(waitOnForge);
  const role = RUN_ROLES.find((name) => name === run.state.stage);
  const turn = role && run.state.standing[role];
  let verdict: Verdict | undefined;
  try {
    verdict = (turn && trespassVerdict(turn, gate)) ?? (await JUDGES[gate]?.(run, await subjectOf(run), turn));
  } catch (error) {
    if (run.signal.aborted || isDiskFull(error) || error instanceof SetupOutage) throw error;
    if (error instanceof SiteUnavailable && gate !== 'preflight') throw error;
    verdict = failed([{ message: messageOf(error) }]);
  }
  verdict ??= failed([{ message: `Nothing judges the gate \`${gate}\`.` }]);
  if (verdict.outcome === 'clear' && run.ports.site) {
    verdict = { ...verdict, disclosures: [...(verdict.disclosures ?? []), ...run.ports.site.disclose()] };
  }
  if (verdict.outcome !== 'failed' || run.state.stage !== 'prove') return verdict;
  return {
    ...verdict,
    mendedBy: verdict.mendedBy ?? authorOf(run, gate, verdict.findings.map(describeFinding).join('\n')),
  };
}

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

/** The code cleared its own stage, so a failure at `prove` that names a later role's file is that role's. */
function authorOf(run: Run, gate: GateName, findings: string): RunRole {
  const draft = draftPath(run.config, requestOf(run));
  if (gate === 'delivery' || (draft !== undefined && findings.includes(draft))) return 'document';
  if (gate === 'evidence' || gate === 'real-path' || findings.includes(checksFolder(requestOf(run)))) return 'verify';
  return ['spec', 'receipts', 'citations'].includes(gate) || findings.includes(specPath(requestOf(run)))
    ? 'scope'
    : 'implement';
}
