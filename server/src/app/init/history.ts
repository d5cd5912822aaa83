import type { Registration } from '../../model/policy';
import { tryGit } from '../../repo/git';
import { isIndex, comparableName, comparableWords } from './naming';
import { isSource, isTestCode, mostCommon } from '../../repo/source';
import { escapeRegExp } from '../../system/text';

const COMMITS_READ = 3000;
const FEATURES_READ = 40;
const NOTES = /\.(md|txt|rst|snap|pot)$/i;

interface Edit {
  path: string;
  added: string[];
  removed: string[];
}

/** What else changed in the recent commits that added a source file. `files` are those that exist today. */
export async function learnFromHistory(
  folder: string,
  files: readonly string[],
): Promise<{ register: Registration[]; edit: string[] }> {
  const features = await featureCommits(folder);
  const present = new Set(files);
  const registers: string[] = [];
  const counters: string[] = [];
  const notes: string[] = [];
  for (const { names, edits } of features) {
    for (const { path, added, removed } of edits.filter((edit) => present.has(edit.path))) {
      const counter = counterPattern(added, removed);
      if (NOTES.test(path)) notes.push(path);
      else if (counter && (isSource(path) || isTestCode(path))) counters.push(`${path}\n${counter}`);
      else if (isSource(path) && added.length <= 3 * names.length && removed.length <= 1) {
        // Outside an index, an import alone means that code moved.
        const lines = added.filter((line) => isIndex(path) || !/^(import|from|use) /.test(line));
        if (lines.flatMap(comparableWords).some((word) => names.some((name) => isSameName(word, name))))
          registers.push(path);
      }
    }
  }
  const recurring = (values: string[], least: number): string[] =>
    mostCommon(values).flatMap(([value, count]) => (count >= least ? [value] : []));
  return {
    register: [
      ...recurring(registers, features.length < 5 ? 1 : 2).map((file) => ({ file, replace: false })),
      ...recurring(counters, 2).map((entry) => {
        const [file = '', line] = entry.split('\n');
        return { file, line, replace: true };
      }),
    ],
    edit: recurring(notes, Math.max(2, features.length / 4)),
  };
}

async function featureCommits(cwd: string): Promise<{ names: string[]; edits: Edit[] }[]> {
  const log = async (args: string[], input?: string): Promise<string[]> => {
    const plain = [
      '--format=%x00%H',
      '--relative',
      '--no-renames',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      '--no-show-signature',
    ];
    const output = await tryGit(['-c', 'core.quotePath=false', 'log', ...plain, ...args], {
      cwd,
      input,
      env: { GIT_NO_LAZY_FETCH: '1' },
    });
    return output?.split('\0').slice(1) ?? [];
  };
  const added = new Map<string, string[]>();
  for (const entry of await log(['--no-merges', `-n${COMMITS_READ}`, '--name-status'])) {
    const [commit = '', ...changes] = entry.split('\n').filter(Boolean);
    const sources = (status: string): string[] =>
      changes.flatMap((change) => (change.startsWith(status) && isSource(change.slice(2)) ? [change.slice(2)] : []));
    const fresh = sources('A');
    // Larger commits are imports, releases and moves.
    const isFeature = fresh.length > 0 && fresh.length <= 3 && changes.length <= 20 && sources('D').length === 0;
    if (isFeature && added.size < FEATURES_READ) added.set(commit, fresh.map(comparableName));
  }
  if (added.size === 0) return [];
  const patches = await log(
    ['--no-walk', '--stdin', '-U0', '--no-prefix', '--diff-filter=M'],
    `${[...added.keys()].join('\n')}\n`,
  );
  return patches.map((patch) => ({
    names: added.get(patch.slice(0, patch.indexOf('\n'))) ?? [],
    edits: patch.split('\ndiff --git ').slice(1).map(readEdit),
  }));
}

function readEdit(patch: string): Edit {
  const hunks = patch.slice(patch.indexOf('\n@@')).split('\n');
  const side = (mark: string): string[] =>
    hunks.flatMap((line) => (line.startsWith(mark) && line.slice(1).trim() ? [line.slice(1).trim()] : []));
  return { path: /^\+\+\+ (.*?)\t?$/m.exec(patch)?.[1] ?? '', added: side('+'), removed: side('-') };
}

/** `class-connector-woo.php` may be listed as `woo`. */
function isSameName(word: string, name: string): boolean {
  return word === name || (Math.min(word.length, name.length) >= 3 && (name.endsWith(word) || word.endsWith(name)));
}

/** For an edit that only raises one whole number, as in a test that counts the features: that line's pattern. */
function counterPattern(added: string[], removed: string[]): string | undefined {
  const shape = (lines: string[]): string | undefined =>
    lines.length === 1 && lines[0]?.match(/\d+/g)?.length === 1
      ? escapeRegExp(lines[0]).replace(/\d+/, '\\d+')
      : undefined;
  return shape(added) === shape(removed) ? shape(added) : undefined;
}
