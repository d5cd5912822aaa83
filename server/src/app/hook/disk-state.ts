// This runs at every prompt and every stop, so it starts git with Node's own calls, and loads no library.
import { spawnSync } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { gitProgram, withoutRepositoryVariables } from '../../system/git-program';
import { keyOf } from './key';
import type { Place } from './place';

const GIT_SECONDS = 20;
/** The number of fields before the path, in each kind of line of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Partial<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

export interface DiskState {
  /** Undefined before the first commit. */
  head?: string;
  isClean: boolean;
  /** Differs once `HEAD` or a file that git does not ignore has changed. */
  stamp: string;
}

function gitFields(args: string[], cwd: string, env: NodeJS.ProcessEnv, exits = [0]): string[] {
  const options = { cwd, env, encoding: 'utf8', timeout: GIT_SECONDS * 1000, maxBuffer: Infinity } as const;
  const { status, stdout, stderr, error } = spawnSync(gitProgram(), ['-c', 'core.fsmonitor=false', ...args], options);
  if (error) throw error;
  if (!exits.includes(status ?? -1)) throw new Error(`Git could not read ${cwd}. ${stderr.trim()}`);
  return stdout.split('\0').slice(0, -1);
}

/** Until a project is allowed, git runs none of its filters, and no command for reaching a remote. */
export function environmentFor({ root, allowance }: Place): NodeJS.ProcessEnv {
  const env = { ...withoutRepositoryVariables(process.env), GIT_OPTIONAL_LOCKS: '0' };
  if (allowance) return env;
  const keys = gitFields(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], root, env, [0, 1]);
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const blanks = keys.flatMap((key, index): [string, string][] => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, ''],
  ]);
  return {
    ...env,
    ...Object.fromEntries(blanks),
    GIT_CONFIG_COUNT: String(first + keys.length),
    GIT_ALLOW_PROTOCOL: 'none',
  };
}

function stampOf(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs } = lstatSync(file);
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'gone';
  }
}

export function readDiskState(place: Place): DiskState {
  const flags = ['--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
  const lines = gitFields(['status', '--porcelain=v2', '-z', ...flags], place.root, environmentFor(place));
  const head = /^# branch\.oid ([\da-f]+)$/.exec(lines[0] ?? '')?.[1];
  const files = lines.flatMap((line) => {
    const before = FIELDS_BEFORE_PATH[line.charAt(0)];
    return before === undefined ? [] : line.split(' ').slice(before).join(' ');
  });
  const stamps = files.map((path) => `${path}\0${stampOf(join(place.root, path))}`);
  return { head, isClean: files.length === 0, stamp: keyOf(head, stamps.join('\0')) };
}
