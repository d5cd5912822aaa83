import { posix } from 'node:path';
import type { Block } from '../../model/markdown';
import type { Page, Severity } from '../rule';
import { isFileName, mentionsIn, partsOf, type Mention } from './mentions';
import { wholeWord } from './occurrences';
import { isDenied, isMade, isMarkedAsToday, stanceOf, type Stance } from './stance';
import { zonesOf, type Zone } from './zones';

/** What a page as a whole says of the things that it mentions. */
export interface Reading {
  page: Page;
  mentions: readonly Mention[];
  zoneOf(block: Block): Zone;
  stanceOf(mention: Mention): Stance;
  /** Whether the rest of the page only states things of it. What a plan is to make or change, it also lists, orders or shows. */
  isOnlyStated(mention: Mention): boolean;
  /** Whether its section, or its own sentence, is about the code as it is. */
  isOfToday(mention: Mention): boolean;
  /** The text of the block's heading, of the items that it is inside, and of its table's first row. */
  leadsTo(block: Block): string[];
  /** Whether the page, anywhere, makes this file or name, or says that it is not there. */
  makes(key: string): boolean;
  /** Whether one of the page's code blocks holds the word. */
  shows(word: string): boolean;
  /** The severity of finding that what is mentioned is not there. Undefined when the page does not say that it is. */
  severityOf(mention: Mention): Severity | undefined;
}

/** A line above a list of files that are to be made, such as "New files:" or "### Create". */
const LEADS_TO_NEW = /\b(?:new|create|created|creates|add|added|generated?|missing|gaps?|delete|deleted|removed?)\b/i;

