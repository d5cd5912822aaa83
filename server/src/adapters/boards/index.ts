import { join, relative, sep } from 'node:path';
import type { Config } from '../../model/config';
import { isHosted } from '../forges/connection';
import { SERVICES } from '../forges/services';
import { connect } from '../hosting';
import { folderBoard } from './folder';
import { issues } from './issues';
import { boardFolder, type BoardBackend } from './backend';
import { refLedger } from './ref-ledger';
import { versioned } from './versioned';
import { wordpressBoard } from './wordpress';

/** Signs in to the config's board. Sends nothing. `root` is the user's repository. */
export async function openBackend(project: string, root: string, config: Config): Promise<BoardBackend> {
  const { source, ledger } = await backendOf(project, root, config);
  return { source, ledger: versioned(ledger) };
}

async function backendOf(project: string, root: string, { board, forge }: Config): Promise<BoardBackend> {
  const { kind } = board;
  if (kind === 'folder') return folderBoard(project);
  if (kind === 'wordpress') return wordpressBoard(board);
  const sameService = forge.kind === kind ? forge : undefined;
  const hosted = isHosted(forge) ? forge : undefined;
  const settings = { kind, url: board.url ?? sameService?.url, repo: board.repo ?? sameService?.repo };
  const hosting = await connect(settings, root, { forge: hosted });
  // The ledger is on `origin`, which is the forge's, wherever the issues are.
  const ledgerHosting = hosted && (!sameService || board.url) ? await connect(hosted, root) : hosting;
  return {
    source: issues(
      hosting.api,
      SERVICES[kind].issues(hosting.api),
      board.label,
      join(boardFolder(project), 'votes.json'),
    ),
    ledger: refLedger(root, await ledgerHosting.openGit(), relative(root, project).replaceAll(sep, '/')),
  };
}
