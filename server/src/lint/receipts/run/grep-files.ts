import { scan } from '../../../repo/scan';
import { isUtf16, splitLines, type TextFile } from '../../../system/text-file';
import { runWithTimeLimit } from '../../../system/time-limit';
import type { Grep } from '../command/stage';
import { ignoreFilesOf } from '../files/rg-filter';
import { selectFiles, type Selection } from '../files/select';
import { matcherOf, type Matcher } from '../pattern/matcher';
import { Void } from '../void';
import { grepLines, type Input } from './grep-lines';
import type { Output } from './output';
import { isOwnPage, refuseLarge, STEP_LIMIT, type Setting } from './setting';

/** How far git looks for a NUL byte before it takes a file for text. */
const GIT_PROBE = 8000;

type View = Pick<Input, 'lines' | 'indexes' | 'binary'>;

/** Most lines cannot match, and are not decoded unless the search prints them too. */
function linesToTest(grep: Grep, { prefilter }: Matcher, file: TextFile): View {
  if (!prefilter || grep.invert) return { lines: file.lines };
  const excerpt = file.linesWith(prefilter);
  const hasContext = (grep.before ?? grep.after ?? grep.around) !== undefined;
  return hasContext && excerpt.lines.length > 0 ? { lines: file.lines } : excerpt;
}

const SKIPPED: View = { lines: [] };

/** A file as this tool reads it. Undefined when it does not even count the file. */
function view(grep: Grep, matcher: Matcher, raw: TextFile, named?: boolean): View | undefined {
  const file = grep.tool === 'rg' ? raw.withoutMark() : raw;
  if (file.nul < 0 || grep.binary === 'text' || (grep.tool === 'git grep' && file.nul >= GIT_PROBE))
    return linesToTest(grep, matcher, file);
  if (grep.binary === 'skip') return SKIPPED;
  if (grep.tool === 'rg' && !named && !grep.binary) return undefined;
  const { lines } = linesToTest(grep, matcher, file);
  if (grep.tool !== 'grep') return { lines, binary: 'notice' };
  // To GNU grep, a NUL ends a line.
  return {
    lines: lines.flatMap((line) => (line.includes('\0') ? splitLines(`${line.replaceAll('\0', '\n')}\n`) : line)),
    binary: grep.binary ?? 'silent',
  };
}

function noFiles({ tool, filters }: Grep): Void {
  const written = filters.map(({ kind, value }) => `--${kind}=${value}`).join(' ');
  if (written === '')
    return new Void(
      `It has no file to read there, this page aside${tool === 'rg' ? ': rg skips hidden and ignored files' : ''}. Name a folder with code.`,
    );
  const hint = tool === 'grep' && /[{/]/.test(written) ? ' It takes one file name, with no braces or folders.' : '';
  return new Void(`No file there is left by ${written}.${hint} Correct it, or leave it out.`);
}

async function select(grep: Grep, setting: Setting): Promise<Selection> {
  const trees = grep.tool === 'rg' ? [...setting.roots.values()].map(({ tree }) => tree) : [];
  const ignoreFiles = new Map(await Promise.all(trees.map(async (tree) => [tree, await ignoreFilesOf(tree)] as const)));
  const selection = runWithTimeLimit(STEP_LIMIT, () => selectFiles(grep, setting.roots, ignoreFiles));
  if (grep.prints === 'all-files') return selection;
  const files = selection.files.filter((file) => !isOwnPage(file, setting));
  if (files.length === 0) throw noFiles(grep);
  files.forEach(refuseLarge);
  return { ...selection, files };
}

export async function grepFiles(grep: Grep, setting: Setting, output: Output): Promise<void> {
  const matcher = matcherOf(grep);
  const { files, showsNames: showsName, unseen } = await select(grep, setting);
  output.labels = files.map(({ label }) => label);
  if (unseen) output.doubt = `The link ${unseen} leads outside the project, and is not searched. Do not follow links.`;
  if (grep.prints === 'all-files') return output.labels.forEach((label) => output.print(label));

  const sizeOf = ({ folders, path, tree }: (typeof files)[number]): number => {
    const entry = folders.entries.get(path);
    return tree.entries && entry?.kind === 'file' ? entry.size : 1;
  };
  if (files.every((file) => sizeOf(file) === 0))
    output.doubt = 'Every file that it reads is empty. Name the files with the code.';

  let passedOver = 0;
  for (const tree of new Set(files.map((file) => file.tree))) {
    const unread = new Map<string, typeof files>();
    for (const file of files)
      if (file.tree === tree) unread.set(file.path, unread.get(file.path)?.concat(file) ?? [file]);
    await scan(tree, {
      paths: unread,
      // A file that the command names is always read, to learn whether the tool can read it.
      words: grep.invert || grep.prints === 'other-files' || files.length === 1 ? [[]] : matcher.words,
      signal: setting.signal,
      patience: setting.patience,
      visit(path, file) {
        if (!file) throw new Void(`${path} cannot be read. Check that it is there and readable.`);
        output.marked ||= file.marked;
        for (const { label, named } of unread.get(path) ?? []) {
          const seen = view(grep, matcher, file, named);
          if (seen) grepLines(grep, matcher, { label, showsName, ...seen }, output);
          if (!seen || seen === SKIPPED) passedOver++;
          if (
            grep.tool !== 'rg' &&
            isUtf16(file.bytes) &&
            !grep.invert &&
            file.withoutMark().lines.some((line) => matcher.test(line))
          )
            output.doubt = `${label} has a match, but is in UTF-16, which ${grep.tool} cannot read. Use rg.`;
        }
        unread.delete(path);
      },
    });
    // Only a count says anything of a file with no match.
    if (grep.prints === 'lines' || grep.prints === 'files') continue;
    for (const same of unread.values())
      for (const { label } of same) grepLines(grep, matcher, { label, lines: [], showsName }, output);
  }
  if (passedOver === files.length) output.doubt = 'Every file that it reads is binary, and is passed over. Add -a.';
}
