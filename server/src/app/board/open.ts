import { Board } from '../../adapters/boards/board';
import { reportDeadClaims } from '../../adapters/boards/claims';
import { HumanBoardActions } from '../../adapters/boards/human-actions';
import { loadConfig } from '../../lint/project';
import { UNPICKED, type RequestStatus } from '../../model/board';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { refuseInsideStage } from '../run/find';
import { openRepository, type OpenedProject } from '../run/inputs';
import { openBackend } from './backend';

export interface BoardContext extends OpenedProject {
  board: Board;
  /** Throws when an agent calls it. `what` names the command, for that message. */
  humanActions: (what: string) => HumanBoardActions;
}

/** Opens the project's request board. A run passes the config that it started with; otherwise the working tree's is read. */
export async function openBoard(folder = process.cwd(), pinned?: Config): Promise<BoardContext> {
  const { project, repository } = await openRepository(folder);
  const config = pinned ?? (await loadConfig(project)).config;
  const backend = await openBackend(project, repository.root, config);
  const humanActions = (what: string): HumanBoardActions => {
    refuseInsideStage(what);
    return new HumanBoardActions(backend);
  };
  return { project, repository, config, board: new Board(backend), humanActions };
}

/** A request that was picked is found even when it has since been closed or deleted. */
export async function findOnBoard(
  { board, project }: BoardContext,
  given: string,
): Promise<[id: string, RequestStatus]> {
  const id = board.idOf(given) ?? '';
  const status = id && (await reportDeadClaims(board, project, id)).get(id);
  return status ? [id, status] : [(await board.readRunnable(given)).id, UNPICKED];
}

export interface ReleaseOptions {
  release?: string;
  docs?: string;
}

/** The version and the docs link are sent to customers, so a mistyped one is refused. */
export function checkRelease({ release, docs }: ReleaseOptions): void {
  if (release !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N} .+_()-]{0,60}$/u.test(release))
    throw new UserError(`--release takes a version such as 2.4.0, and "${release}" is none.`);
  if (docs !== undefined && !(/^https?:\/\/\S+$/.test(docs) && URL.canParse(docs)))
    throw new UserError(`--docs takes a page's URL, and "${docs}" is none.`);
}
