import type { Mention } from '../references/mentions';
import { linesOf } from '../references/occurrences';
import { confirmed, notSo, replaceIn, type Lookup } from '../references/outcome';
import { filesMentioned } from '../references/paths';
import type { Reading } from '../references/reading';

/** "383 lines", "about 400 lines", "1.2k lines", "1,200+ LOC" or "210-line". */
const COUNT = String.raw`(?<rough>[~≈] ?|approx |about |around |roughly |nearly |close to |almost |approximately |some )?(?<least>over |more than )?(?<most>under |less than |fewer than )?(?<count>\d[\d,]{0,8}(?:(?:\.\d)?k)?)(?<plus>\+)?(?:-odd)?(?: lines| loc|-line)\b`;
/** What a file "is", or what a cell has for it, is all of it, whatever follows; but not "is 20 lines shorter". */
const IS_ALL_OF_IT = String.raw`(?<=^ (?:is (?:[a-z]+ ){0,2}\S+|\| \S+\+) ?(?:lines|loc|-line)) (?!(?:(?:short|long|small|bigg|larg|few)er|more|less|too|over|under|above|below|away|short|from|past|[a-z]+ed|change|diff|edit|fix|patch|addition)\b)`;
/** After a path, with only words and marks between. What follows shows that the count is of the whole file. */
const COUNT_AFTER = new RegExp(
  String.raw`^(?<link>[^A-Z\d.;]{1,50}?)${COUNT}(?: long| total| in total| in it| of (?:code|(?:type|java)script|[jt]sx?|php|python|go|ruby|css)| (?:[a-z]+ )?(?:file|module|monolith))?(?: today| now| already)?(?= ?[).,;:|—–-](?!\w)|$| (?:and|but|so|with) |(?<=file|module|long) |${IS_ALL_OF_IT})`,
);
/** Before a path: "at 240 lines, " or "the 240-line ". */
const COUNT_BEFORE = new RegExp(
  String.raw`(?:^(?:at|with) (?:its )?(?=.*, $)|\bthe (?=\S+-line )|\ball (?=\S+ lines of $))${COUNT}(?: long| file| module| of)?,? $`,
);
/** Words that may stand between a file and its length. Any other may bring in a part of the file, or a change to it. */
const LINK =
  /^(?:[^a-z]|\b(?:which|that|it|file|module|component|itself|alone|is|are|has|grown|reached|runs|spans|weighs|stands|sits|comes|totals|measures|contains|holds|long|large|big|small|short|huge|tiny|an?(?: [a-z]+)?|at|to|in|with|currently|already|only|just|now|still|today)\b)+$/;

function countOf({ before, after }: Mention): Record<string, string | undefined> {
  const groups = COUNT_AFTER.exec(after)?.groups;
  return groups &&
    LINK.test(groups.link?.replace(/^ [a-z]+s (?:(?!that |which )[a-z]+,? ){1,6}(?:and is|at) /, ' ') ?? '')
    ? groups
    : (COUNT_BEFORE.exec(before)?.groups ?? {});
}

function lengthOf(mention: Mention, reading: Reading): Lookup[] {
  const { link, rough, least, most, count = '', plus } = countOf(mention);
  if (!count) return [];
  const { page } = reading;
  const { block } = mention.sentence;
  const said = parseFloat(count.replaceAll(',', '')) * (count.endsWith('k') ? 1000 : 1);
  const digits = count.replace('k', '');
  const start = link ? page.text.indexOf(digits, mention.span.end) : page.text.lastIndexOf(digits, mention.span.start);
  const countSpan = { start, end: start + count.length };
  const span = { start: Math.min(start, mention.span.start), end: link ? countSpan.end : mention.span.end };
  const look: Lookup['look'] = async (context) => {
    const [file, other] = await filesMentioned(mention.text, context);
    if (!file || other || file.path.endsWith('/')) return undefined;
    const { length } = await linesOf(file.tree, file.path);
    const found = `${file.label} has ${length} lines`;
    const allowed = Math.max(2, length * (rough || digits !== count ? 0.3 : 0.1));
    if ((most || length >= said - allowed) && (least || plus || length <= said + allowed))
      return confirmed(`${found}.`);
    // In a plan's steps, the number may be the size of the change.
    const stance = reading.stanceOf(mention);
    const hasVerb = reading.zoneOf(block) === 'steps' && /\b(?:is|has)\b/.test(link ?? '');
    const isOfToday =
      reading.isOfToday(mention) || /\b(?:currently|already)\b/.test(link ?? '')
        ? stance !== 'planned' || /\b(?:is|has|currently|already)\b/.test(link ?? '')
        : (stance === 'stated' && (!rough || hasVerb)) ||
          (stance === 'listed' && plus && reading.zoneOf(block) === 'steps');
    if (!isOfToday || stance === 'made' || stance === 'aside') return undefined;
    return notSo('error', `${found}, not ${count}.`, [
      replaceIn(page, countSpan, page.text.slice(start, countSpan.end), `${length}`),
    ]);
  };
  return [{ block, span, look }];
}

/** Each file whose length the page gives. */
export const lengthsIn = (reading: Reading): Lookup[] =>
  reading.mentions.flatMap((mention) => (mention.kind === 'path' ? lengthOf(mention, reading) : []));
