import { posix } from 'node:path';
import type { Block } from '../../model/markdown';
import { pathIn } from '../claims/places';
import { isUnderAcceptance, isUnderDesign } from '../claims/sections';
import { filesLike, isOfOtherCode, mayBeUntracked } from '../references/files';
import { nearestName } from '../references/lookalikes';
import { mentionsIn, namesPath, partsOf, sentencesIn, type Sentence } from '../references/mentions';
import { definitionOf, place as placeOf } from '../references/definitions';
import { definitionsIn, filesNaming } from '../references/occurrences';
import { mayBeElsewhere } from '../references/other-code';
import { confirmed, notCheckable, notSo, problemsOf } from '../references/outcome';
import type { CodeContext, Lookup, Outcome } from '../references/outcome';
import { readingOf, type Reading } from '../references/reading';
import { isPlanned, isSomeoneElses } from '../references/stance';
import { describesResult } from '../receipts/checked';
import type { Fix, Page, Problem } from '../rule';
import { alterationOf, describeAlteration, STAND_IN } from './altered';
import { citationInFence, compare, isInLanguageOf, linesToFind, quotesCode } from './fenced';
import { citationsIn, type Citation } from './find';
import { lengthsIn } from './lengths';
import { distance, locate, type Lines } from './locate';
import { fencesOfFiles } from './of-fences';
import { quotesOfFiles } from './of-files';
import { symbolsWithLines } from './of-symbols';
import { isStatement } from './quote';
import { calleeAt, givesValuesOfConstants, holdsWordsOf, NEAR, nearestTo, placeOfQuote } from './quoted-code';
import { resolveCitation, type CitedFile, type Resolution } from './resolve';
import { subjectOf } from './subject';

/** A citation in its place on the page. */
interface Cited {
  citation: Citation;
  block: Block;
  /** The code block that quotes the cited lines. */
  fence?: string;
  reading: Reading;
}

/** How far off "around line 40" may be. */
const ROUGHLY = 25;

const isError = (outcome: Outcome | undefined): boolean => outcome?.severity === 'error';

function move({ citation: { from, to, linesSpan }, reading }: Cited, place: Lines, title?: string): Fix {
  const dash = reading.page.text.slice(linesSpan.start - 2, linesSpan.start) === '#L' ? '-L' : '-';
  const text = from === to || place.from === place.to ? `${place.from}` : `${place.from}${dash}${place.to}`;
  return { title: title ?? `Move the citation to line ${place.from}`, edits: () => [{ span: linesSpan, text }] };
}

const repath = ({ pathSpan }: Citation, path: string): Fix => ({
  title: `Cite ${path}`,
  edits: () => [{ span: pathSpan, text: path }],
});

async function checkMissingFile(
  cited: Cited,
  { why, candidates }: Resolution & { ok: false },
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { citation, block, reading } = cited;
  const { kind, spec } = reading.page;
  if (citation.doubtful) return undefined;
  const isNew = spec?.files.new.some((file) => `/${file}`.endsWith(`/${citation.path}`));
  if (isNew && (isUnderDesign(block) || isUnderAcceptance(block))) return undefined;
  // In a spec a citation is evidence, so it must be one that can be opened.
  if (kind === 'plan') {
    if (reading.zoneOf(block) !== 'today' && reading.makes(posix.basename(citation.path))) return undefined;
    const mention = mentionsIn(block).find(({ span }) => span.end > citation.pathSpan.start);
    const isForeign =
      (mention && isSomeoneElses(mention) && !candidates?.length) || (await isOfOtherCode(context.code, citation.path));
    if (!citation.path.startsWith('@') && (isForeign || (await mayBeUntracked(context.code, citation.path))))
      return notCheckable(`${citation.path} would be ignored, built or a library's.`);
  }
  return notSo(
    (await mayBeElsewhere(citation.path, block, reading, context.code)) ? 'warning' : 'error',
    why,
    candidates?.map((path) => repath(citation, path)),
  );
}

