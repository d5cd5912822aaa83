import { looksLikeSymbol, partsOf, type Mention } from '../references/mentions';
import { definitionsIn, filesNaming, linesOf } from '../references/occurrences';
import { confirmed, notSo, type CodeContext, type Lookup, type Outcome } from '../references/outcome';
import type { Reading } from '../references/reading';
import { citationsIn } from './find';
import { linesInWords, type LinesInWords } from './in-words';
import { distance } from './locate';
import { NEAR, placeOfQuote } from './quoted-code';

/** After a name: " (lines 10-20)" or " method at line 10". */
const LINES_FOLLOW = /^(?: (?:function|method|class|test))?(?: \(| (?:is )?(?:defined )?(?:at|on) )(?:lines? |l)\d/;
const MOST_FILES = 12;

/** No file is named, so the lines are wrong only if no file has the name there, and just one defines it. */
async function check(
  mention: Mention,
  { ranges }: LinesInWords,
  reading: Reading,
  { code: tree }: CodeContext,
): Promise<Outcome | undefined> {
  const [name = '', owner] = partsOf(mention.text).reverse();
  const paths = await filesNaming(tree, name);
  const [cited, other] = ranges;
  if (!cited || other || paths.length > MOST_FILES) return undefined;
  const defined = [];
  for (const path of paths) {
    const place = await placeOfQuote(name, cited, { tree, path, lines: await linesOf(tree, path) });
    if (place && distance(place, cited) <= NEAR) return confirmed(`\`${name}\` is at ${path}:${place.from}.`);
    const own = (await definitionsIn(tree, path))?.filter((one) => one.name === name && !one.isLocal) ?? [];
    defined.push(...own.map((one) => ({ ...one, path })));
  }
  const ofOwner = defined.filter(({ container }) => container === owner);
  const [definition, second] = owner && ofOwner.length > 0 ? ofOwner : defined;
  if (!definition || second) return undefined;
  const { path, line, lastLine } = definition;
  const text = cited.from === cited.to || line === lastLine ? `${line}` : `${line}-${lastLine}`;
  const fix = { title: `Move the citation to line ${line}`, edits: () => [{ span: cited.span, text }] };
  const isOfToday = reading.zoneOf(mention.sentence.block) === 'today' || reading.stanceOf(mention) === 'stated';
  return notSo(isOfToday ? 'error' : 'warning', `\`${name}\` is at line ${line} of ${path}, not at the cited line.`, [
    fix,
  ]);
}

/** Each "`rows()` (lines 10-20)" that names no file. */
export function symbolsWithLines(reading: Reading): Lookup[] {
  return reading.mentions.flatMap((mention) => {
    const { kind, text, after, span, sentence } = mention;
    if (kind !== 'name' || !LINES_FOLLOW.test(after) || !looksLikeSymbol(text)) return [];
    const [found] = linesInWords(reading.page.text.slice(span.end, Math.min(span.end + 100, sentence.span.end)));
    if (!found) return [];
    const ranges = found.ranges.map((range) => ({
      ...range,
      span: { start: span.end + range.span.start, end: span.end + range.span.end },
    }));
    if (citationsIn(sentence.block).some(({ linesSpan }) => linesSpan.start === ranges[0]?.span.start)) return [];
    const whole = { start: span.start, end: span.end + found.span.end };
    return [
      { block: sentence.block, span: whole, look: (context) => check(mention, { ...found, ranges }, reading, context) },
    ];
  });
}
