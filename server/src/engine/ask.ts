import { takeAnswer } from './answered';
import { brief } from './briefing';
import { agentFor } from './pinned';
import { requestOf, type Run } from './run';
import { gateTrial, mayTry } from './try-gates';
import { composePrompt } from '../guidance/prompt';
import { runtimeFor } from '../model/config';
import { spentUsd } from '../record/cost';
import { RECORD_FILES } from '../record/files';
import type { RunRole } from '../workflows/names';

/** One turn of one role: the question, the answer, and what of it enters the work. */
export async function ask(run: Run, role: RunRole, attempt: number): Promise<void> {
  const { journal, state, base } = run;
  const { agents, secrets, agentClone } = run.ports;
  await journal.log({ type: 'asking', role, attempt });

  // The scoper studies the base. The implementer sees the work as uncommitted changes, which git can show and undo.
  const work = role === 'scope' ? base.commit : state.work;
  await agentClone.prepare(work, role === 'implement' ? base.commit : work);
  const runtime = runtimeFor(run.config, role);
  const trial = mayTry(run, role) ? gateTrial(run, role, attempt) : undefined;
  const briefing = { ...(await brief(run, role)), mayTry: trial !== undefined };
  const reply = await agents.ask({
    role,
    request: requestOf(run),
    attempt,
    prompt: composePrompt(briefing, (text) => secrets.redactKnown(text)),
    runtime,
    claudeModel: agentFor(run.pinned, role)?.model,
    place: agentClone.place,
    usd: state.usd - spentUsd(state.turns),
    trial,
    onActivity: (line) => journal.activity(line),
  });

  const file = `${RECORD_FILES.answers}/${role}-${attempt}.md`;
  await journal.log({
    type: 'answered',
    role,
    attempt,
    agent: { kind: runtime.kind, vendor: agents.vendor(runtime), model: reply.model ?? runtime.model },
    usage: reply.usage,
    ...(await takeAnswer(run, role, reply, await agentClone.collect(), file)),
  });
}
