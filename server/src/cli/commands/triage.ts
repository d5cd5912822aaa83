import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { notify } from '../../adapters/notices/notify';
import { openSession } from '../../app/session';
import { agentFor, lessonsOf } from '../../engine/pinned';
import { triage as rankBoard, TriageStopped } from '../../app/triage/triage';
import { runtimeFor } from '../../model/config';
import { UserError } from '../../model/errors';
import type { Triage } from '../../record/board';
import { checkoutsFolder, runsFolder, stateFolder } from '../../record/home';
import { openBoard, type BoardContext } from '../../app/board/open';
import { notifyOnError } from '../../app/board/unattended';
import { readLessons } from '../../app/learn/lessons';
import { SIGNALS } from '../../app/run/signals';
import { readAgentFiles, resolveBase } from '../../app/run/inputs';
import { indent, plain, word } from '../run/terminal';
import { commandLine, commandName } from '../../system/command-names';

export function triage({ json }: { json?: boolean }): Promise<void> {
  return notifyOnError('triage', () => rankAndKeep(json));
}

async function rankAndKeep(json: boolean | undefined): Promise<void> {
  const context = await openBoard();
  const tell = (event: string, message: string): Promise<unknown> =>
    notify(context.config, context.project, { event, message });
  const record = join(stateFolder(), 'triage', basename(runsFolder(context.project)), `triage.${Date.now()}`);
  try {
    const result = await ask(context, record);
    // Printed first: it has been paid for, even if the board cannot keep it.
    console.log(json ? JSON.stringify(result, null, 2) : plain(describe(result)));
    await context.board.saveTriage(result);
    if (result.shortlist.length + result.attention.length > 0) await tell('shortlist', describe(result));
  } catch (error) {
    if (!(error instanceof TriageStopped)) throw error;
    const { status, gate, message: reason } = error;
    if (json) console.log(JSON.stringify({ status, gate, reason, record }, null, 2));
    const how = status === 'waiting' ? 'is waiting. Try again once this has passed:' : `is blocked, by ${gate}:`;
    console.error(
      plain(`Triage ${how}\n${indent(reason, 2)}\nThe last shortlist stands. The agent's output: ${record}`),
    );
    await tell(status, `Triage ${how} ${reason}`);
    process.exitCode = status === 'waiting' ? 3 : 1;
  }
}

async function ask({ project, repository, config, board }: BoardContext, record: string): Promise<Triage> {
  const agent = agentFor({ agents: await readAgentFiles(project) }, 'triage');
  if (!agent) throw new UserError(`No agent file has the stage triage. ${commandName('init')} writes a missing one.`);
  const [{ commit: base }, open] = await Promise.all([resolveBase(repository, config.base), board.open()]);
  const cancel = new AbortController();
  for (const name of SIGNALS) process.once(name, () => cancel.abort());
  // An agent that only reads needs no `setup`, no site and no place for docs.
  const session = await openSession({
    project,
    repository,
    config: { ...config, setup: undefined, site: undefined, docs: { ...config.docs, target: 'none' } },
    base,
    record,
    signal: cancel.signal,
  });
  try {
    const { ports } = session;
    const obstacle = open.length > 0 && (await ports.agents.obstacle(runtimeFor(config, 'triage')));
    if (obstacle) throw new UserError(obstacle);
    const references = [...ports.referenceFolders].map(([name, folder]) => ({ name, folder }));
    const say = (line: string): void => console.error(plain(line));
    const lessons = lessonsOf(await readLessons(project));
    const reader = { read: board.read.bind(board) };
    return await rankBoard(
      { agentBody: agent.body, claudeModel: agent.model, config, lessons, references, ports, base, say, board: reader },
      open,
    );
  } finally {
    await session.close();
    await rm(checkoutsFolder(record), { recursive: true, force: true, maxRetries: 3 });
  }
}

function describe({ considered, shortlist, attention, cost, scripted }: Triage): string {
  if (considered === 0) return 'No request is open, so there is nothing to rank.';
  const entries = shortlist.map(({ rank, id, title, score, votes, duplicates, fit, additive, reasons }) => {
    const also = duplicates.length > 0 ? `; also asked in ${duplicates.join(', ')}` : '';
    const facts = `score ${score}; ${votes} vote${votes === 1 ? '' : 's'}; fit ${fit}; additive: ${additive}${also}`;
    return `${String(rank).padStart(2)}. ${id}: ${title}\n${indent([facts, ...reasons].join('\n'), 4)}`;
  });
  return [
    `${shortlist.length} of ${considered} open requests made the shortlist (${cost}).${scripted ? ' The agent is scripted.' : ''}`,
    ...entries,
    attention.length > 0 &&
      ['Read these yourself:', ...attention.map(({ id, title, reason }) => `  ${id}: ${title}\n    ${reason}`)].join(
        '\n',
      ),
    shortlist[0] && `Nothing is picked. To queue the first: ${commandLine('pick', word(shortlist[0].id))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
