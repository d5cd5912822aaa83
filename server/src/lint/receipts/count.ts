import type { Span } from '../../model/span';

/** A count as it was written. `value` is absent when it is vague, such as "about 3" or "3-5". */
export interface Count {
  value?: number;
  span: Span;
}

const WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen twenty'
).split(' ');
const OTHER_WORDS: Record<string, number> = { single: 1, once: 1, twice: 2 };

const any = String.raw;
const MARKUP = '[*_`]{0,3}';
const UNIT = any`(?:(?:total|matching|other|such) )?(?:hits?|match(?:es)?|results?|occurr?ences?|lines?|files?|times|rows?|instances?|references?|usages?|uses|calls?|callers?|entries|entry)\b`;
/** What was looked for, as in "no hooks" and "no REST routes". A command's own parts are not that. */
const THINGS = any`(?!(?:more|fewer|longer|one|need)\b)(?:[\w-]{1,30} ){0,2}?(?!(?:is|was|has|does|as|its|this|thus|flags|options|arguments|quotes)\b)(?:[\w-]{1,40}s(?<!ss|us)|menus|children|people|data|criteria)\b`;
const NOTHING = any`(?:does not|doesn['’]t|did not) (?:match|find|return) anything|no output|nothing|none|empty|not found|∅`;
const DIGITS = any`\d{1,3}(?:[, \u202f]\d{3}){1,3}(?!\d)|\d{1,12}`;
const NUMBER = any`(?<number>${NOTHING}|${DIGITS}|${WORDS.join('|')}|single|once|twice|no(?=${MARKUP} {1,3}(?:${UNIT}|${THINGS})))(?![\p{L}\d])`;
const ARROW = any`-{1,2}>|={1,2}>|&rarr;|[→⇒⟶⟹➜➔➝➞➡↦⇨]\ufe0f?`;
const VERB = any`gives?|gave|giving|return(?:s|ed|ing)?|finds?|found|show(?:s|ed)?|yield(?:s|ed)?|print(?:s|ed)?|outputs?|report(?:s|ed)?|match(?:es|ed)?|produce[sd]?|lists?|count(?:s|ed)?|has|had|got|gets|is|was|(?:comes?|came) (?:back|up)|turn(?:s|ed)? up|results? in|results?|hits?|total`;
const FILLER = any`only|exactly|just|with|which|that|it|and|also|still|now|both|each|all|an?|of|the`;
const HEDGE = any`[~≈<>≥≤]=?|about|around|roughly|approx(?:imately|\.)?|nearly|almost|over|under|up to|at (?:least|most)|(?:no )?(?:more|fewer|less) than|not`;
const LEAD = any`(?<lead>(?:${ARROW}|[\s*_\x60"“:=,(\[#—–✓✅]|-(?!\d)|<br ?/?>|exit(?:s| code| status)? [01]\b|(?:${VERB}|${FILLER})\b){0,24})`;
const COUNT = any`(?<hedge>(?:${HEDGE})[ *_]{0,3})?${NUMBER}`;

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `diu${flags}`);
const LEADING = pattern(`^${LEAD}${COUNT}`);
const WITH_UNIT = pattern(
  any`(?<![\p{L}\d.,:/-])${COUNT}(?=${MARKUP} {1,3}(?:hits?|match(?:es|ing)?|results?|occurr?ences?)\b)`,
  'g',
);
const AFTER_VERB = pattern(any`(?:${ARROW}|\b(?:gives|returns|finds|yields|prints))[\s*_\x60]{1,4}${COUNT}`);
const HAS_UNIT = pattern(any`^${MARKUP}\s{0,3}${UNIT}`);
const HAS_THINGS = pattern(any`^${MARKUP} {1,3}${THINGS}`);
const ENDS = pattern(
  any`^[*_\x60"”]{0,3}(?:\s*$|\s{0,3}[.,;:!()\[\]|—–✓✅<]|\s{1,3}(?:-|(?:in|at|on|for|across|as|so|and|but|too|here|there|today|either|outside)\b))`,
);
const RANGE = pattern(
  any`^(?:[+%?]|[.,:/]\d|[-–]\w|ish\b|${MARKUP}(?: ${UNIT})? (?:or|to|out of) (?:\d|so\b|more\b|fewer\b|less\b|${WORDS.join('\\b|')}\b)| (?:and|[-–/]) \d{1,12}(?: ${UNIT})?(?:[.,;]|$| respectively)| (?:hundred|thousand|dozen))`,
);
const VAGUE = pattern(
  any`^${LEAD}(?<number>(?:several|many|some|few|multiple|numerous|lots|dozens|couple|-\d+|[nx?])(?: of)? ${UNIT})`,
);
const PART = /^[*_`]{0,3} (?:relevant|real|useful|related|else|of (?:note|interest|them))\b/i;
const SIGNAL = pattern(any`${ARROW}|[=:(\[#—–-]|\b(?:${VERB})\b`);
const EXPECTED = /\b(?:should|will|would|must|shall|expect\w*|if|unless|until|whether|ensure|make sure)\b/i;
const BEFORE = pattern(
  any`^${MARKUP} {1,3}\w+${MARKUP}(?:[\s:(,—–-]|\b(?:for|from|with|by|via|using|per|running|found|returned)\b){1,8}$`,
);

/** No count is written this far from its command, and the limit keeps every pattern here quick. */
const REACH = 240;

export const ARROWS = new RegExp(ARROW, 'u');

function toCount(match: RegExpExecArray | RegExpMatchArray, text: string, offset: number): Count {
  const [start, end] = match.indices?.groups?.number ?? [0, 0];
  const word = text.slice(start, end).toLowerCase();
  const span = { start: offset + start, end: offset + end };
  if (match.groups?.hedge || RANGE.test(text.slice(end))) return { span };
  if (/^\d/.test(word)) return { span, value: Number(word.replace(/\D/g, '')) };
  return { span, value: OTHER_WORDS[word] ?? Math.max(WORDS.indexOf(word), 0) };
}

const firstSentence = (text: string): string => text.split(/[.!?;](?:\s|$)/, 1)[0] ?? '';

const restAfter = (match: RegExpExecArray, text: string): string => text.slice(match.index + match[0].length);

/** Whether the count is all that is said: "3." and "no hooks." are, "no changes are needed" is not. */
function endsThere(match: RegExpExecArray, rest: string): boolean {
  return ENDS.test(/^no$/i.test(match.groups?.number ?? '') ? rest.replace(HAS_THINGS, '') : rest);
}

/** As in "→ `292: do_action( … )`", where the number is the line's own. */
const isPrintedLine = (text: string, match: RegExpExecArray): boolean =>
  /`\d+$/.test(match[0]) && restAfter(match, text).startsWith(':');

/** The count that opens this text, as in "→ 0 hits". With `bare`, as in a count column, a number alone will do. */
export function countAtStart(whole: string, offset: number, bare = false): Count | undefined {
  const text = whole.slice(0, REACH);
  const match = LEADING.exec(text);
  if (!match) {
    const vague = VAGUE.exec(text);
    return vague ? { span: toCount(vague, text, offset).span } : undefined;
  }
  const rest = restAfter(match, text);
  const lead = match.groups?.lead ?? '';
  const count = toCount(match, text, offset);
  if (HAS_UNIT.test(rest)) return count;
  if (isPrintedLine(text, match)) return undefined;
  if (!bare && !SIGNAL.test(match[0]) && !(lead.startsWith(',') && /^(?:\)|\.?$)/.test(rest))) return undefined;
  if (endsThere(match, rest) || count.value === undefined) return count;
  return ARROWS.test(lead) || /\b(?:giv|return|find|yield|print)/i.test(lead) ? count : undefined;
}

/** A line or a cell that holds a count and nothing but a remark in brackets. */
export function countAlone(text: string, offset: number): Count | undefined {
  const count = countAtStart(text, offset, true);
  if (!count) return undefined;
  const rest = text.slice(count.span.end - offset, REACH);
  return /^[\s*_`.)\]✓✅]*(?:\(.*)?$/u.test(rest) || HAS_UNIT.test(rest) || count.value === undefined
    ? count
    : undefined;
}

/** Whether this text leads into a condition or an order, as in "if A gives 0 hits". */
export function leadsToCondition(text: string): boolean {
  return /\b(?:if|unless|until|whether|once|ensure|make sure|(?:check|verify|confirm) that)\s{1,9}$/i.test(
    text.slice(-40),
  );
}

/** In "2 files, 4 hits" and "nothing relevant (4 hits)", the first number is not that of the lines printed. */
function totalAfter(first: Count, text: string, offset: number, listsFiles: boolean): Count | undefined {
  const rest = firstSentence(text.slice(first.span.end - offset));
  const isPart = PART.test(rest) || (first.value === 0 && HAS_THINGS.test(rest) && !HAS_UNIT.test(rest));
  if (!isPart && (listsFiles || !/^[*_`]{0,3} files?\b/.test(rest))) return undefined;
  const [total, another] = rest.matchAll(WITH_UNIT);
  const count = total && !another ? toCount(total, rest, first.span.end) : undefined;
  return count?.value === 0 ? undefined : count;
}

/** The count that follows a command in prose: at once, or later in the same sentence. */
export function countAfter(whole: string, offset: number, listsFiles = false): Count | undefined {
  const direct = countAtStart(whole, offset);
  const text = whole.slice(0, REACH);
  if (direct) return totalAfter(direct, text, offset, listsFiles) ?? direct;
  const next =
    /^(?:\.\s+(?=(?:It|This|That|Result|Output|Hits|Count)\b|\d+ hits?\b|No (?:hits|matches|results)\b)(?:This)?|;(?= \w+ (?:hits?|match(?:es)?|results?)(?:[.,)]|$)))/.exec(
      text,
    );
  if (next) return countAtStart(text.slice(next[0].length), offset + next[0].length);
  const sentence = firstSentence(text);
  const [first, second] = sentence.matchAll(WITH_UNIT);
  const match = first ?? AFTER_VERB.exec(sentence);
  if (!match || EXPECTED.test(sentence.slice(0, match.index))) return undefined;
  if (isPrintedLine(sentence, match)) return undefined;
  if (!first && !endsThere(match, restAfter(match, sentence)) && !HAS_UNIT.test(restAfter(match, sentence)))
    return undefined;
  const count = toCount(match, sentence, offset);
  return second ? { span: count.span } : count;
}

/** The count that leads up to a command, as in "no matches for". */
export function countBefore(whole: string, offset: number): Count | undefined {
  const text = whole.slice(-REACH);
  const match = [...text.matchAll(WITH_UNIT)].at(-1);
  if (!match || !BEFORE.test(restAfter(match, text))) return undefined;
  const sentence =
    text
      .slice(0, match.index)
      .split(/[.!?]\s/)
      .at(-1) ?? '';
  return EXPECTED.test(sentence) ? undefined : toCount(match, text, offset + whole.length - text.length);
}
