import type { Mention } from '../references/mentions';
import { linesOf } from '../references/occurrences';
import { confirmed, notSo, replaceIn, type Lookup } from '../references/outcome';
import { filesMentioned } from '../references/paths';
import type { Reading } from '../references/reading';

/** After a path: " (383 lines)", " is about 400 lines long" or " has 1,200+ lines". */
const LENGTH =
  /^(?: \(| ?[—–:|,-] ?| (?:is|has|runs to) )(?:currently |already |only |just )?(?<rough>~|about |around |roughly |nearly |almost )?(?<least>over |more than )?(?<count>\d[\d,]{0,8})(?<plus>\+)? (?:lines|loc)(?: long| total| of code)?(?= ?[).,;:|—–-]|$| and )/;

function lengthOf(mention: Mention, reading: Reading): Lookup[] {
  const { rough, least, count = '', plus } = LENGTH.exec(mention.after)?.groups ?? {};
  if (!count) return [];
  const { page } = reading;
  const { block } = mention.sentence;
  const said = Number(count.replaceAll(',', ''));
  const start = page.text.indexOf(count, mention.span.end);
  const span = { start: mention.span.start, end: start + count.length };
  const look: Lookup['look'] = async (context) => {
    const [file, other] = await filesMentioned(mention.text, context);
    if (!file || other || file.path.endsWith('/')) return undefined;
    const { length } = await linesOf(file.tree, file.path);
    const found = `${file.label} has ${length} lines`;
    const allowed = Math.max(2, length * (rough ? 0.3 : 0.1));
    if (least || plus ? length >= said - allowed : Math.abs(length - said) <= allowed) return confirmed(`${found}.`);
    // In a plan's steps, the number may be the size of the change.
    const stance = reading.stanceOf(mention);
    const isOfToday = reading.zoneOf(block) === 'today' ? stance !== 'planned' : stance === 'stated' && !rough;
    if (!isOfToday || stance === 'made' || stance === 'aside') return undefined;
    return notSo('error', `${found}, not ${count}.`, [replaceIn(page, span, count, `${length}`)]);
  };
  return [{ block, span, look }];
}

/** Each file whose length the page gives. */
export const lengthsIn = (reading: Reading): Lookup[] =>
  reading.mentions.flatMap((mention) => (mention.kind === 'path' ? lengthOf(mention, reading) : []));
