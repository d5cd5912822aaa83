import { Board } from '../../adapters/boards/board';
import { catchUp } from '../../adapters/boards/claims';
import { Desk } from '../../adapters/boards/desk';
import { openParts } from '../../adapters/boards';
import { loadConfig } from '../../lint/project';
import { UNPICKED, type Standing } from '../../model/board';
import type { Config } from '../../model/config';
import { UserError } from '../../model/errors';
import type { Repository } from '../../repo/location';
import { refuseInsideStage } from '../run/find';
import { openRepository } from '../run/inputs';

export interface Office {
  project: string;
  repository: Repository;
  config: Config;
  board: Board;
  /** The only way to a person's port. `what` names the command, for the refusal inside a stage. */
  desk: (what: string) => Desk;
}

/** A run gives the config that it pinned. */
export async function openOffice(folder = process.cwd(), pinned?: Config): Promise<Office> {
  const { project, repository } = await openRepository(folder);
  const config = pinned ?? (await loadConfig(project)).config;
  const parts = await openParts(project, repository.root, config);
  const desk = (what: string): Desk => {
    refuseInsideStage(what);
    return new Desk(parts);
  };
  return { project, repository, config, board: new Board(parts), desk };
}

/** A request that was picked is found even when it has since been closed or deleted. */
export async function findOnBoard({ board, project }: Office, given: string): Promise<[id: string, Standing]> {
  const id = board.idOf(given) ?? '';
  const standing = id && (await catchUp(board, project, id)).get(id);
  return standing ? [id, standing] : [(await board.readWhole(given)).id, UNPICKED];
}

export interface Release {
  release?: string;
  docs?: string;
}

/** Both go to customers, so a slip is caught here. */
export function checkRelease({ release, docs }: Release): void {
  if (release !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N} .+_()-]{0,60}$/u.test(release))
    throw new UserError(`--release takes a version such as 2.4.0, and "${release}" is none.`);
  if (docs !== undefined && !(/^https?:\/\/\S+$/.test(docs) && URL.canParse(docs)))
    throw new UserError(`--docs takes a page's URL, and "${docs}" is none.`);
}
