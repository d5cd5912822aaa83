import { pathIn } from '../claims/places';
import { looksLikeSymbol, mentionsIn, namesPath, type Mention } from '../references/mentions';
import { findOccurrences, linesOf } from '../references/occurrences';
import { confirmed, notSo, type CodeContext, type Lookup, type Outcome } from '../references/outcome';
import { filesMentioned } from '../references/paths';
import type { Reading } from '../references/reading';
import { isMarkedAsToday } from '../references/stance';
import { alterationOf, describeAlteration } from './altered';
import { citationsIn } from './find';
import { distance, locate } from './locate';
import { isStatement } from './quote';
import { holdsWordsOf, NEAR } from './quoted-code';

/** After the code: " in PATH" or " (PATH)". */
const FILE_AFTER = /^(?: (?:in|at) PATH(?!,? (?:and |or )?PATH)| \(PATH\))/;
/** Before the code: "PATH declares " or "PATH currently ends with ". */
const FILE_BEFORE =
  /PATH\)? (?:currently |already |only |just )?[a-z]+s(?: [a-z]+){0,3}:? $|\b(?:is|are) [a-z]+ed in PATH (?:by|with) $/;
/** `open("rows.csv", mode)` or `limit: 20`. */
const HAS_VALUE = /^[\w$.:>-]+\(.*['"].*\)$|^"?[\w-]+"?: (?:\d+|true|false|'[^']*'|"[^"]*"|\[.*\]|\{.*\})$/;
/** `export function rows(limit)`, `def rows(self)` or `const LIMIT = 20`, with the name. */
const DECLARES =
  /^(?:(?:export|default|async|pub|public|private|static) )*(?:(?:function|def|func|fn) (\w+)[(<]|(?:const|type) (\w+) =)/;
/** `<name>`, `{id}` or `...` stands for code that is not given. */
const PLACEHOLDER = /(?<!\w)<\w+>|\{\w+\}|\.{3}|…/;

const isQuotation = ({ kind, text }: Mention): boolean =>
  (kind === 'code' || kind === 'name') && (/[=<>:]|\(.+\)/.test(text) || isStatement(text));

/** A default is what holds where a file says nothing, and so may be a library's. */
const isDefault = ({ text, before }: Mention): boolean => /\bdefaults?\b/.test(before) && !isStatement(text);

/** `size >= 5` retells the guard `if (size < 5) return`, from the side that passes it. */
function isOpposite(quote: string, line: string): boolean {
  const opposite = quote.replace(
    / ([<>])(=?) /,
    (_, sign, equal) => ` ${sign === '<' ? '>' : '<'}${equal ? '' : '='} `,
  );
  return !isStatement(quote) && opposite !== quote && line.includes(opposite);
}

function fileOf(quote: Mention): Mention | undefined {
  const { mentions } = quote.sentence;
  const step = FILE_AFTER.test(quote.after) ? 1 : FILE_BEFORE.test(quote.before) ? -1 : 0;
  return step === 0 ? undefined : mentions[mentions.indexOf(quote) + step];
}

async function check(
  quote: Mention,
  file: string,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { text } = quote;
  const files = await filesMentioned(file, context);
  if (!files[0] || files.length > 5 || file.endsWith('/')) return undefined;
  let isRetold = PLACEHOLDER.test(text) || isDefault(quote);
  for (const { tree, path, label } of files) {
    const lines = await linesOf(tree, path);
    const [place] = locate(text, lines);
    if (place) return confirmed(`\`${text}\` is at ${label}:${place.from}.`);
    const word = /\w+/.exec(text)?.[0] ?? '';
    // A call to something that the file never names is `unknown-reference`'s to report.
    if (quote.kind === 'name' && locate(word, lines).length === 0) return undefined;
    isRetold ||= locate(word, lines).some((near) => holdsWordsOf(text, near, lines));
  }
  const stance = reading.stanceOf(quote);
  if (isRetold || (stance !== 'stated' && stance !== 'insisted' && stance !== 'listed')) return undefined;
  const isOfToday = reading.isOfToday(quote) || stance === 'insisted';
  if (!isOfToday && (stance === 'listed' || reading.page.kind === 'spec')) return undefined;
  const found = `\`${text}\` is nowhere in ${files[0].label}. Quote the code as it stands, or name the file that holds it.`;
  return notSo(isOfToday ? 'error' : 'warning', found);
}

/** Code in a sentence that names one file, however it ties the two: wrong if the file has it with another meaning. */
async function checkAltered(
  quote: Mention,
  named: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { text, sentence } = quote;
  const stance = reading.stanceOf(quote);
  const isOfToday = reading.zoneOf(sentence.block) === 'today' || /\b(?:currently|today)\b/.test(sentence.words);
  if (!isOfToday || stance === 'made' || stance === 'aside' || stance === 'planned') return undefined;
  if (/\bwhen\b/.test(quote.before) || reading.shows(text)) return undefined;
  const [file, other] = await filesMentioned(pathIn(named.text), context);
  if (!file || other || file.path.endsWith('/')) return undefined;
  const lines = await linesOf(file.tree, file.path);
  const altered = locate(text, lines).length === 0 && alterationOf(text, lines);
  if (!altered) return undefined;
  if (isOpposite(text, altered.text)) return undefined;
  // "With `strict: true`, line 56 accepts it" gives a caller's option, and quotes no other line of that file.
  const cited = citationsIn(sentence.block).find(
    ({ span }) => span.start < named.span.end && named.span.start < span.end,
  );
  if (cited && distance({ from: altered.line, to: altered.line }, cited) > NEAR) return undefined;
  if (isDefault(quote) && !/default/i.test(altered.text)) return undefined;
  // Beside the line as it stands, other code is what the line could have been.
  const isReal = (one: Mention): boolean =>
    one !== quote && isQuotation(one) && locate(one.text, lines).some(({ from }) => from === altered.line);
  if (mentionsIn(sentence.block).some(isReal)) return undefined;
  const isTied = isStatement(text) || fileOf(quote) !== undefined || named.kind === 'citation';
  return altered.changesMeaning || (isTied && !/\bcall|\binvok/.test(sentence.words))
    ? notSo('error', describeAlteration(text, file.label, altered))
    : undefined;
}

/** A declaration that is quoted with no file is held against the one file that defines its name. */
async function checkDeclaration(
  quote: Mention,
  name: string,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { hits } = await findOccurrences(context.code, name, 30);
  const [home, other] = hits.filter(({ kind }) => kind === 'definition');
  return home && !other ? check(quote, home.path, reading, context) : undefined;
}

function lookFor(quote: Mention, reading: Reading): Lookup['look'] | undefined {
  const { text, span, sentence } = quote;
  if (!isQuotation(quote)) return undefined;
  if (citationsIn(sentence.block).some(({ quoteSpan }) => quoteSpan?.start === span.start)) return undefined;
  const [named, other] = sentence.mentions.filter(namesPath);
  const onlyFile =
    named?.kind === 'path' &&
    sentence.mentions.length === 2 &&
    (isMarkedAsToday(quote) || (isStatement(text) && reading.zoneOf(sentence.block) === 'today'))
      ? named
      : undefined;
  const tied = isStatement(text) || HAS_VALUE.test(text) ? (fileOf(quote) ?? onlyFile) : undefined;
  if (!named) {
    const name = DECLARES.exec(text)?.slice(1).find(Boolean) ?? '';
    const isQuoted =
      (looksLikeSymbol(name) || /^[A-Z]{4}/.test(name)) && reading.isOfToday(quote) && !reading.shows(text);
    return isQuoted ? (context) => checkDeclaration(quote, name, reading, context) : undefined;
  }
  return async (context) =>
    (other ? undefined : await checkAltered(quote, named, reading, context)) ??
    (tied && check(quote, tied.text, reading, context));
}

/** Each piece of code that no citation quotes, as in "`a.js` declares `const LIMIT = 20`". */
export function quotesOfFiles(reading: Reading): Lookup[] {
  return reading.mentions.flatMap((quote): Lookup[] => {
    const look = lookFor(quote, reading);
    return look ? [{ block: quote.sentence.block, span: quote.span, look }] : [];
  });
}
