import { join, relative, sep } from 'node:path';
import type { Config } from '../../model/config';
import { connect } from '../hosting';
import { originGit } from '../hosting/origin';
import { folderBoard } from './folder';
import { issues } from './issues';
import { boardFolder, type BoardBackend } from './backend';
import { refLedger } from './ref-ledger';
import { versioned } from './versioned';
import { wordpressBoard } from './wordpress';

/** Signs in to the config's board. Sends nothing. `root` is the user's repository. */
export async function openBackend(project: string, root: string, config: Config): Promise<BoardBackend> {
  const { source, ledger } = await partsOf(project, root, config);
  return { source, ledger: versioned(ledger) };
}

async function partsOf(project: string, root: string, { board, forge }: Config): Promise<BoardBackend> {
  const { kind } = board;
  if (kind === 'folder') return folderBoard(project);
  if (kind === 'wordpress') return wordpressBoard(board);
  const usual = forge.kind === kind ? forge : undefined;
  const hosted = forge.kind === 'local' ? undefined : { ...forge, kind: forge.kind };
  const settings = { kind, url: board.url ?? usual?.url, repo: board.repo ?? usual?.repo };
  const hosting = await connect(settings, root, { forge: hosted });
  // The ledger is on `origin`, which is the forge's, wherever the issues are.
  const keeper = hosted && (!usual || board.url) ? await connect(hosted, root) : hosting;
  return {
    source: issues(hosting.api, board.label, join(boardFolder(project), 'votes.json')),
    ledger: refLedger(root, await originGit(root, keeper), relative(root, project).replaceAll(sep, '/')),
  };
}