/** The end of a path that fits several files means the one that the page names in full, or that holds the quote. */
async function checkAmbiguous(
  cited: Cited,
  { why, candidates = [] }: Resolution & { ok: false },
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { citation, reading } = cited;
  const end = (path: string): string =>
    path
      .split('/')
      .slice(-citation.path.split('/').length - 1)
      .join('/');
  const named = candidates.filter((path) => reading.page.text.includes(end(path)));
  const tried = (named.length > 0 ? named : candidates).slice(0, 20);
  const outcomes = await Promise.all(
    tried.map((path) => check({ ...cited, citation: { ...citation, path } }, context)),
  );
  const fitting = outcomes.filter((outcome) => !outcome?.severity);
  if (fitting.length === 1 || (named.length > 0 && fitting.length > 0)) return fitting[0];
  if (named.length === 1) return outcomes[0];
  const fixes = candidates.slice(0, 5).map((path) => repath(citation, path));
  if (outcomes.every(isError) && tried.length === candidates.length)
    return notSo('error', `No file that ${citation.path} could be fits. ${outcomes[0]?.evidence}`, fixes);
  if (citation.inWords && fitting.length > 0) return notSo(undefined, why, fixes);
  return notSo(reading.page.kind === 'plan' ? 'warning' : 'error', why, fixes);
}

async function checkPastEnd(cited: Cited, why: string, file: CitedFile): Promise<Outcome> {
  const { quote, from, to, inWords } = cited.citation;
  const last = file.lines.length;
  const place = quote ? await placeOfQuote(quote, cited.citation, file) : undefined;
  let fix = move(cited, { from: 1, to: last }, from === to ? 'Cite line 1' : `Cite the whole file, lines 1-${last}`);
  if (place) fix = move(cited, place);
  else if (from > to) fix = move(cited, { from: to, to: from }, 'Put the first line first');
  else if (from >= 1 && from <= last) fix = move(cited, { from, to: last }, `End the range at line ${last}`);
  else if (from === to && from > last) fix = move(cited, { from: last, to: last }, `Cite the last line, ${last}`);
  // An editor shows an empty line after the last, and a range may end there.
  const isClose =
    from >= 1 && from <= to && (inWords === 'rough' ? to <= last + ROUGHLY : from < to && to === last + 1);
  return notSo(isClose ? 'warning' : 'error', why, last > 0 ? [fix] : []);
}

function checkPlace(cited: Cited, what: string, place: Lines, { path }: CitedFile): Outcome {
  const off = distance(place, cited.citation);
  const isRough = cited.citation.inWords === 'rough';
  if (off <= (isRough ? ROUGHLY : 0)) return confirmed(`${what} is at line ${place.from} of ${path}.`);
  const found = `${what} is at line ${place.from} of ${path}, not at the cited line. Move the citation there.`;
  return notSo(off <= NEAR ? 'warning' : 'error', found, [move(cited, place)]);
}

async function checkQuote(cited: Cited, quote: string, file: CitedFile): Promise<Outcome | undefined> {
  const { citation, block, reading } = cited;
  const name = partsOf(quote).at(-1) ?? '';
  const place = await placeOfQuote(quote, citation, file);
  const isOfToday = reading.zoneOf(block) === 'today' || reading.page.kind === 'agent';
  const altered = isOfToday && locate(quote, file.lines).length === 0 && alterationOf(quote, file.lines, citation);
  if (altered && (altered.changesMeaning || isStatement(quote) || citation.from === citation.to))
    return notSo('error', describeAlteration(quote, file.path, altered));
  if (place && distance(place, citation) === 0) return checkPlace(cited, `\`${quote}\``, place, file);
  if (posix.parse(file.path).name === quote || givesValuesOfConstants(quote, citation, file.lines)) return undefined;
  if (!place && STAND_IN.test(quote) && locate(/\w+/.exec(quote)?.[0] ?? '', file.lines).length > 0) return undefined;
  const follows = (citation.quoteSpan?.start ?? 0) > citation.span.start;
  if (
    !isOfToday &&
    (follows || !place) &&
    reading.page.kind === 'plan' &&
    (reading.makes(name) || (!place && reading.shows(name)))
  )
    return undefined;
  if (holdsWordsOf(quote, citation, file.lines) && (!place || distance(place, citation) > NEAR))
    return notSo(
      'warning',
      `The cited lines have the words of \`${quote}\`, but not that code. Quote it as it stands.`,
    );
  const callee = await calleeAt(name, citation, file);
  if (callee) return notSo('warning', `The cited lines are those of \`${callee}\`, which \`${name}\` calls.`);
  if (place) return checkPlace(cited, `\`${quote}\``, place, file);
  const near = nearestName(name, file.lines.join('\n').match(/\w{3,}/g) ?? []);
  const isName = /^[\w$]+(?:\(\))?$/.test(quote);
  const advice =
    near && isName ? `Did you mean \`${near}\`?` : 'Quote the code as it stands, or cite the file that holds it.';
  return notSo('error', `\`${quote}\` is nowhere in ${file.path}. ${advice}`);
}

