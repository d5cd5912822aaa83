import { issueBoard } from '../../adapters/boards';
import { type BoardBackend, withFormatCheck } from '../../adapters/boards/backend';
import { folderBoard } from '../../adapters/boards/folder';
import { SERVICES, type HostedKind } from '../../adapters/forges/services';
import type { Config } from '../../model/config';
import { siteBoardOf } from '../sites';

const isService = (kind: string): kind is HostedKind => kind in SERVICES;

/** Signs in to the config's board. Sends nothing. `root` is the user's repository. */
export async function openBackend(project: string, root: string, config: Config): Promise<BoardBackend> {
  const { kind } = config.board;
  const { source, ledger } = isService(kind)
    ? await issueBoard(kind, project, root, config)
    : (siteBoardOf(config) ?? folderBoard(project));
  return { source, ledger: withFormatCheck(ledger) };
}
