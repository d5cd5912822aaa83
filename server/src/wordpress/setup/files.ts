import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { assetPath } from '../../adapters/assets';
import { UserError } from '../../system/errors';
import { realPath } from '../../system/paths';
import { shellWord } from '../../system/shell-word';

/** A file's permissions and owner. */
export interface FileAccess {
  mode?: number;
  /** `user:group` */
  owner?: string;
}

/** Undefined when there is no such file. Any other failure is thrown, so that an unreadable file is not taken for a missing one. */
export function readIfExists(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8');
}

/** Text in another encoding would not survive being read and written back. */
export function requireUtf8(path: string): void {
  if (existsSync(path) && !isUtf8(readFileSync(path)))
    throw new UserError(
      `${path} is not UTF-8, so editing it would spoil its text. Save it as UTF-8, and run this again.`,
    );
}

/** Replaces a file whole or not at all, following a symbolic link, and keeping its owner and mode unless they are given. */
export function writeAtomically(given: string, text: string, access: FileAccess = {}): void {
  const path = realPath(given);
  const old = statSync(path, { throwIfNoEntry: false });
  if (!old && lstatSync(path, { throwIfNoEntry: false }))
    throw new UserError(
      `${given} is a link to a missing file. Put that file back or remove the link, and run this again.`,
    );
  // A crash may leave this file in the web root, so its name must be one that no visitor can guess.
  const draft = join(dirname(path), `.lineclear-${randomUUID()}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
  if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
  else if (old && process.getgroups?.().includes(old.gid)) chownSync(draft, -1, old.gid);
  setAccess(draft, { ...access, mode: access.mode ?? old?.mode ?? 0o644 });
  renameSync(draft, path);
}

export function setAccess(path: string, { mode, owner }: FileAccess): void {
  if (owner) execaSync('chown', ['-h', owner, path]);
  if (mode !== undefined) chmodSync(path, mode & 0o7777);
}

export function hasModeAndOwner(path: string, { mode, owner }: FileAccess): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found || (mode !== undefined && (found.mode & 0o7777) !== mode)) return false;
  return !owner || execaSync('stat', ['-Lc', '%U:%G', path]).stdout === owner;
}

/** A file of `server/templates/site`, with each `{{name}}` filled in. */
export function template(name: string, values: Record<string, string> = {}): string {
  return readFileSync(templatePath(name), 'utf8').replace(/\{\{(\w+)\}\}/g, (_, key: string) => values[key] ?? '');
}

export const templatePath = (name: string): string => assetPath('server/templates/site', name);

export const shellWords = (words: readonly string[]): string => words.map(shellWord).join(' ');

export const phpString = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
