import { folderBoard } from './folder';
import type { Parts } from './parts';

export function connect(project: string): Promise<Parts> {
  return Promise.resolve(folderBoard(project));
}
