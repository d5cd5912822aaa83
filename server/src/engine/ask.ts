import { brief } from './briefing';
import { sortChanges, type SortedChanges } from './forbidden-changes';
import { agentFor } from './pinned';
import type { Reply } from './ports';
import { requestOf, type Run } from './run';
import { readDocumentTurn } from './stages/document';
import { readImplementTurn } from './stages/implement';
import { readReviewTurn } from './stages/review';
import { readScopeTurn } from './stages/scope';
import type { ReadTurn, TurnResult } from './stages/stage';
import { readVerifyTurn } from './stages/verify';
import { composePrompt } from '../guidance/prompt';
import { runtimeFor } from '../model/config';
import { spentUsd } from '../record/cost';
import { RECORD_FILES } from '../record/files';
import type { GitEntry } from '../repo/changes';
import type { RunRole } from '../workflows/names';

const MAX_ANSWER_LENGTH = 1_000_000;

const TURN_READERS: Record<RunRole, ReadTurn> = {
  scope: readScopeTurn,
  implement: readImplementTurn,
  verify: readVerifyTurn,
  document: readDocumentTurn,
  review: readReviewTurn,
};

/** One turn of one role: the question, the answer, and what of it enters the work. */
export async function ask(run: Run, role: RunRole, attempt: number): Promise<void> {
  const { journal, state, base } = run;
  const { agents, secrets, store, agentClone } = run.ports;
  await journal.log({ type: 'asking', role, attempt });

  // The scoper studies the base. The implementer sees the work as uncommitted changes, which git can show and undo.
  const work = role === 'scope' ? base.commit : state.work;
  await agentClone.prepare(work, role === 'implement' ? base.commit : work);
  const runtime = runtimeFor(run.config, role);
  const reply = await agents.ask({
    role,
    request: requestOf(run),
    attempt,
    prompt: composePrompt(await brief(run, role), (text) => secrets.redactKnown(text)),
    runtime,
    claudeModel: agentFor(run.pinned, role)?.model,
    place: agentClone.place,
    usd: state.usd - spentUsd(state.turns),
    onActivity: (line) => journal.activity(line),
  });

  const { answer, files = [], kept, forbidden } = await readTurn(run, role, reply);
  const written = new Map<string, string | Buffer | GitEntry | undefined>(files);
  for (const { path, after } of kept) written.set(path, after);
  const file = `${RECORD_FILES.answers}/${role}-${attempt}.md`;
  await journal.saveAnswer(file, reply.kind === 'answer' ? reply.text.slice(0, MAX_ANSWER_LENGTH) : reply.reason);
  await journal.log({
    type: 'answered',
    role,
    attempt,
    agent: { kind: runtime.kind, vendor: agents.vendor(runtime), model: reply.model ?? runtime.model },
    usage: reply.usage,
    answer,
    file,
    work: written.size > 0 ? await store.amend(state.work, written) : state.work,
    trespass: forbidden.map(({ path }) => path),
  });
}

async function readTurn(run: Run, role: RunRole, reply: Reply): Promise<TurnResult & SortedChanges> {
  const changes = await run.ports.agentClone.collect();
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
