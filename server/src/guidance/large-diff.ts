import { excerpt, maxLengthToFit, firstThatFit } from './excerpt';

const MAX_DIFF = 100_000;
const MAX_LIST = 20_000;
const MAX_EDITS = 40_000;
/** A shorter piece of a file's diff would show little more than its header. */
const MIN_EXCERPT = 800;

interface FileDiff {
  /** From the repository's root. */
  path: string;
  text: string;
  change: 'new' | 'deleted' | 'edited';
}

function filesOf(diff: string): FileDiff[] {
  return diff.split(/(?<=\n)(?=diff --git )/).map((text) => {
    const [header = '', mode = ''] = text.split('\n', 2);
    // With no renames, the header names the same path twice: `diff --git a/src/x.js b/src/x.js`.
    const paths = header.slice('diff --git '.length);
    const path = paths.slice(0, (paths.length - 1) / 2).replace(/^("?)a\//, '$1');
    return {
      path,
      text,
      change: mode.startsWith('new file') ? 'new' : mode.startsWith('deleted file') ? 'deleted' : 'edited',
    };
  });
}

/** The part of a diff that is about the files that `keep` picks, by their paths from the repository's root. */
export const diffOfFiles = (diff: string, keep: (path: string) => boolean): string =>
  filesOf(diff)
    .flatMap(({ path, text }) => (keep(path) ? text : []))
    .join('');

/**
 * A diff that fits in a prompt. Of a large one, changes to existing files come first, since the checkout does not show
 * what they replaced. `list` then names every file, and says which ones to read.
 */
export function fitDiff(diff: string): { shown: string; list?: string } {
  if (diff.length <= MAX_DIFF) return { shown: diff };
  const files = filesOf(diff);
  const edits = files.filter(({ change }) => change !== 'new');
  const added = files.filter(({ change }) => change === 'new');
  const length = Math.max(MIN_EXCERPT, maxLengthToFit(edits, MAX_EDITS));
  const pieces = firstThatFit(
    [...edits.map(({ text }) => excerpt(text, length)), ...added.map(({ text }) => text)],
    MAX_DIFF - MAX_LIST,
  );
  const whole = new Set(pieces);
  const rows = [...edits, ...added].map(
    ({ path, text, change }) => `${whole.has(text) ? 'shown' : 'READ '} ${change.padEnd(7)} ${path}`,
  );
  const listed = firstThatFit(rows, MAX_LIST);
  const rest = [...edits, ...added].slice(listed.length);
  return {
    shown: pieces.join(''),
    list: [
      ...listed,
      ...firstThatFit(folderRows(rest), MAX_LIST / 4),
      ...(rest.length > 0 ? [`That is ${files.length} files in all. The spec's \`files\` names each.`] : []),
    ].join('\n'),
  };
}

function folderRows(files: FileDiff[]): string[] {
  const counts = new Map<string, number>();
  for (const { path } of files) {
    const folder = path.slice(0, path.lastIndexOf('/') + 1) || './';
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts].map(([folder, count]) => `READ  ${count} more in ${folder}`);
}