function checkFence(cited: Cited, fence: string, file: CitedFile): Outcome | undefined {
  if (!isInLanguageOf(fence, file.path)) return undefined;
  const quoted = linesToFind(fence);
  const { found, altered, invented } = compare(quoted, file.lines, file.path);
  const fault = altered ?? invented;
  if (fault) return notSo('error', fault);
  const places = found.flatMap((one) => nearestTo(cited.citation, one) ?? []);
  if (places.length * 2 <= quoted.length) return undefined;
  const inside = places.filter((place) => distance(place, cited.citation) === 0);
  const unique = found.filter(({ length }) => length === 1).flat();
  const whole = unique.length > 0 ? unique : places;
  const place = { from: Math.min(...whole.map(({ from }) => from)), to: Math.max(...whole.map(({ to }) => to)) };
  return checkPlace(cited, 'The quoted code', inside.length * 2 >= places.length ? (inside[0] ?? place) : place, file);
}

/** After a name: " is defined at CITATION". */
const SAYS_DEFINED =
  /^(?: [a-z]+)?,? (?:which )?(?:is (?:[a-z]+ly |already )?)?(?<verb>defined|declared|implemented|starts|begins|sits) (?:(?:at|in) CITATION|(?:at|on) line \d+ (?:of|in) PATH)/;

/** A name that is said to be defined at a line which only uses it, or is far from where its definition starts. */
async function checkDefined(cited: Cited, file: CitedFile): Promise<Outcome | undefined> {
  const { citation, block } = cited;
  const { tree, path } = file;
  const mention = mentionsIn(block).find(({ span }) => span.start === citation.quoteSpan?.start);
  const verb = SAYS_DEFINED.exec(mention?.after ?? '')?.groups?.verb;
  if (mention?.kind !== 'name' || !verb) return undefined;
  const name = partsOf(mention.text).at(-1) ?? '';
  const definitions = await definitionsIn(tree, path);
  const own = definitions?.find((one) => one.name === name);
  // `Table` may only wrap a function `TableView`, whose line is then as good.
  const starts = (definitions ?? [])
    .filter((one) => one.kind === 'function' && one.name.includes(name))
    .map(({ line }) => ({ from: line, to: line }));
  const isFar = [...starts, ...locate(name, file.lines)].every((place) => distance(place, citation) > ROUGHLY);
  if (own && isFar && verb !== 'implemented')
    return checkPlace(cited, `\`${name}\``, { from: own.line, to: own.line }, file);
  const home = definitions && !own ? await definitionOf(tree, name) : undefined;
  return home && home.path !== path
    ? notSo('error', `\`${name}\` is used, but not defined, in ${path}. It is defined at ${placeOf(home)}.`)
    : undefined;
}

async function checkSubject(cited: Cited, file: CitedFile): Promise<Outcome | undefined> {
  const subject = await subjectOf(cited.citation, cited.block, cited.reading, file);
  return subject && checkPlace(cited, `\`${subject.name}\``, subject.place, file);
}

async function check(cited: Cited, context: CodeContext): Promise<Outcome | undefined> {
  const { citation, fence } = cited;
  const found = await resolveCitation(citation, context);
  if (!found.ok) {
    if (found.file) return checkPastEnd(cited, found.why, found.file);
    return found.cause === 'ambiguous'
      ? checkAmbiguous(cited, found, context)
      : checkMissingFile(cited, found, context);
  }
  const ofQuote = citation.quote ? await checkQuote(cited, citation.quote, found) : undefined;
  const ofDefinition = citation.quote && !ofQuote?.severity ? await checkDefined(cited, found) : undefined;
  const ofFence = fence && !ofQuote?.severity ? checkFence(cited, fence, found) : undefined;
  const ofSubject = citation.quote || fence ? undefined : await checkSubject(cited, found);
  return ofDefinition ?? ofFence ?? ofQuote ?? ofSubject ?? confirmed(`${found.path} has line ${citation.to}.`);
}

/** What stands between two citations of one list: "`, `" or "` and `". */
const AND = /^`?(?:[,;]|,? and| \/) `?$/;

