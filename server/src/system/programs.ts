import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { foldersOf, gitProgram } from './git-program';

/** On PATH alone. Windows looks in the working folder first, which may be a stranger's repository or an agent's. */
export function findProgram(name: string, path = process.env.PATH): string | undefined {
  if (process.platform !== 'win32') return which.sync(name, { path, nothrow: true }) ?? undefined;
  for (const folder of foldersOf(path)) {
    const found = which.sync(join(folder, name), { nothrow: true });
    if (found) return found;
  }
  return undefined;
}

export const isInstalled = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

/** What to start for a program's name or path, so that a `codex.cmd` in the working folder is not taken for it. */
export function resolveProgram(program: string, path?: string): string {
  return process.platform !== 'win32' || /[\\/]/.test(program) ? program : (findProgram(program, path) ?? program);
}

/** On Windows it is the one that comes with git, since the `bash` on PATH there starts WSL. */
export function findBash(): string | undefined {
  if (process.platform !== 'win32') return findProgram('bash');
  const { stdout } = spawnSync(gitProgram(), ['--exec-path'], { encoding: 'utf8', windowsHide: true });
  return stdout ? [join(stdout.trim(), '../../../bin/bash.exe')].find(existsSync) : undefined;
}

/** Windows has no `python3` but a stub that opens its store, and a virtualenv has other folders there. */
export const PYTHON =
  process.platform === 'win32' ? { program: 'python', bin: 'Scripts' } : { program: 'python3', bin: 'bin' };
