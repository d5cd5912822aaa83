import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { singleQuoted } from '../system/shell-word';
import { stateFolder } from './home';

/** The plugin's hook.sh reads this file, since the agent's PATH may have no `lineclear`, and no Node. */
export const hookProgramFile = (): string => join(stateFolder(), 'hook-program.sh');

/** `program` is the command line's bundle. This process's own Node, or editor, will run it. */
export async function noteHookProgram(program: string): Promise<void> {
  const [node, bundle] = [process.execPath, join(dirname(program), 'hook.cjs')].map(singleQuoted);
  const asNode = process.versions.electron ? 'env ELECTRON_RUN_AS_NODE=1 ' : '';
  const draft = `${hookProgramFile()}.${process.pid}`;
  await mkdir(stateFolder(), { recursive: true });
  await writeFile(draft, `[ ! -x ${node} ] || [ ! -f ${bundle} ] || run ${asNode}${node} ${bundle}\n`);
  await rename(draft, hookProgramFile());
}
