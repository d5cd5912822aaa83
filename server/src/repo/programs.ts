import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { execaSync } from 'execa';
import which from 'which';

/** Windows looks for a bare name in the working folder first, which may be a stranger's repository or an agent's. */
export function gitProgram(): string {
  if (process.platform !== 'win32') return 'git';
  const folders = (process.env.PATH ?? '').replaceAll('"', '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, 'git.exe')).find(existsSync) ?? 'git';
}

/** On Windows it is the one that comes with git, since the `bash` on PATH there starts WSL. */
export function findBash(): string | undefined {
  if (process.platform !== 'win32') return which.sync('bash', { nothrow: true }) ?? undefined;
  const { stdout } = execaSync(gitProgram(), ['--exec-path'], { reject: false });
  return stdout ? [join(stdout, '../../../bin/bash.exe')].find(existsSync) : undefined;
}

/** Windows has no `python3` but a stub that opens its store, and a virtualenv has other folders there. */
export const PYTHON =
  process.platform === 'win32' ? { program: 'python', bin: 'Scripts' } : { program: 'python3', bin: 'bin' };
