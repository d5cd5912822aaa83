// Finds the code that a quotation copies with one small change. A quotation that only leaves things out is not altered.

import type { Lines } from './locate';

interface Alteration {
  line: number;
  /** The line as it stands. */
  text: string;
  /** A value or an operator differs, which a writer who retells code with other names would have kept. */
  changesMeaning: boolean;
}

const TOKEN = /(?<!\w)['"][^'"]*['"]|\d+(?:\.\d+)?\b|[\p{L}\d_$]+|[=<>!]=+|[=-]>|&&|\|\||\?\?|[+-]=|\S/gu;
const VALUE = /^(?:'.|\d|(?:true|false|null|nil|none|undefined)$)/i;
const OPERATOR = /^(?:[=<>!]=+|[<>+*/-]|&&|\|\||\?\?|[+-]=|and|or)$/;
const NEGATION = /^(?:!|not)$/;
const WORD = /^[\p{L}_$]/u;
const FEWEST_TOKENS = 3;
const LONGEST_LINE = 400;

/** The `<id>` of `open('/rows/<id>')`, which stands for code that is not given. A tag that is closed is none. */
export const STAND_IN = /(?<=[/=:(,'"-] ?)<[a-z][\w -]*>(?!.*<\/)/;

const tokensOf = (code: string): string[] => code.replaceAll('"', "'").match(TOKEN) ?? [];

/** How the quoted tokens differ from those of the code that start at `start`. Undefined unless in just one. */
function changeAt(quoted: string[], code: string[], start: number): 'meaning' | 'name' | undefined {
  const at = quoted.findIndex((token, index) => token !== code[start + index]);
  const [said, real] = [quoted[at], code[start + at]];
  if (said === undefined || real === undefined) return undefined;
  const goesOn = (from: number, inCode: number): boolean =>
    quoted.slice(from).every((token, index) => token === code[start + inCode + index]);
  if (NEGATION.test(said) && goesOn(at + 1, at)) return 'meaning';
  if (at > 0 && NEGATION.test(real) && goesOn(at, at + 1)) return 'meaning';
  if (!goesOn(at + 1, at + 1)) return undefined;
  if ([VALUE, OPERATOR].some((kind) => kind.test(said) && kind.test(real))) return 'meaning';
  return WORD.test(said) && WORD.test(real) && !VALUE.test(said) && quoted.length > 5 ? 'name' : undefined;
}

/** For a quotation that the file does not hold. Only the lines `within` are looked at. */
export function alterationOf(
  quote: string,
  lines: readonly string[],
  within: Lines = { from: 1, to: lines.length },
): Alteration | undefined {
  const quoted = tokensOf(quote.replace(/^(?:elif|if) |\s*[;,{:]$/g, ''));
  if (quoted.length < FEWEST_TOKENS || /\.{3}|…|^<\w+>$/.test(quote) || STAND_IN.test(quote)) return undefined;
  const words = quoted.filter((token) => WORD.test(token));
  for (let line = Math.max(1, within.from); line <= Math.min(within.to, lines.length); line++) {
    const text = lines[line - 1] ?? '';
    if (text.length > LONGEST_LINE || !words.slice(0, 2).some((word) => text.includes(word))) continue;
    const code = tokensOf(text);
    const change = code.map((_, start) => changeAt(quoted, code, start)).find(Boolean);
    if (change) return { line, text: text.trim(), changesMeaning: change === 'meaning' };
  }
  return undefined;
}

export const describeAlteration = (quote: string, path: string, { line, text }: Alteration): string =>
  `${path}:${line} has \`${text}\`, not \`${quote}\`. Quote the code as it stands.`;
