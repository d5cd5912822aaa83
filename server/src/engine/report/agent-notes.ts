import { readFile } from 'node:fs/promises';
import { maxLengthToFit } from '../../guidance/excerpt';
import type { RunRole } from '../../workflows/names';
import { asideOf } from '../answers/aside';
import type { Run } from '../run';
import { inRecord } from '../../record/files';
import { shorten } from './markdown';

export interface AgentNote {
  title: string;
  text: string;
}

const AUTHORS: Record<RunRole, string> = {
  scope: 'The scoper',
  implement: 'The implementer',
  verify: 'The verifier',
  document: 'The documenter',
  review: 'The reviewer',
};

/** A line that may hold a caveat: "I couldn't run the tests", "the paged view is untested". */
const MAY_BE_CAVEAT =
  /\b(?:not?|never|none|cannot|only|but|however|without|unable|un\w+ed|skip\w*|assum\w+|caveats?|limit\w*|note|left|instead|stub\w*|mock\w*|manual\w*|should|may|might|yet|except|missing|lacks?|ignor\w+|guess\w*|skimm\w+|wrong\w*|broken|flaky|risk\w*|todo|hard-?coded|beware|warning)\b|n['’]t\b/i;

/**
 * The agents' remarks on the current work, in about `total` characters. No pattern knows every wording of a
 * caveat, so their words are passed on whole. A later turn often speaks only of what it mended, so earlier ones count too.
 */
export async function agentNotes(
  { state, record, pinned }: Pick<Run, 'state' | 'record' | 'pinned'>,
  total: number,
): Promise<AgentNote[]> {
  const turns = state.turns.filter(({ answer }) => ['work', 'unbuilt', 'review'].includes(answer.kind));
  const notes: AgentNote[] = [...(pinned.notes ?? [])];
  for (const turn of turns) {
    const own = turns.filter(({ role }) => role === turn.role);
    // A spec, a page and a review are each replaced whole by the next.
    const buildsOnEarlier = turn.role === 'implement' || turn.role === 'verify';
    if (!buildsOnEarlier && turn !== own.at(-1)) continue;
    const text = asideOf(turn.role, await readFile(inRecord(record, turn.file), 'utf8'));
    const which = buildsOnEarlier && own.length > 1 ? `, in turn ${own.indexOf(turn) + 1} of ${own.length}` : '';
    if (text !== '' && !notes.some((note) => note.text === text))
      notes.push({ title: AUTHORS[turn.role] + which, text });
  }
  const length = maxLengthToFit(notes, total);
  return notes.map(({ title, text }) => ({ title, text: cutNote(text, length) }));
}

/** A revision rewrites the pull request, and must not drop what was said of the work that it builds on. */
export async function notesToCarryOver(earlier: Pick<Run, 'state' | 'record' | 'pinned'>): Promise<AgentNote[]> {
  const suffix = ', before this revision';
  const notes = await agentNotes(earlier, 9000);
  return notes.map(({ title, text }) => ({ title: title.endsWith(suffix) ? title : title + suffix, text }));
}

/** `CAVEAT: the paged view is untested`, with the lines that continue it. */
const MARKED_CAVEAT = /^[ \t>*_`-]*caveats?[*_`]* ?:[*_`]*(.*(?:\n(?![ \t>*_`-]*caveats?\b).+)*)/gim;

/** The caveats that an agent marked as such, or else each of its sentences that may be one. */
export function caveatsIn(note: string): { texts: string[]; areMarked: boolean } {
  const marked = [...note.matchAll(MARKED_CAVEAT)].map(([, text = '']) => text.trim()).filter(Boolean);
  if (marked.length > 0) return { texts: marked.filter((text) => !/^none\W*$/i.test(text)), areMarked: true };
  const sentences = note.split(/\n|(?<=[.!?]) /).map((sentence) => sentence.replace(/^\s*[-*+] /, '').trim());
  const doubts = [...new Set(sentences.filter((sentence) => MAY_BE_CAVEAT.test(sentence)))];
  return { texts: doubts.length > 0 ? [doubts.join(' ')] : [], areMarked: false };
}

/** Keeps the sentences that may be caveats first, and then the last ones. */
function cutNote(text: string, length: number): string {
  if (text.length <= length) return text;
  const sentences = text.split(/(?<=\n|[.!?] )/).map((sentence) => shorten(sentence, 600));
  const lastFirst = [...sentences.entries()].reverse();
  const ranked = [true, false].flatMap((wanted) =>
    lastFirst.filter(([, sentence]) => MAY_BE_CAVEAT.test(sentence) === wanted),
  );
  let used = 0;
  const kept = new Set(ranked.filter(([, sentence]) => (used += sentence.length) <= length).map(([index]) => index));
  return `${sentences
    .filter((_, index) => kept.has(index))
    .join('')
    .trimEnd()}\n(Shortened. The run's record has the whole answer.)`;
}