/** What tells one mentioned thing from another: a file's own name, or a name's last part. */
export function keyOf({ kind, text }: Pick<Mention, 'kind' | 'text'>): string {
  if (kind === 'path' || kind === 'citation') return posix.basename(text.replace(/[:#]L?\d.*/, ''));
  return kind === 'name' ? (partsOf(text).at(-1) ?? text) : text;
}

/** The blocks that lead to each block: its heading, the items that it is inside, and a table's first row. */
function leadsOf(blocks: readonly Block[]): Map<Block, string[]> {
  const leads = new Map<Block, string[]>();
  let open: string[] = [];
  for (const block of blocks) {
    open = open.slice(0, block.depth);
    leads.set(block, [block.headings.slice(1).at(-1) ?? '', block.header ?? '', ...open.filter(Boolean)]);
    open[block.depth] = block.raw.length < 120 ? block.raw : '';
  }
  return leads;
}

/** "Changes: Create the module", in the sentence or the block that follows a file's name. */
const MAKES_IT =
  /^[*_\s]*(?:changes?|action|status|purpose|type)[*_:\s]+(?:create|new)\b|^[*_\s]*(?:create|new)\b[^`]*(?:file|module|class|component)/i;

/** A line of a drawn tree of files: "rows.ts   NEW" or "rows.ts # new". */
const MARKED_NEW = /\bNEW\b|[(#←/] ?[Nn]ew\b/;

/** What is called unused is there. */
const isSaidToBeAbsent = (mention: Mention): boolean =>
  isDenied(mention) && !/^ (?:is (?:unused|dead code)|has no call)/.test(mention.after);

function read(page: Page): Reading {
  const mentions = page.blocks.flatMap(mentionsIn);
  const zones = zonesOf(page);
  const zoneOf = (block: Block): Zone => zones.get(block) ?? 'today';
  const byKey = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const key = keyOf(mention);
    if (!byKey.get(key)?.push(mention)) byKey.set(key, [mention]);
  }
  const fences = page.blocks.flatMap(({ code }) => code.map(({ raw }) => raw)).join('\n');
  const inlineCode = mentions.flatMap(({ kind, text }) => (kind === 'code' ? text : [])).join('\n');
  const listed = page.spec ? page.spec.files.new.join('\n') : page.front.source;
  const marked = fences
    .split('\n')
    .filter((line) => MARKED_NEW.test(line))
    .join('\n');
  let leads: Map<Block, string[]> | undefined;
  const leadsTo = (block: Block): string[] => (leads ??= leadsOf(page.blocks)).get(block) ?? [];

  function isListedAsNew(mention: Mention): boolean {
    const { before, sentence } = mention;
    const { block, span } = sentence;
    const opensBlock = /^[^a-z]*(?:(?:file|path|location)s?: )?$/.test(before) || block.kind === 'row';
    if (!opensBlock) return false;
    const following = [page.text.slice(span.end, Math.min(block.span.end, span.end + 200)), block.next?.raw ?? ''];
    // "Task 1: Add the export" heads no list of new things, if a cell under it states something.
    const isCell = block.kind === 'row' && isStatedOfToday(mention);
    const above = leadsTo(block).filter((lead) => !isCell || !/^\W*(?:task|phase|step) /i.test(lead));
    return above.some((lead) => LEADS_TO_NEW.test(lead)) || following.some((text) => MAKES_IT.test(text.slice(0, 200)));
  }

  /** Whether the page's first word of it is that it is there today. No later step or code block then excuses it. */
  function isThereFromStart(key: string): boolean {
    const [first] = byKey.get(key) ?? [];
    if (!first || !/\b(?:already|existing|currently|today)\b/.test(first.sentence.words)) return false;
    const stance = stanceOf(first, zoneOf(first.sentence.block));
    const isStressed = stance === 'insisted' || (stance === 'stated' && isMarkedAsToday(first));
    return isStressed && page.text.indexOf(key) >= first.sentence.span.start;
  }

  const made = new Map<string, boolean>();
  function makes(key: string): boolean {
    const isIt =
      made.get(key) ??
      (wholeWord(key).test(listed) ||
        (!isThereFromStart(key) &&
          ((isFileName(key) && wholeWord(key).test(marked)) ||
            (byKey.get(key) ?? []).some((one) => isMade(one) || isSaidToBeAbsent(one) || isListedAsNew(one)))));
    made.set(key, isIt);
    return isIt;
  }

  const isStatedOfToday = (one: Mention): boolean => {
    const zone = zoneOf(one.sentence.block);
    return zone !== 'outcome' && stanceOf(one, zone) === 'stated';
  };

  function isOnlyStated(mention: Mention): boolean {
    const key = keyOf(mention);
    const stem = isFileName(key) ? key.replace(/\..*/, '') : key;
    const mayBeWork = (one: Mention): boolean => one.sentence !== mention.sentence && !isStatedOfToday(one);
    // A file's name in plain letters, such as `notebook`, is in any code. Only an import or a definition tells of the file.
    const asModule = String.raw`(?:/|\b(?:from|import|mod|def|func|function|const) [\w.]*)${stem}\b|\b${stem}\.[a-z]{2,3}\b`;
    const isShown = shows(stem) && (stem === key || !/^[a-z_]+$/.test(stem) || new RegExp(asModule).test(fences));
    return !byKey.get(key)?.some(mayBeWork) && !isShown && !inlineCode.includes(`${key}(`);
  }

  function isOfToday(mention: Mention): boolean {
    const zone = zoneOf(mention.sentence.block);
    if (zone !== 'steps')
      return zone === 'today' || (zone === 'outcome' && /\bcurrently\b/.test(mention.sentence.words));
    const stance = stanceOf(mention, zone);
    return isMarkedAsToday(mention) || stance === 'insisted' || (stance === 'stated' && isOnlyStated(mention));
  }

  function severityOf(mention: Mention): Severity | undefined {
    const stance = stanceOf(mention, zoneOf(mention.sentence.block));
    if (stance === 'made' || stance === 'aside') return undefined;
    return stance === 'insisted' || (isOfToday(mention) && stance !== 'planned') ? 'error' : 'warning';
  }

  const shows = (word: string): boolean =>
    fences.includes(word) && wholeWord(word).test(fences) && !isThereFromStart(word);
  return {
    page,
    mentions,
    zoneOf,
    isOnlyStated,
    isOfToday,
    leadsTo,
    makes,
    shows,
    severityOf,
    stanceOf: (one) => stanceOf(one, zoneOf(one.sentence.block)),
  };
}

const readings = new WeakMap<Page, Reading>();

export function readingOf(page: Page): Reading {
  const reading = readings.get(page) ?? read(page);
  readings.set(page, reading);
  return reading;
}
