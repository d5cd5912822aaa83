import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Page } from '../rule';
import { deniesAnything, judge, type Mood } from './judge';
import { isUnderAcceptance, isUnderDesign, subjectOf } from './sections';
import { sentencesOf, type Word } from './words';

/** A statement that something in the existing code is absent, never happens or is the only one. */
export interface Claim {
  block: Block;
  /** The clause that says so. */
  span: Span;
  sentence: Span;
}

const CARRIES_ON = /^(?:it|its|they|this|that)$/;

const wordsOf = (sentence: Word[]): string => sentence.map(({ text }) => text).join(' ');

/** The mood that a lead-in, such as "The new class must:" or "**Options**", gives to the list under it. */
function moodAfter({ raw }: Block, setting: Mood): Mood | undefined {
  if (!/:[*_]*$|^\*\*[^*]+\*\*$/.test(raw) && raw.length > 20) return undefined;
  const last = sentencesOf(raw).at(-1) ?? [];
  const subject = last.length <= 6 ? subjectOf(wordsOf(last)) : undefined;
  if (subject) return subject === 'plans' ? 'intent' : 'fact';
  if (/\boptions\b/i.test(raw.slice(-80))) return 'intent';
  return last.length > 2 || /^(?:never|do|avoid|verify|ensure)$/.test(last[0]?.text ?? '')
    ? judge(last, { mood: setting, conduct: false }).mood
    : undefined;
}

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
    const verdict = judge(sentence, { mood: carriesOn ? mood : setting, conduct: page.kind === 'agent' });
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
  const escalation = page.blocks.some(({ raw }) => /^[*_#\s]{0,8}ESCALATE\b/m.test(raw));
  const titled = page.blocks[0]?.raw.startsWith('# ') ?? false;
  /** By depth: the mood that the last block there passes to the items under it. */
  let leads: (Mood | undefined)[] = [];
  return page.blocks.flatMap((block) => {
    if (block.kind === 'heading') leads = [];
    if (block.kind === 'heading' || block.quoted || isUnderDesign(block) || isUnderAcceptance(block)) return [];
    const subject = block.headings
      .slice(titled ? 1 : 0)
      .map(subjectOf)
      .findLast(Boolean);
    // An escalation's list is its options, unless it is introduced as something else.
    const planned = subject ? subject === 'plans' : escalation && block.kind === 'item';
    const inherited = block.raw.startsWith('[ ]') || isTask(page.text, block) ? 'intent' : leads[block.depth - 1];
    const setting = inherited ?? (planned ? 'intent' : 'fact');
    leads = [...leads.slice(0, block.depth)];
    leads[block.depth] = moodAfter(block, setting) ?? inherited;
    return claimsInBlock(block, setting, page);
  });
}

const isTask = (text: string, { span }: Block): boolean =>
  /\[ \]\s+$/.test(text.slice(Math.max(0, span.start - 8), span.start));
