import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Page } from '../rule';
import { sentencesOf, type Word } from './words';

const LONGEST_QUOTATION = 160;

/** With its emphasis, quotation marks and link targets, and without its full stop. */
export function spanOfSentence(words: Word[], { raw, span }: Block): Span {
  const last = words.findLast(({ text }) => !/^[.!]/.test(text));
  const [start, end] = [words[0]?.start ?? 0, last?.end ?? 0];
  const opening = /[*_[]*$/.exec(raw.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  const closing = /^(?:[*_"”’]|\]\([^)]*\))*/.exec(raw.slice(end, end + 500))?.[0] ?? '';
  return { start: span.start + start - opening.length, end: span.start + end + closing.length };
}

/** The claim's sentence on one line, in quotation marks. Of a long one, the part around the span. */
export function quoteClaim({ sentence, span }: { sentence: Span; span: Span }, { text }: Page): string {
  const start = Math.max(
    sentence.start,
    Math.min(span.start - LONGEST_QUOTATION / 2, sentence.end - LONGEST_QUOTATION),
  );
  const end = Math.min(sentence.end, Math.max(span.end, start + LONGEST_QUOTATION));
  const words = text.slice(start, end).replace(/\s+/g, ' ').trim();
  return `"${start > sentence.start ? '…' : ''}${words}${end < sentence.end ? '…' : ''}"`;
}

const sentencesByBlock = new WeakMap<Block, Span[]>();

/** The sentence around a span, as `quoteClaim` gives it. Undefined outside prose. */
export function quoteSentenceAt(span: Span, page: Page): string | undefined {
  const isAround = ({ start, end }: Span): boolean => start <= span.start && span.start < end;
  const block = page.blocks.find((one) => isAround(one.span));
  if (!block) return undefined;
  const sentences = sentencesByBlock.get(block) ?? sentencesOf(block.raw).map((words) => spanOfSentence(words, block));
  sentencesByBlock.set(block, sentences);
  const sentence = sentences.find(isAround);
  return sentence && quoteClaim({ sentence, span }, page);
}
