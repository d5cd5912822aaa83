import type { Reply } from './ports';
import type { Run } from './run';
import type { Turn } from '../record/state';
import type { Change, GitEntry } from '../repo/changes';
import { sortChanges, type SortedChanges } from './forbidden-changes';
import { readDocumentTurn } from './stages/document';
import { readImplementTurn } from './stages/implement';
import { readReviewTurn } from './stages/review';
import { readScopeTurn } from './stages/scope';
import type { ReadTurn, TurnResult } from './stages/stage';
import { readVerifyTurn } from './stages/verify';
import type { RunRole } from '../workflows/names';

const MAX_ANSWER_LENGTH = 1_000_000;

const TURN_READERS: Record<RunRole, ReadTurn> = {
  scope: readScopeTurn,
  implement: readImplementTurn,
  verify: readVerifyTurn,
  document: readDocumentTurn,
  review: readReviewTurn,
};

/** Reads a reply and what changed in the agent's clone, saves the answer as `file`, and makes the work that follows. */
export async function takeAnswer(
  run: Run,
  role: RunRole,
  reply: Reply,
  changes: Change[],
  file: string,
): Promise<Pick<Turn, 'answer' | 'file' | 'work' | 'trespass'>> {
  const { state, journal, ports } = run;
  const { answer, files = [], kept, forbidden } = await readTurn(run, role, reply, changes);
  const written = new Map<string, string | Buffer | GitEntry | undefined>(files);
  for (const { path, after } of kept) written.set(path, after);
  await journal.saveAnswer(file, reply.kind === 'answer' ? reply.text.slice(0, MAX_ANSWER_LENGTH) : reply.reason);
  const work = written.size > 0 ? await ports.store.amend(state.work, written) : state.work;
  return { answer, file, work, trespass: forbidden.map(({ path }) => path) };
}

async function readTurn(run: Run, role: RunRole, reply: Reply, changes: Change[]): Promise<TurnResult & SortedChanges> {
  if (reply.kind === 'answer' && reply.text.length <= MAX_ANSWER_LENGTH) {
    const result = await TURN_READERS[role](run, reply.text.replace(/\r\n?/g, '\n').trim(), changes);
    return { ...result, ...(await sortChanges(run, result.changesAfterBuild ?? changes)) };
  }
  const reason = reply.kind === 'answer' ? `The answer is longer than ${MAX_ANSWER_LENGTH} characters.` : reply.reason;
  const kind = reply.kind === 'answer' || reply.kind === 'failed' ? 'unusable' : reply.kind;
  const failure = { answer: { kind, reason } as const, kept: [], forbidden: [] };
  if (kind !== 'over-budget' || changes.length === 0) return failure;
  // What a turn wrote before its budget ran out was paid for, and a person may want to finish it.
  const { changesAfterBuild = changes } = await TURN_READERS[role](run, '', changes);
  return { ...failure, kept: (await sortChanges(run, changesAfterBuild)).kept };
}
