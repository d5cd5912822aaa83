import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { tryGit } from '../../repo/git';
import type { GitSettings } from './settings';

/** One line of an attributes file that sets, or takes away, a filter. */
export interface FilterRule {
  /** From the repository's root, and quoted. */
  pattern: string;
  /** Undefined takes the filter away. */
  filter?: string;
}

interface Line {
  /** Of the file that holds it: empty, or ending with a slash. */
  folder: string;
  text: string;
}

/** A pattern, then attributes: `*.psd filter=lfs -text`, or `"my notes/*" filter=git-crypt`. */
const LINE = /^\s*(?:"((?:[^"\\]|\\.)*)"|([^\s#!]\S*))\s(.*)$/s;
const MACRO = '[attr]';

const inQuotes = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** The lines of every `.gitattributes`, the deepest files last. */
async function linesOfTree(root: string, commit?: string): Promise<Line[]> {
  const plain = ['-z', '-a', '--no-color', '--no-line-number', '--no-column', '--no-recurse-submodules'];
  const args = ['grep', ...plain, '-e', '', commit ?? '--untracked', '--', ':(glob)**/.gitattributes'];
  const found = (await tryGit(args, { cwd: root, wildcards: true })) ?? '';
  return [...found.matchAll(/([^\0]*)\0(.*)\r?\n?/g)]
    .map(([, name = '', text = '']) => {
      const path = commit === undefined ? name : name.slice(commit.length + 1);
      return { folder: path.slice(0, -'.gitattributes'.length), text };
    })
    .sort((one, other) => one.folder.length - other.folder.length);
}

async function linesOfFile(file: string): Promise<Line[]> {
  const text = await readFile(file, 'utf8').catch(() => '');
  return text.split('\n').map((line) => ({ folder: '', text: line }));
}

/**
 * Which files have which filter, by the user's own attributes: their global file, their working tree, the base, and
 * `.git/info/attributes`. A later rule wins. No file that an agent wrote is among them.
 */
export async function filterRules(
  root: string,
  gitDir: string,
  base: string,
  settings: GitSettings,
): Promise<FilterRule[]> {
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/attributes');
  const global = settings.get('core.attributesfile')?.replace(/^~(?=\/)/, homedir()) ?? usual;
  const lines = await Promise.all([
    linesOfFile(resolve(root, global)),
    linesOfTree(root),
    linesOfTree(root, base),
    linesOfFile(join(gitDir, 'info/attributes')),
  ]);
  const parsed = lines.flat().flatMap(({ folder, text }) => {
    const [, quoted, bare = '', attributes] = LINE.exec(text) ?? [];
    return attributes ? { folder, pattern: quoted ?? inQuotes(bare), words: attributes.trim().split(/\s+/) } : [];
  });
  const macros = new Map(
    parsed.flatMap(({ pattern, words }) => (pattern.startsWith(MACRO) ? [[pattern.slice(MACRO.length), words]] : [])),
  );
  const expand = (word: string, seen: string[] = []): string[] =>
    (!seen.includes(word) && macros.get(word)?.flatMap((inner) => expand(inner, [...seen, word]))) || [word];

  return parsed.flatMap(({ folder, pattern, words }) => {
    const setting = words.flatMap((word) => expand(word)).findLast((word) => /^[-!]?filter(=|$)/.test(word));
    if (setting === undefined || pattern.startsWith(MACRO) || pattern.endsWith('/')) return [];
    // With no slash in it, a pattern holds at any depth below its file.
    const below = pattern.includes('/') ? pattern : `**/${pattern}`;
    const from = inQuotes(folder.replace(/[\\*?[]/g, '\\$&'));
    return { pattern: `"${posix.join('/', from, below)}"`, filter: /^filter=(.+)/.exec(setting)?.[1] };
  });
}

/** For `info/attributes`, which wins over any `.gitattributes` in a checkout. */
export function attributesText(rules: FilterRule[]): string {
  const lines = rules.map(({ pattern, filter }) => `${pattern} ${filter ? `filter=${filter}` : '!filter'}`);
  return ['* !filter', ...lines, ''].join('\n');
}
