// The part of a pull request that is not folded.
import { maxLengthToFit } from '../../guidance/excerpt';
import { codeList } from '../../guidance/quote';
import type { AcceptanceItem } from '../../model/acceptance';
import type { Block } from '../../model/markdown';
import { splitWords } from '../../system/text';
import { caveatsIn, type AgentNote } from './agent-notes';
import type { ChangedFile } from './changed-files';
import { bullets, inline, shortenToWord, withinLimit } from './markdown';

/** With the title and the last line, that makes 250. A caveat is never what gives way. */
const WORDS = 225;
/** Of an item, in characters. The first that fits is used, or else the last. */
const ITEM_LENGTHS = [Infinity, 300, 220, 170, 140];
/** In characters. Only the forge's own limit bounds the caveats. */
const LENGTH = { summary: 320, caveats: 32_000, items: 10_000 };
const MOST_NAMED_FILES = 6;

interface Opening {
  design: readonly Block[];
  files: readonly ChangedFile[];
  /** Lists of caveats, the weightiest first. */
  caveats: readonly string[][];
  notes: readonly AgentNote[];
  items: readonly AcceptanceItem[];
}

const countWords = (parts: string[]): number => splitWords(parts.join(' ')).filter((word) => /\w/.test(word)).length;

/** Its paragraphs. The agents' notes stand whole where there is room, since no pattern knows every wording of a caveat. */
export function openingOf(opening: Opening): string[] {
  // A caveat that a later turn repeats stands once.
  const said = (textsOf: (note: AgentNote) => string[]): string[] => [
    ...new Map(
      opening.notes.flatMap((note) => textsOf(note).map((text) => [text, `${note.title}: ${text}`] as const)),
    ).values(),
  ];
  const unmarked = ({ text }: AgentNote): string[] => (caveatsIn(text).areMarked ? caveatsIn(text).texts : [text]);
  const whole = paragraphs(opening, said(unmarked), Infinity, false);
  if (countWords(whole) <= WORDS) return whole;

  const doubts = said(({ text }) => caveatsIn(text).texts);
  const tries = ITEM_LENGTHS.map((length) => paragraphs(opening, doubts, length));
  return tries.find((parts) => countWords(parts) <= WORDS) ?? tries.at(-1) ?? [];
}

function paragraphs(
  { design, files, caveats, items }: Opening,
  said: string[],
  itemLength: number,
  isShort = true,
): string[] {
  const lists = [...caveats, said].map(bullets);
  const length = maxLengthToFit(
    lists.map((lines) => lines.join('\n')),
    LENGTH.caveats,
  );
  const limits = lists.flatMap((lines) => withinLimit(lines, length + 1, "The run's record has"));
  const itemLines = items.map((item) => describeItem(item, itemLength));
  return [
    summaryOf(design, isShort),
    sizeOf(files),
    '## Open limits',
    limits.join('\n') || 'None were stated or found.',
    ...(items.length > 0 ? ['## Acceptance', withinLimit(itemLines, LENGTH.items, 'The spec has').join('\n')] : []),
  ].filter(Boolean);
}

/** The first sentences of the spec's Design. */
function summaryOf([first]: readonly Block[], isShort: boolean): string {
  const sentences = (first?.raw ?? '').replace(/\s+/g, ' ').split(/(?<=[.!?]) /);
  let used = 0;
  const kept = sentences.filter(
    ({ length }, index) => (used += length + 1) <= LENGTH.summary / (isShort ? 2 : 1) || index === 0,
  );
  return inline(shortenToWord(kept.join(' '), LENGTH.summary));
}

function sizeOf(all: readonly ChangedFile[]): string {
  const files = all.filter(({ isProof }) => !isProof);
  const sum = (key: 'added' | 'removed'): number => files.reduce((total, file) => total + file[key], 0);
  const groups = [...new Set(files.map(({ how }) => how))].map((how) => {
    const paths = files.flatMap((file) => (file.how === how ? file.path : []));
    return `${how}: ${paths.length <= MOST_NAMED_FILES ? codeList(paths) : `${paths.length} files`}`;
  });
  const size = `**${files.length} ${files.length === 1 ? 'file' : 'files'}, +${sum('added')} −${sum('removed')}.**`;
  return `${size} ${groups.map((group) => `${inline(group.charAt(0).toUpperCase() + group.slice(1))}.`).join(' ')}`;
}

function describeItem({ number, text, kind }: AcceptanceItem, length: number): string {
  if (kind === 'manual')
    return `- [ ] **${number}.** ${inline(text)} Nothing has checked this: try it before you merge.`;
  return `- [x] **${number}.** ${inline(shortenToWord(text, length))}`;
}
