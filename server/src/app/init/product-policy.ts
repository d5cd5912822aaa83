import { code } from '../../guidance/quote';

const MOST_LINES = 40;
const MOST_OF_A_FILE = 8;
const TIER = '(?:pro|premium|paid)';
const UPSELL = new RegExp(
  String.raw`\b(?:upgrad(?:e|ing) to|available (?:only )?(?:in|with)|only (?:in|with)|requires?|unlock\w*(?: \S+){0,6} with|included in|get|go|buy) (?:[\w-]+ ){0,4}${TIER}\b|\b${TIER}[ -](?:only|features?|version|add-?ons?|plans?|licen[cs]es?)\b|[([]${TIER}[)\]]|\b(?:to|with|in) the full version\b`,
  'i',
);
/** Other comments that name the tier are about the upsell's own code. */
const MARKED = new RegExp(String.raw`^${TIER}[ -](?:only|feature):|\b${TIER}[ -](?:only|feature)\W*$|\(${TIER}\)`, 'i');
const LABEL = /\b(?:pro|premium|paid|full|version|only|features?|upgrade|available|get|go|buy|now|to|in|the)\b/gi;
const FLAG =
  /\b(?:is|has)_?(?:pro|premium|paid|paying|full_?version)\b|can_use_premium_code\w*|\b(?:pro|premium)_?only\b/i;
const BULLET = /^\s*(?:[*+-]|\d+\.)\s+/;
const COMMENT = /^\s*(?:\/\/+|\/\*+|\*|#)\s*/;
const LITERAL = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;

type PaidTierMention = [line: number, said: string];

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
    const lines = text.split(/\r?\n/).map((line) => (line.length > 2000 ? '' : line));
    const sayings = /(^|\/)readme(\.(md|txt|rst))?$/i.test(path)
      ? inReadme(lines).slice(0, MOST_LINES / 2)
      : inCode(lines).slice(0, MOST_OF_A_FILE);
    for (const [line, said] of sayings) if (!found.has(said)) found.set(said, `- ${said} (${code(`${path}:${line}`)})`);
  }
  const lines = [...found.values()].slice(0, MOST_LINES);
  const paid =
    lines.length > 0
      ? ["The project's own files say this. Put it in your own words, and remove what does not belong.", '', ...lines]
      : ["Nothing: the project's files name no paid tier."];
  return `${INTRODUCTION}\n${paid.join('\n')}\n${REST}`;
}

/** A readme lists what is sold under the line or the heading that announces it. */
function inReadme(lines: string[]): PaidTierMention[] {
  const found: PaidTierMention[] = [];
  let [listing, heading] = [false, ''];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    if (/^[#= ]+change ?log/i.test(line)) break;
    const words = withoutMarkup(line.replace(BULLET, ''));
    const isHeading = /^(#+|=+) /.test(line);
    // The first line is the product's own name.
    if (isHeading) heading = index === 0 ? '' : words;
    const isAboutFree = /\b(?:lite|free) (?:version|plan)\b/i.test(heading);
    const isAboutPaid = !isAboutFree && /\b(?:pro|premium)\b(?! tips?)/i.test(heading) && !heading.includes('?');
    const listed: boolean = (listing || isAboutPaid) && BULLET.test(line);
    const selling = words
      .split(/(?<=[.!?]) /)
      .filter((sentence) => UPSELL.test(sentence) || (isAboutFree && /\b(?:does not|doesn.t|cannot)\b/.test(sentence)))
      .join(' ');
    if (listed || (!isHeading && namesFeature(selling))) found.push([index + 1, quoted(listed ? words : selling)]);
    listing = listed || (UPSELL.test(words) && !BULLET.test(line));
  }
  return found;
}

/** The words that a user would read, without the code around them, and each flag by its name. */
function inCode(lines: string[]): PaidTierMention[] {
  return lines.flatMap((line, index): PaidTierMention[] => {
    const isComment = COMMENT.test(line);
    const flag = isComment ? undefined : FLAG.exec(line)?.[0];
    if (flag) return [[index + 1, `Whatever is behind ${code(flag)}`]];
    if (!/pro|premium|paid|full version/i.test(line)) return [];
    const bare = withoutMarkup(line.replace(COMMENT, '').replace(/\*\/\s*$/, ''));
    const literals = [...bare.matchAll(LITERAL)].map(([, single, double]) => single ?? double ?? '');
    const phrases = literals.filter((text) => text.trim() !== '' && text.includes(' '));
    const words = isComment || literals.length === 0 ? bare : phrases.map((text) => text.trim()).join(' … ');
    const sells = (isComment ? MARKED : UPSELL).test(words) && namesFeature(words);
    return sells ? [[index + 1, quoted(words.replace(/\\(['"])/g, '$1'))]] : [];
  });
}

/** False for words such as "Pro version only", which name no feature. */
function namesFeature(words: string): boolean {
  return /[a-z]{3}/i.test(words.replace(LABEL, ''));
}

function withoutMarkup(line: string): string {
  return line
    .replace(/<\/?[a-z](?:->|[^<>]){0,400}>/gi, '')
    .replace(/\[([^[\]]*)\]\([^)]*\)/g, '$1')
    .replaceAll('**', '')
    .replace(/\s+/g, ' ')
    .trim();
}

function quoted(words: string): string {
  return code(words.length > 200 ? `${words.slice(0, 200).replace(/ \S*$/, '')}…` : words);
}
