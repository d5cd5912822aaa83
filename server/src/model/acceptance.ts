import type { Block } from './markdown';
import type { Flaw, Span } from './span';
import { readTestMarks } from './test-marks';

export interface AcceptanceItem {
  number: number;
  text: string;
  kind: 'ordinary' | 'unchanged' | 'manual';
  /** The tests of the project's suite that prove it, from `(test: NAME)`. With none, it needs a check. */
  tests: string[];
  span: Span;
}

const HEADING =
  /^[^\p{L}]*acceptance(?: (?:criteri(?:a|on)|items?|tests?|checks?|checklist|list))?(?: *[(:—–].*|[^\p{L}]*)$/iu;
const KIND_MARK = /\((unchanged|manual)(?:ly| check| test)?(?: ?[:;,—–] [^()]*)?\)/gi;

/** The items under Acceptance, numbered as the page shows them. Bullets count on from the item before. */
export function readAcceptance(text: string, blocks: readonly Block[]): { items: AcceptanceItem[]; flaws: Flaw[] } {
  const section = blocks.filter(({ headings }) => headings.some((title) => title.length < 200 && HEADING.test(title)));
  const items: AcceptanceItem[] = [];
  const flaws: Flaw[] = [];
  let typedBefore: number | undefined;
  for (const { item, depth, quoted, span: own, raw } of section) {
    if (!item || depth !== 1 || quoted) continue;
    const previous = items.at(-1)?.number ?? 0;
    const number = item.number ?? previous + 1;
    const typed = item.number === undefined ? number : parseInt(text.slice(item.span.start, item.span.start + 10));
    const span = { start: own.start, end: item.span.end };
    const words = text
      .slice(span.start, span.end)
      .replace(/\r\n?/g, '\n')
      .replace(/^(?:[-*+]|\d+[.)])(?:\s+|$)/, '')
      .trim();
    const { tests, rest } = readTestMarks(words);
    const marked = tests.length > 0 ? rest : raw || words;
    const marks = new Set(
      [...marked.replace(/`(?!\()[^`]*`/g, '').matchAll(KIND_MARK)].map(([, mark]) => mark?.toLowerCase()),
    );
    const say = (message: string): void => void flaws.push({ span: item.span, message });
    // A check is named for its item's number, so the file and the page must agree on it. `1.` on every line is fine.
    if (items.length > 0 && number <= previous)
      say(`Acceptance item ${number} comes after item ${previous}. Number the items once, from top to bottom.`);
    else if (typed !== number && typed !== typedBefore)
      say(`This acceptance item is typed as ${typed}, but Markdown shows it as ${number}. Number the items in order.`);
    if (words === '') say(`Acceptance item ${number} is empty. Say what a user would see, or remove it.`);
    if (marks.size > 1) say(`Acceptance item ${number} is both \`(unchanged)\` and \`(manual)\`. Keep one.`);
    if (tests.includes('')) say(`Acceptance item ${number} has \`(test:)\` with no name. Give the test's title.`);
    if (tests.length > 0 && marks.has('manual'))
      say(`Acceptance item ${number} is \`(manual)\` and names a test. Keep one.`);
    typedBefore = typed;
    const kind = marks.has('manual') ? 'manual' : marks.has('unchanged') ? 'unchanged' : 'ordinary';
    items.push({ number, text: words, kind, tests, span });
  }
  const lack = missingItemsMessage(items, section.length > 0);
  if (lack) flaws.push({ span: (section[0] ?? blocks[0])?.span ?? { start: 0, end: 0 }, message: lack });
  return { items, flaws };
}

function missingItemsMessage(items: AcceptanceItem[], hasSection: boolean): string | undefined {
  const advice = 'Add a numbered item about new behaviour that a user could see.';
  if (!hasSection)
    return 'The spec has no `## Acceptance` heading. Add one, with a numbered list of what a user could see.';
  if (items.length === 0) return `There is no list item under Acceptance. ${advice}`;
  if (items.some(({ kind }) => kind === 'ordinary')) return undefined;
  return `Every acceptance item is \`(unchanged)\` or \`(manual)\`, so no check would prove the change. ${advice}`;
}
