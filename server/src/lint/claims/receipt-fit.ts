// Compares a receipt's search with the words of its claim.

import { parseSearch } from '../receipts/command/parse';
import { splitCommand } from '../receipts/command/shell';
import type { FindTest } from '../receipts/command/stage';
import type { Receipt } from '../receipts/find';
import { searchOnce } from '../receipts/repeat';
import { Void } from '../receipts/void';
import type { Context, Page } from '../rule';
import type { Claim } from './find';
import { anyOf, contentWords, HOST, phrase, PRODUCT, stemOf } from './vocabulary';

/** Words of prose, each with the words that code has for them. */
const CODE_WORDS: [prose: RegExp, code: RegExp][] = [
  [/^(?:hook|filter|action|event|fire|listen|extens)/, /^(?:action|filter|hook|emit|dispatch|listen|trigger)/],
  [/^(?:test|cover|untested)/, /^(?:test|spec|describe|assert)/],
  [/^(?:import|depend|load)/, /^(?:import|require|include|from|use)/],
  [/^(?:cach|stor|sav|persist|setting)/, /^(?:transient|cache|option|meta|storage|write|insert|update)/],
  [/^(?:schedul|cron|timer)/, /^(?:cron|schedule|interval|timeout)/],
  [/^(?:network|request|http|remote)/, /^(?:fetch|http|curl|remote|axios)/],
  [/^(?:permission|capabilit|auth)/, /^(?:can|nonce|permission|auth|role)/],
  [/^(?:escap|saniti|validat)/, /^(?:esc|kses|saniti|valid)/],
];
/** "Nothing reads it" and "Only the table uses the filter" name the thing in another sentence. */
const REFERS_BACK = phrase(
  'it|them|such|^th[eo]se|do(?:es)? (?:this|that|so)|that [a-z]+$|one$|(?:the|this) (?:filter|hook|action|function|method|helper|option|setting)(?= never| is|$)',
);
const NO_SUBJECT_WORD = new RegExp(`^(?:${PRODUCT}|${HOST}|the|and|not|has|are|does|src)$`);

