import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Page } from '../rule';
import { blockMoods } from './block-moods';
import { deniesAnything, readSentence, type DenyingClause, type Mood } from './sentence';
import { sentencesOf, type Word } from './words';

/** A statement that something in the existing code is absent, never happens or is the only one. */
export interface Claim extends DenyingClause {
  block: Block;
  /** The clause that says so. */
  span: Span;
  sentence: Span;
  /** The sentence's words. Their offsets, and those of `clauses`, are in the block. */
  words: Word[];
}

/** "The class will cache. It never writes." The second sentence is part of the plan. */
const CONTINUES_SENTENCE = /^(?:it|its|they|this|that)$/;
const LONGEST_QUOTATION = 160;

/** With its emphasis, quotation marks and link targets, and without its full stop. */
function spanOfSentence(words: Word[], { raw, span }: Block): Span {
  const last = words.findLast(({ text }) => !/^[.!]/.test(text));
  const [start, end] = [words[0]?.start ?? 0, last?.end ?? 0];
  const opening = /[*_[]*$/.exec(raw.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  const closing = /^(?:[*_"”’]|\]\([^)]*\))*/.exec(raw.slice(end, end + 500))?.[0] ?? '';
  return { start: span.start + start - opening.length, end: span.start + end + closing.length };
}

function claimsInBlock(block: Block, blockMood: Mood, page: Page): Claim[] {
  const claims: Claim[] = [];
  let mood = blockMood;
  const sentences = sentencesOf(block.raw);
  for (const words of sentences.some(deniesAnything) ? sentences : []) {
    const continues = mood === 'intent' && CONTINUES_SENTENCE.test(words[0]?.text ?? '');
    const read = readSentence(words, { mood: continues ? mood : blockMood, isAgentFile: page.kind === 'agent' });
    mood = read.mood;
    for (const claim of read.claims) {
      const span = { start: block.span.start + claim.clause.start, end: block.span.start + claim.clause.end };
      claims.push({ ...claim, block, span, sentence: spanOfSentence(words, block), words });
    }
  }
  return claims;
}

const claimsByPage = new WeakMap<Page, Claim[]>();

export function claimsIn(page: Page): Claim[] {
  const claims =
    claimsByPage.get(page) ?? blockMoods(page).flatMap(([block, mood]) => claimsInBlock(block, mood, page));
  claimsByPage.set(page, claims);
  return claims;
}

/** The claim's sentence on one line, in quotation marks. Of a long one, the part that starts at the claim. */
export function quoteClaim({ sentence, span }: Claim, { text }: Page): string {
  const start = sentence.end - sentence.start > LONGEST_QUOTATION ? span.start : sentence.start;
  const end = Math.min(sentence.end, start + LONGEST_QUOTATION);
  const words = text.slice(start, end).replace(/\s+/g, ' ');
  return `“${start > sentence.start ? '…' : ''}${words}${end < sentence.end ? '…' : ''}”`;
}
