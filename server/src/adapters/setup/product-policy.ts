import { code } from '../../guidance/quote';

const MOST_LINES = 30;
const MOST_OF_A_FILE = 8;
const TIER = '(?:pro|premium|paid)';
const UPSELL = new RegExp(
  String.raw`\b(?:upgrade to|available (?:only )?(?:in|with)|only (?:in|with)|requires?|unlock\w*(?: \S+){0,6} with|included in|get|go|buy) (?:[\w-]+ ){0,4}${TIER}\b|\b${TIER}[ -](?:only|features?|version|add-?on|plan)\b|[([]${TIER}[)\]]`,
  'i',
);
const FLAG = /\b(?:is|has)_?(?:pro|premium|paid|paying)\b|can_use_premium_code|\b(?:pro|premium)_?only\b/i;
const BULLET = /^\s*(?:[*+-]|\d+\.)\s+/;

const INTRODUCTION = `# Product policy

What the scoper may not decide alone. A request for any of it is escalated to you. Write in plain words.

## Sold in a paid tier
`;

const REST = `
## Also mine to decide

- Changing a default, stored data, permissions or privacy.
- Adding a dependency, or a call to an outside service.
`;

/** A first product policy, from the upsell copy and the premium flags in these files. */
export function seedPolicy(texts: ReadonlyMap<string, string>): string {
  const found = new Map<string, string>();
  for (const [path, text] of texts) {
    for (const [line, said] of sayings(path, text).slice(0, /readme/i.test(path) ? MOST_LINES / 2 : MOST_OF_A_FILE))
      if (!found.has(said)) found.set(said, `- ${code(said)} (${code(`${path}:${line}`)})`);
  }
  const lines = [...found.values()].slice(0, MOST_LINES);
  const paid =
    lines.length > 0
      ? ["The project's own files say this. Put it in your own words, and remove what does not belong.", '', ...lines]
      : ["Nothing: the project's files name no paid tier."];
  return `${INTRODUCTION}\n${paid.join('\n')}\n${REST}`;
}

/** A readme lists what is sold under the line that announces it. */
function sayings(path: string, text: string): [line: number, said: string][] {
  const isProse = /\.(md|txt|rst)$/i.test(path);
  const found: [number, string][] = [];
  let listing = false;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line.trim() === '' || line.length > 1000) continue;
    if (isProse && /^[#= ]+change ?log/i.test(line)) break;
    const sells = UPSELL.test(line) || FLAG.test(line);
    const listed: boolean = listing && BULLET.test(line);
    if (sells || listed) found.push([index + 1, tidy(line)]);
    listing = listed || (isProse && sells && !BULLET.test(line));
  }
  return found;
}

function tidy(line: string): string {
  const words = line
    .replace(BULLET, '')
    .replace(/\]\([^)]*\)/g, ']')
    .replace(/\s+/g, ' ')
    .trim();
  return words.length > 200 ? `${words.slice(0, 200)}…` : words;
}
