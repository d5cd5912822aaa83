import { Board } from '../../adapters/boards/board';
import { Desk } from '../../adapters/boards/desk';
import { connect } from '../../adapters/boards';
import { loadConfig } from '../../lint/project';
import type { Config } from '../../model/config';
import type { Repository } from '../../repo/location';
import { refuseInsideStage } from '../run/find';
import { openRepository } from '../run/inputs';

export interface Office {
  project: string;
  repository: Repository;
  config: Config;
  board: Board;
  /** The only way to a person's port. `what` names the command, for the refusal inside a stage. */
  desk(what: string): Desk;
}

/** A run gives the config that it pinned. */
export async function openOffice(folder = process.cwd(), pinned?: Config): Promise<Office> {
  const { project, repository } = await openRepository(folder);
  const config = pinned ?? (await loadConfig(project)).config;
  const parts = await connect(project);
  const desk = (what: string): Desk => {
    refuseInsideStage(what);
    return new Desk(parts);
  };
  return { project, repository, config, board: new Board(parts), desk };
}