/** What else the writer may have meant by a citation that does not hold as it was read. */
async function otherReadings({ citation, block, reading }: Cited, { code }: CodeContext): Promise<Citation[]> {
  const { path, quote, quoteSpan, span } = citation;
  const found = await resolveCitation(citation, { code, references: new Map() });
  const others: Citation[] = [];
  // A short path may be a file at the top, or one that the page names, and still mean another of that name.
  if (found.ok || found.cause !== 'no-file')
    for (const other of await filesLike(code, path))
      if (other.endsWith(`/${path}`)) others.push({ ...citation, path: other });
  if (!found.ok || !quote || !quoteSpan || quoteSpan.start > span.start) return others;
  // In "`a` (`b.js:1`, `b.js:9`)", the quote may be at either.
  let end = span.end;
  for (const next of citationsIn(block)) {
    if (next.span.start < end || !AND.test(reading.page.text.slice(end, next.span.start))) continue;
    others.push({ ...next, quote, quoteSpan });
    end = next.span.end;
  }
  // In "calls `a` on `b` (`c.js:1`)", the citation may be for `a`, provided that `b` is something real.
  const isReal =
    (await placeOfQuote(quote, citation, found)) ??
    (/^\w+$/.test(quote) ? (await filesNaming(code, quote))[0] : undefined);
  const mentions = mentionsIn(block);
  const at = mentions.findIndex((one) => one.span.start === quoteSpan.start);
  for (const earlier of isReal && !isStatement(quote) ? mentions.slice(0, Math.max(0, at)).slice(-3).reverse() : []) {
    if (earlier.sentence !== mentions[at]?.sentence || !/name|code/.test(earlier.kind)) break;
    const text = earlier.text.replace(/^-+/, '');
    if (locate(text, found.lines).some((place) => distance(place, citation) === 0))
      others.push({ ...citation, quote: text });
  }
  return others;
}

/** The last few files that the block's section names above it. */
function filesOfStep({ span, headings }: Block, { mentions }: Reading): string[] {
  const isAbove = ({ block }: Sentence): boolean =>
    block.span.start < span.start &&
    block.headings.every((title, depth) => title === headings[depth]) &&
    block.headings.length > 1;
  const files = mentions.filter((one) => namesPath(one) && isAbove(one.sentence));
  return files.slice(-5).map(({ text }) => pathIn(text));
}

/** In a plan, a citation is an error only if it is about today's code, and holds in no way that it can be read. */
async function checkInPlan(cited: Cited, context: CodeContext): Promise<Outcome | undefined> {
  const { citation, block, reading } = cited;
  const outcome = await check(cited, context);
  if (!outcome || !isError(outcome)) return outcome;
  const warning = notSo('warning', outcome.evidence ?? '', outcome.fixes);
  if (describesResult(block, reading.page)) return warning;
  const others = await otherReadings(cited, context);
  const sentence = sentencesIn(block).find(({ span }) => span.end > citation.span.start);
  const zone = reading.zoneOf(block);
  // Code beside a citation in a step may be what the step is to write there.
  if (
    citation.quote &&
    isStatement(citation.quote) &&
    zone !== 'today' &&
    (zone !== 'steps' || (sentence && isPlanned(sentence)))
  )
    others.push({ ...citation, quote: undefined });
  // In a step, "(around line 40)" may be of the file that the step changes, and not of the one before the bracket.
  if (citation.inWords && sentence && isPlanned(sentence))
    for (const path of filesOfStep(block, reading)) others.push({ ...citation, path });
  for (const other of others) if (!isError(await check({ ...cited, citation: other }, context))) return warning;
  return outcome;
}

function citedIn(block: Block, reading: Reading): Cited[] {
  // An agent file teaches by example, and only its `path:line` is taken for a citation.
  if (reading.page.kind === 'agent')
    return citationsIn(block).flatMap((citation) => {
      const isBefore = (citation.quoteSpan?.start ?? 0) < citation.span.start;
      return citation.inWords
        ? []
        : [{ citation: isBefore ? citation : { ...citation, quote: undefined }, block, reading }];
    });
  const own: Cited[] = citationsIn(block).map((citation) => ({ citation, block, reading }));
  const [only, second] = own;
  const fenced = block.code.flatMap((code, index): Cited[] => {
    if (!quotesCode(block, code.raw, reading)) return [];
    const citation = citationInFence(block, code);
    if (citation) return [{ citation, block, fence: code.raw, reading }];
    if (only && !second && index === 0 && block.span.end - only.citation.span.end < 80) only.fence = code.raw;
    return [];
  });
  return [...own, ...fenced];
}

export function checkCitations(page: Page, context: CodeContext): Promise<Problem[]> {
  const reading = readingOf(page);
  const look = page.kind === 'plan' ? checkInPlan : check;
  const lookups = page.blocks
    .flatMap((block) => citedIn(block, reading))
    .map((cited): Lookup => ({ block: cited.block, span: cited.citation.span, look: (one) => look(cited, one) }));
  const loose =
    page.kind === 'agent'
      ? []
      : [...lengthsIn(reading), ...symbolsWithLines(reading), ...quotesOfFiles(reading), ...fencesOfFiles(reading)];
  return problemsOf([...lookups, ...loose], page, context);
}
