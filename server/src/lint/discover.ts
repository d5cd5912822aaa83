import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isAgentPath } from '../model/agent-file';
import { CONFIG_FILE, LOCAL_CONFIG_FILE } from '../model/layout';
import { MAX_FILE_LENGTH } from '../model/limits';
import { isWithin } from '../system/paths';
import { gitList } from '../repo/git';
import type { Location } from '../repo/location';
import type { Tree } from '../repo/tree';

// The calls are synchronous: for thousands of small files that is several times faster.

const OWN_FOLDERS = [
  '.claude/agents',
  '.claude/skills',
  '.opencode/agent',
  '.opencode/agents',
  '.opencode/skill',
  '.opencode/skills',
  '.github/agents',
  '.github/chatmodes',
  '.github/skills',
  '.agents/skills',
  '.lineclear/specs',
  '.lineclear/checks',
  '.lineclear/memory',
];
const BORROWED = /(^|\/)(node_modules|vendor|\.venv|\.claude\/worktrees)\//;
const MAX_DEPTH = 6;

const PROJECT_MARKS = ['.lineclear', '.claude', 'composer.json', 'package.json', 'pyproject.toml', 'readme.txt'];

/** A sandbox can leave an empty `.git` folder behind, which git passes over. */
const isRepository = (folder: string): boolean =>
  statSync(join(folder, '.git'), { throwIfNoEntry: false })?.isFile() || existsSync(join(folder, '.git/HEAD'));

/**
 * The nearest folder with a config or a repository; undefined when there is neither. It starts no git.
 * With no config, someone who works in a package of the repository, at `opened`, writes paths from that package.
 */
export function projectFolderOf(start: string, opened = start): string | undefined {
  let own: string | undefined;
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) return folder;
    if (isRepository(folder)) return own ?? folder;
    if (isWithin(opened, folder) && PROJECT_MARKS.some((mark) => existsSync(join(folder, mark)))) own ??= folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The tree's files, and with them the config, agent files and specs that git ignores: they take effect all the same. */
export async function projectPaths(
  { project: folder, repository }: Location,
  code: Tree | undefined,
): Promise<string[]> {
  // The tree would look at each file on disk, and only names are needed here.
  const listed = repository
    ? gitList(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: folder })
    : code?.list();
  const configs = [CONFIG_FILE, LOCAL_CONFIG_FILE].filter((path) => existsSync(join(folder, path)));
  const own = OWN_FOLDERS.flatMap((path) => filesUnder(folder, path)).filter(
    (path) => path.startsWith('.lineclear/') || isAgentPath(path),
  );
  return [...new Set([...configs, ...own, ...((await listed) ?? []).filter((path) => !BORROWED.test(path))])].sort();
}

/** Links are followed, one folder deep, since people link shared agents and skills into a project. */
export function filesUnder(root: string, folder: string, depth = 0): string[] {
  if (depth > MAX_DEPTH || !statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isFile()) return [path];
    if (entry.name === '.git' || entry.name === 'node_modules') return [];
    // A broken link is listed, so that it is reported. Emacs leaves one named `.#file` while a file is open.
    if (!existsSync(join(root, path))) return entry.name.startsWith('.') ? [] : [path];
    return statSync(join(root, path)).isFile()
      ? [path]
      : filesUnder(root, path, entry.isDirectory() ? depth + 1 : Math.max(depth + 1, MAX_DEPTH));
  });
}

const start = Buffer.alloc(4096);

/**
 * A file's bytes; undefined for what is not a file. Of a huge one, only enough to tell that it is past the limit.
 * When `isEnough` says so of its front matter, that alone is given: most files under lint need no more.
 */
export function readSource(file: string, isEnough?: (frontMatter: string) => boolean): Buffer | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const descriptor = openSync(file, 'r');
  const readInto = (buffer: Buffer): Buffer => buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0));
  try {
    if (isEnough && stats.size <= MAX_FILE_LENGTH) {
      const bytes = readInto(start);
      const closing = bytes.indexOf('\n---');
      const head = bytes.subarray(0, closing < 0 ? 0 : bytes.indexOf('\n', closing + 1) + 1);
      const text = head.toString();
      if (text.startsWith('---') && isEnough(text)) return Buffer.from(head);
    }
    return readInto(Buffer.allocUnsafe(Math.min(stats.size, MAX_FILE_LENGTH * 4)));
  } finally {
    closeSync(descriptor);
  }
}
