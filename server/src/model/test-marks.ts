/** `(test: `, `(tests: `, or `(unchanged, test: `. */
const OPENING = /\((unchanged ?[,;] ?)?tests? ?:\s*/gi;
const QUOTED = /`([^`]+)`|"([^"]+)"|“([^”]+)”|'([^']+)'/g;
const QUOTED_LIST = new RegExp(`^(?:(?:${QUOTED.source})(?:[\\s,;&]|and\\b|test ?:)*)+(?=(?:unchanged)?\\))`, 'i');
const LAST_KIND = /[,;] ?unchanged$/i;
/** What may follow a mark on its line: other marks, and punctuation. */
const ENDS_LINE = /^[ \t`*_.,;]*(?:\((?:unchanged|manual|tests? ?:)|\n|$)/i;
const LONGEST_MARK = 2000;

/** The tests that an item names, and the item's text without those names, in which its other marks can be read. */
export function readTestMarks(item: string): { tests: string[]; rest: string } {
  const tests: string[] = [];
  let [rest, from] = ['', 0];
  for (const { 0: opening, 1: kind, index } of item.matchAll(OPENING)) {
    if (index < from) continue;
    const start = index + opening.length;
    const text = item.slice(start, start + LONGEST_MARK);
    const list = QUOTED_LIST.exec(text)?.[0];
    const end = list === undefined ? closingOf(text) : text.indexOf(')', list.length);
    if (end < 0 || !ENDS_LINE.test(text.slice(end + 1))) continue;
    const inside = text.slice(0, end).trim();
    const names = list
      ? [...list.matchAll(QUOTED)].map(([name]) => name.slice(1, -1))
      : inside.replace(LAST_KIND, '').split(/[,;]\s*test ?:/i);
    tests.push(...names.map((name) => name.replace(/\s+/g, ' ').trim()));
    rest += item.slice(from, index) + (kind !== undefined || LAST_KIND.test(inside) ? '(unchanged)' : '');
    from = start + end + 1;
  }
  return { tests: [...new Set(tests)], rest: rest + item.slice(from) };
}

/** Where the mark ends. A name may hold brackets, as in `parse() throws`. */
function closingOf(text: string): number {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth < 0) return index;
  }
  return text.lastIndexOf(')');
}