/** `getUser_id` is "get" and "user". */
const wordsIn = (text: string): string[] =>
  text
    .replace(/\\[a-zA-Z]/g, ' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{3,}/gu) ?? [];

const globsIn = (test: FindTest): string[] =>
  'glob' in test ? [test.glob] : 'parts' in test ? test.parts.flatMap(globsIn) : [];

/** What the search looks for, and where. Undefined for one that only prints lines, or is not supported. */
function searchedFor({ command }: Receipt): { patterns: string[]; paths: string[]; isInverted: boolean } | undefined {
  try {
    const { first, filters } = parseSearch(splitCommand(command).map((words) => words.map(({ text }) => text)));
    if (first.kind === 'sed') return undefined;
    const own = first.kind === 'grep' ? first.patterns : globsIn(first.test);
    const isInverted = first.kind === 'grep' && (first.invert === true || first.prints === 'other-files');
    return {
      patterns: [...own, ...filters.flatMap(({ patterns, invert }) => (invert ? [] : patterns))],
      paths: first.paths,
      isInverted,
    };
  } catch (error) {
    if (error instanceof Void) return undefined;
    throw error;
  }
}

const isSameWord = (one: string, other: string): boolean => one.includes(stemOf(other)) || other.includes(stemOf(one));

/** Whether the search shares nothing with the text of the claim's block. */
export function isUnrelated(receipt: Receipt, { block, clause }: Claim, receipts: Receipt[]): boolean {
  const searched = searchedFor(receipt)?.patterns.flatMap(wordsIn) ?? [];
  if (searched.length === 0 || REFERS_BACK.test(clause.text)) return false;
  const prose = receipts.reduce((text, { commandSpan: { start, end } }) => {
    const [from, to] = [start - block.span.start, end - block.span.start];
    return from < 0 || to > text.length ? text : text.slice(0, from) + ' '.repeat(to - from) + text.slice(to);
  }, block.raw);
  const said = wordsIn(prose).filter((word) => !NO_SUBJECT_WORD.test(word) && !/^hits?$/.test(word));
  if (said.some((word) => searched.some((other) => isSameWord(word, other)))) return false;
  return !CODE_WORDS.some(
    ([inProse, inCode]) => said.some((word) => inProse.test(word)) && searched.some((word) => inCode.test(word)),
  );
}

/** A claim that allows for some hits: "only", "no other", "never on the error path". */
const ALLOWS_HITS = phrase(
  anyOf(
    'only sole solely single one once exactly just alone exclusively else other except outside unused unreferenced dead callers? for when on during after before with',
  ),
);
/** Words after the count that say what the hits are: "3 hits, all in comments". */
const EXPLAINS_HITS =
  /\b(?:all|both|none|neither|only|each|those|these|they|which|its|comments?|definitions?|tests?|unrelated|but|not)\b|^[^.]{0,12}[,:(—] ?\w+ \w/i;
/** The same in the next sentence: "1 hit. It is the footer's link." */
const NEXT_EXPLAINS =
  /^[^.;]{0,12}[.;]\s+(?:(?:it|that|this|one) (?:is|was|sits|comes|belongs|just|merely)|(?:the|this|that) (?:\w+ )?(?:hit|match|line|result))/i;
/** `src/a.js:3:// comment`, as grep prints it */
const COMMENT_LINE = /^(?:[^:]*:)?(?:\d+:)?\s*(?:\/\/|\/?\*|#|<!--)/;
/** "Nothing writes `x`" may be true where something reads it. */
const ONE_KIND_OF_USE = phrase(
  anyOf(
    'sets? writes? written assign(?:s|ed)? (?:clear|reset|delete|remove|update|validate|check|escape|saniti[sz]e|call)(?:e?[sd])?',
  ),
);

/**
 * The first hit of a receipt that searches for the very thing that its claim denies, finds it, and does not say why
 * that leaves the claim standing. `isConclusive` is false where the hit may be another kind of use, or in another part.
 */
export async function contradictingHit(
  receipt: Receipt,
  { block, clause, denial, words }: Claim,
  page: Page,
  context: Context,
): Promise<{ line: string; isConclusive: boolean } | undefined> {
  const search = searchedFor(receipt);
  if (receipt.count === 0 || !search || search.isInverted || ALLOWS_HITS.test(clause.text)) return undefined;
  const blockEnd = Math.max(block.span.end, receipt.span.end);
  const after = page.text.slice(receipt.span.end, Math.min(blockEnd, receipt.span.end + 200));
  if (EXPLAINS_HITS.test(after) || NEXT_EXPLAINS.test(after)) return undefined;
  const own = words.filter(({ start, end }) => start >= clause.start && end <= clause.end);
  const isPassive =
    /^(?:is|are|never [a-z]+ed|never fires|does not exist)\b/.test(denial.after) || / (?:is|are)$/.test(denial.before);
  const denied = (isPassive ? own : own.slice(denial.before === '' ? 0 : denial.before.split(' ').length)).flatMap(
    ({ text, start, end }) =>
      text === 'CODE'
        ? wordsIn(block.raw.slice(start, end))
        : /^(?:throw|log|cache|test)s?$/.test(text)
          ? [text]
          : contentWords([text]),
  );
  const alternatives = search.patterns.flatMap((pattern) => pattern.split('|')).map(wordsIn);
  const line = async (): Promise<string | undefined> => {
    const outcome = await searchOnce(receipt.command, context, page.path);
    return 'void' in outcome || outcome.count === 0
      ? undefined
      : outcome.lines.find((text) => !COMMENT_LINE.test(text));
  };
  const isDenied = (searched: string[]): boolean =>
    searched.length > 0 && searched.every((word) => denied.some((other) => isSameWord(word, other)));
  const found = alternatives.some(isDenied) ? await line() : undefined;
  if (found === undefined) return undefined;
  const isAboutAll =
    isPassive ||
    denial.before === '' ||
    new RegExp(`^there|${PRODUCT}`).test(denial.before) ||
    search.paths.every((path) => /\.\w+$/.test(path));
  return {
    line: found,
    isConclusive: isAboutAll && alternatives.every(isDenied) && !ONE_KIND_OF_USE.test(clause.text),
  };
}
