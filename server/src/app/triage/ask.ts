import { type Config, runtimeFor } from '../../model/config';
import type { BoardContext } from '../board/open';
import { readLessons } from '../learn/lessons';
import { readAgentFiles, resolveBase } from '../run/inputs';
import { rankBoard } from './triage';
import { agentFor, lessonsOf } from '../../engine/pinned';
import { UserError } from '../../system/errors';
import type { Triage } from '../../record/board';
import { commandName } from '../../system/command-names';
import { withTemporarySession } from '../session';

/** Has the triage agent rank the open requests, in a session of its own. `record` is the folder for its output. */
export async function askTriageAgent(
  { project, repository, config, board }: BoardContext,
  record: string,
  signal: AbortSignal,
  say: (line: string) => void,
): Promise<Triage> {
  const agent = agentFor({ agents: await readAgentFiles(project) }, 'triage');
  if (!agent) throw new UserError(`No agent file has the stage triage. ${commandName('init')} writes a missing one.`);
  const [{ commit: base }, open] = await Promise.all([resolveBase(repository, config.base), board.open()]);
  // An agent that only reads needs no `setup`, no site and no place for docs.
  const readOnly: Config = { ...config, setup: undefined, site: undefined, docs: { ...config.docs, target: 'none' } };
  return withTemporarySession({ project, repository, config: readOnly, base, record, signal }, async (ports) => {
    if (open.length > 0) await ports.agents.probe(runtimeFor(config, 'triage'));
    const references = [...ports.referenceFolders].map(([name, folder]) => ({ name, folder }));
    const lessons = lessonsOf(await readLessons(project));
    const reader = { read: board.read.bind(board) };
    return rankBoard(
      { agentBody: agent.body, claudeModel: agent.model, config, lessons, references, ports, base, say, board: reader },
      open,
    );
  });
}
