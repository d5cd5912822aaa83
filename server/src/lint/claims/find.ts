import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Page } from '../rule';
import { deniesAnything, readSentence, type Mood } from './sentence';
import { blockMoods } from './block-moods';
import { sentencesOf } from './words';

/** A statement that something in the existing code is absent, never happens or is the only one. */
export interface Claim {
  block: Block;
  /** The clause that says so. */
  span: Span;
  sentence: Span;
}

const CARRIES_ON = /^(?:it|its|they|this|that)$/;

function claimsInBlock(block: Block, setting: Mood, page: Page): Claim[] {
  const claims: Claim[] = [];
  const place = (start: number, end: number): Span => ({
    start: block.span.start + start,
    end: block.span.start + end,
  });
  let mood = setting;
  const sentences = sentencesOf(block.raw);
  for (const sentence of sentences.some(deniesAnything) ? sentences : []) {
    const carriesOn = mood === 'intent' && CARRIES_ON.test(sentence[0]?.text ?? '');
    const verdict = readSentence(sentence, { mood: carriesOn ? mood : setting, conduct: page.kind === 'agent' });
    mood = verdict.mood;
    if (!verdict.claim) continue;
    const last = sentence.findLast(({ text }) => !/^[.!]/.test(text));
    // Emphasis, quotation marks and a link's target belong to the sentence, though they are no words.
    const [start, end] = [sentence[0]?.start ?? 0, last?.end ?? 0];
    const opening = /[*_[]*$/.exec(block.raw.slice(Math.max(0, start - 4), start))?.[0] ?? '';
    const closing = /^(?:[*_"”’]|\]\([^)]*\))*/.exec(block.raw.slice(end, end + 500))?.[0] ?? '';
    claims.push({
      block,
      span: place(verdict.claim.start, verdict.claim.end),
      sentence: place(start - opening.length, end + closing.length),
    });
  }
  return claims;
}

export function claimsIn(page: Page): Claim[] {
  return blockMoods(page).flatMap(([block, mood]) => claimsInBlock(block, mood, page));
}
