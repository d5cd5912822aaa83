import type { Span } from '../../model/span';

/** What may stand between quoted code and its citation: marks, a word for what it is, and a preposition. */
const BETWEEN =
  /^[\s*_]*(?:(?:filter|action|hook|method|function|call|class|constant|option)\s+)?[(,:—–@-]?\s*(?:(?:(?:is\s+)?(?:defined|declared|fired|applied|called|registered|used|read|set)\s+|(?:is|lives|sits|fires|appears|occurs)\s+)?(?<preposition>at|in|on)\s+|see\s+)?[(*_]*(?:\[|\[[^\]]*\]\()?$/i;
const ABSENT =
  /(?:\b(?:no|not|never|nothing|none|neither|nor|without|lacks?|missing|instead of)|n['’]t)\b(?:(?! but | and [a-z]+s )[^.;:,])*$/i;
const PLANNED = /\b(?:add|adds|adding|insert|inserts|append|put|place|register|new|will|would|gains?)\b[^.;]*$/i;
const NOT_CODE =
  /^(?:grep|rg|git|find|sed) |^[\w.-]+\/[\w./-]+\.\w+$|^[^\s(]*(?:\.(?:php|[jt]sx?|py|md|json|ya?ml|s?css|txt)|\/|[:#]L?\d[\d,–L-]*)$/;

/** The code that a citation at `start` vouches for. Code that is said to be absent, or still to be written, is none. */
export function quoteBefore(raw: string, code: Span | undefined, start: number): string | undefined {
  if (!code || start - code.end > 80 || code.end - code.start > 2000) return undefined;
  const quote = raw
    .slice(code.start, code.end)
    .replace(/^`+|`+$/g, '')
    .replaceAll('\\|', '|')
    .trim();
  if (!/\w/.test(quote) || NOT_CODE.test(quote)) return undefined;
  const between = raw.slice(code.end, start).replace(/\s+/g, ' ');
  const lead = raw.slice(Math.max(0, code.start - 60), code.start);
  if (between.trim() === '|') return /\|\s*$/.test(lead) ? quote : undefined;
  const link = BETWEEN.exec(between);
  if (!link || ABSENT.test(lead) || (link.groups?.preposition && PLANNED.test(lead))) return undefined;
  return quote;
}
