import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Page } from '../rule';
import { blockMoods } from './block-moods';
import { spanOfSentence } from './quote';
import { mayHoldClaim, readSentence, type DenyingClause, type Mood } from './sentence';
import { VERDICT } from './vocabulary';
import { sentencesOf, type Word } from './words';

/** A statement that something in the existing code is absent, never happens or is the only one. */
export interface Claim extends DenyingClause {
  page: Page;
  block: Block;
  /** The clause that says so. */
  span: Span;
  sentence: Span;
  /** The sentence's words. Their offsets, and those of `clauses`, are in the block. */
  words: Word[];
}

/** "The class will cache. It never writes." The second sentence is part of the plan. */
const CONTINUES_SENTENCE = /^(?:it|its|they|this|that)$/;

/** Reads "| `label` | Unused |" as "`label`: Unused". The length stays, so that offsets carry over. */
const withLabel = (row: string): string =>
  row.replace(/(?<=^\|? ?`[^`]+` )\|(?= (.*))/, (bar, rest: string) => (VERDICT.test(rest) ? ':' : bar));

export function claimsInBlock(block: Block, moodOfBlock: () => Mood, page: Page): Claim[] {
  const claims: Claim[] = [];
  const isAgentFile = page.kind === 'agent';
  const sentences = sentencesOf(block.kind === 'row' ? withLabel(block.raw) : block.raw);
  if (!sentences.some((words) => mayHoldClaim(words, isAgentFile))) return [];
  const blockMood = moodOfBlock();
  let mood = blockMood;
  for (const words of sentences) {
    const continues = mood === 'intent' && CONTINUES_SENTENCE.test(words[0]?.text ?? '');
    const read = readSentence(words, { mood: continues ? mood : blockMood, isAgentFile });
    mood = read.mood;
    for (const claim of read.claims) {
      const span = { start: block.span.start + claim.clause.start, end: block.span.start + claim.clause.end };
      claims.push({ ...claim, page, block, span, sentence: spanOfSentence(words, block), words });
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
