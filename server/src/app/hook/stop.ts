import { join } from 'node:path';
import { isMarkdown } from '../../lint/kind';
import { openProject } from '../../lint/project';
import { commitTree } from '../../repo/commit-tree';
import type { Repository } from '../../repo/location';
import { messageOf } from '../../system/errors';
import { keepBaseline, startOfChanges } from './baseline';
import { readConversation, writeConversation, type Conversation, type Judged } from './conversation';
import { countFindings, describeForAgent, lineForPerson, type HookFinding } from './findings';
import type { Job, Reply } from './job';
import { NOT_ALLOWED, proveWork, withWork, type Outcome, type Work } from './proof';
import { falseStatements, newFalseStatements, readIfPlan, type FalseStatement, type Text } from './statements';

type StopJob = Extract<Job, { do: 'judge-stop' }>;

/** In one turn. */
const MOST_RETURNS = 3;

/** A plan speaks of the code before the work, and closing words may name what the work removed. Neither is false for that. */
async function judgeWords({ event, place }: StopJob, known: Conversation, work: Work): Promise<HookFinding[]> {
  const project = await openProject(place.project, { trusted: true });
  const before = commitTree(work.holder, work.base);
  async function falseBefore(page: Text, found: FalseStatement[]): Promise<Set<string>> {
    const earlier = found.length > 0 ? await falseStatements(project, page, { code: before }) : [];
    return new Set(earlier.map(({ key }) => key));
  }

  const written = work.changes.filter(({ path, after }) => after && isMarkdown(path));
  const files = new Set([...known.openPlans, ...written.map(({ path }) => join(place.project, path))]);
  const findings: HookFinding[] = [];
  for (const plan of [...event.plans, ...Array.from(files, (file) => ({ file }))]) {
    const page = readIfPlan(plan, project);
    if (!page) continue;
    const found = await newFalseStatements(project, page, before, known.settled);
    const wasFalse = await falseBefore(page, found);
    findings.push(...found.filter(({ key }) => wasFalse.has(key) || known.noted.includes(key)));
  }
  if (work.changes.length === 0 || event.plans.length > 0) return findings;

  const words = { name: 'Your closing words', text: event.words };
  const found = await falseStatements(project, words);
  const wasFalse = await falseBefore(words, found);
  return [...findings, ...found.filter(({ key, isMissingName }) => !isMissingName || wasFalse.has(key))];
}

/** A test that was mended and breaks again is a new finding. */
function remember(known: Conversation, judged: Omit<Judged, 'tests'> | undefined, findings: HookFinding[]): void {
  const tests = findings.flatMap(({ kind, key }) => (kind === 'test' ? key : []));
  const mended = known.judged?.tests.filter((key) => !tests.includes(key)) ?? [];
  known.sentBack = known.sentBack.filter((key) => !mended.includes(key));
  known.judged = judged && { ...judged, tests };
}

async function judge(job: StopJob, known: Conversation, work: Work, signal: AbortSignal): Promise<Outcome> {
  if (work.changes.length === 0) remember(known, undefined, []);
  const isJudged = known.judged?.tree === work.tree;
  if (isJudged && !known.turn?.sentBack) work = { ...work, changes: [] };
  const failures: string[] = [];
  const words = await judgeWords(job, known, work).catch((error: unknown) => {
    failures.push(`The agent's words could not be checked. ${messageOf(error)}`);
    return [];
  });
  if (work.changes.length === 0) return { findings: words, summary: failures };
  if (isJudged) return { findings: words, summary: [...(known.judged?.summary ?? []), ...failures] };

  const proof = await proveWork(work, signal);
  const faults = proof.findings.filter(({ kind }) => kind !== 'unproved');
  const summary = [
    ...(faults.length > 0 ? [`The change has ${countFindings(faults)}.`] : []),
    ...proof.summary.filter((sentence) => !known.sentBack.includes(sentence)),
  ];
  remember(known, { tree: work.tree, summary, isSound: faults.length === 0 }, faults);
  if (summary.includes(NOT_ALLOWED)) known.sentBack.push(NOT_ALLOWED);
  return { findings: [...proof.findings, ...words], summary: [...summary, ...failures] };
}

/** Sends the agent back for what it has not been sent back for yet, or lets it go. */
export async function judgeStop(
  job: StopJob,
  repository: Repository,
  signal: AbortSignal,
  abandoned: AbortSignal,
): Promise<Reply> {
  const { folder, disk, event } = job;
  const known = readConversation(folder);
  if (known.baseline === 'unknown') {
    const baseline = await keepBaseline(repository, folder);
    writeConversation(folder, { ...known, baseline, stamp: disk.stamp, turn: undefined, openPlans: [] });
    return { forPerson: lineForPerson(['Nothing was proved, since the files from before this turn are not known.']) };
  }
  const head = disk.head ?? 'HEAD';
  const start = await startOfChanges(repository, known, head);
  const { findings, summary } = await withWork(job, repository, start, (work) => judge(job, known, work, signal));
  // Nobody would hear of the findings, so the turn stays unjudged.
  abandoned.throwIfAborted();

  const turn = known.turn ?? { sentBack: 0 };
  const isDue = ({ kind, key }: HookFinding): boolean =>
    !known.sentBack.includes(key) && !(kind === 'unproved' && turn.wasAskedForTests);
  const due = event.wasSentBack && turn.sentBack >= MOST_RETURNS ? [] : findings.filter(isDue);
  const seen = { ...known, stamp: disk.stamp, baseline: known.baseline ?? { head, commit: head } };
  if (due.length > 0) {
    const wasAskedForTests = due.some(({ kind }) => kind === 'unproved') || turn.wasAskedForTests;
    const sentBack = [...known.sentBack, ...due.map(({ key }) => key)];
    writeConversation(folder, { ...seen, sentBack, turn: { sentBack: turn.sentBack + 1, wasAskedForTests } });
    const forPerson = lineForPerson([`The agent was sent back for ${countFindings(due)}.`]);
    return { forAgent: describeForAgent(due), forPerson };
  }

  // A broken test stays in sight until it is mended.
  const baseline = known.judged?.isSound === false ? seen.baseline : await keepBaseline(repository, folder);
  writeConversation(folder, { ...seen, baseline, turn: undefined, openPlans: [] });
  const statements = findings.filter(({ kind }) => kind === 'statement');
  const standing = statements.length > 0 ? [`The agent's words still hold ${countFindings(statements)}.`] : [];
  return { forPerson: lineForPerson([...standing, ...summary]) };
}
