import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { ARROWS, countAlone, countBefore, type Count } from './count';
import { mentionsInCode } from './in-code';
import { mentionsInProse, type Mention } from './in-prose';
import { mentionsInRow } from './in-row';

/** A search command and the count that it is said to give. The command need not be a supported one. */
export interface Receipt {
  /** As a shell would get it: a table row's escapes are undone. */
  command: string;
  count: number;
  /** From the command to its count, or the reverse. */
  span: Span;
  commandSpan: Span;
  countSpan: Span;
}

const known = new WeakMap<Block, Mention[]>();

/** A count that stands by itself under its command: in a sub-item, or in the paragraph after a code block. */
function countBelow({ next, depth }: Block): Count | undefined {
  if (!next || next.kind === 'heading' || next.kind === 'row' || next.raw.includes('`')) return undefined;
  if (next.depth < depth || (next.item && next.depth === depth)) return undefined;
  const isCount = ARROWS.test(next.raw.slice(0, 5)) || /\b(?:hits?|match(?:es)?|results?|output)\b/i.test(next.raw);
  return isCount ? countAlone(next.raw, next.span.start) : undefined;
}

function mentionsIn(block: Block): Mention[] {
  let mentions = known.get(block);
  if (mentions) return mentions;
  // Spaces stand in for the marks of a quotation, so that offsets hold.
  const unquote = (raw: string): string =>
    block.quoted ? raw.replace(/(?<=\n)[ \t>]+/g, (marks) => ' '.repeat(marks.length)) : raw;
  const text = unquote(block.raw);
  const inCode = block.code.flatMap(({ raw, span }) => mentionsInCode(unquote(raw), span.start));
  mentions =
    block.kind === 'row'
      ? mentionsInRow(text, block.span.start, block.header ?? '')
      : mentionsInProse(text, block.span.start);
  if (inCode.length === 1 && inCode[0] && mentions.length === 0)
    inCode[0].count ??= countBefore(text, block.span.start);
  known.set(block, (mentions = [...mentions, ...inCode]));
  const [only] = mentions;
  if (only && mentions.length === 1 && (inCode.length > 0 || block.span.end - only.span.end <= 3))
    only.count ??= countBelow(block);
  return mentions;
}

/** A command that is only mentioned is no receipt, nor is one whose count is vague. */
export function receiptsIn(block: Block): Receipt[] {
  return mentionsIn(block).flatMap(({ command, span, count }) => {
    if (count?.value === undefined) return [];
    const whole = { start: Math.min(span.start, count.span.start), end: Math.max(span.end, count.span.end) };
    return [{ command, count: count.value, span: whole, commandSpan: span, countSpan: count.span }];
  });
}

/** Where a search has a count that is not one exact number. */
export function vagueCountsIn(block: Block): Span[] {
  return mentionsIn(block).flatMap(({ count }) => (count && count.value === undefined ? [count.span] : []));
}
