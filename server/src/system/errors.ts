import { getSystemErrorMap } from 'node:util';

/** Something that the user can put right. The command line prints the message alone, and exits with 2. */
export class UserError extends Error {}

/** What Node's name for each call on a file means. */
const FILE_ACTIONS: Record<string, string> = {
  copyfile: 'copy',
  lstat: 'read',
  mkdir: 'make the folder',
  mkdtemp: 'make the folder',
  realpath: 'find',
  rmdir: 'remove',
  scandir: 'list',
  stat: 'read',
  unlink: 'remove',
};

/** For a person. A failed call on a file reads "Could not open /a/b: permission denied." */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno = 0, syscall = '', path } = error as NodeJS.ErrnoException;
  const why = getSystemErrorMap().get(errno)?.[1];
  if (why === undefined || path === undefined) return error.message;
  return `Could not ${syscall.startsWith('spawn') ? 'start' : (FILE_ACTIONS[syscall] ?? syscall)} ${path}: ${why}.`;
}
