import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'lc-')));
process.once('exit', () => {
  try {
    rmSync(scratch, { recursive: true, force: true });
  } catch (error) {
    // Windows keeps a folder while an editor that is closing has anything in it open.
    if (process.platform !== 'win32') throw error;
  }
});

/** A new folder that is removed when the tests end. */
export const tempFolder = (name = 't') => mkdtempSync(join(scratch, `${name}-`));

/** Writes files by path; null removes one. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path), { recursive: true });
    else writeFileSync(join(root, path), content);
  }
}

/** A real repository on the branch `main`, with these files as its first commit. */
export function makeRepo(files, name = 'repo') {
  const root = tempFolder(name);
  const git = (...args) => execaSync('git', args, { cwd: root, env: { GIT_CONFIG_GLOBAL: '/dev/null' } }).stdout;
  const write = (more) => writeFiles(root, more);
  const commit = (more = {}, message = 'Change') => {
    write(more);
    git('add', '-A');
    git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '-q',
      '--allow-empty',
      '-m',
      message,
    );
    return git('rev-parse', 'HEAD');
  };
  git('init', '-q', '-b', 'main');
  const first = commit(files, 'Start');
  return { root, git, write, commit, first };
}
