import { readFile } from 'node:fs/promises';
import { assetPath } from '../../adapters/assets';

export async function boardPlugin(): Promise<void> {
  process.stdout.write(await readFile(assetPath('server/templates/board/lineclear-board.php')));
}
