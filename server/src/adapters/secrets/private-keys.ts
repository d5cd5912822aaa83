import type { SecretSpan } from './spans';

/** More than a 8192-bit key needs, with a prefix on every line. */
export const LONGEST_KEY = 16_000;

const BEGIN = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const LINE = /(?:(?!\\[nr])[^\r\n])+|\\[nr]/g;
const BASE64 = /(?:[A-Za-z\d+/=]|\\\/){20,}(?: [A-Za-z\d+/=]+)*/;
const LAST_LINE = /^([\s#>+*"'|-]*)([A-Za-z\d+/=]+)["',;. ]*$/;

/**
 * The lines of each private key. A line is judged by those above it alone, so a stream need hold none back, and a key
 * that was cut short does not swallow the output after it.
 */
export function privateKeys(text: string): SecretSpan[][] {
  return [...text.matchAll(BEGIN)].map((begin) => {
    const from = begin.index + begin[0].length;
    const rest = text.slice(from, from + LONGEST_KEY);
    const end = rest.indexOf('-----');
    const spans: SecretSpan[] = [];
    let others = 0;
    for (const { 0: line, index } of (end < 0 ? rest : rest.slice(0, end)).matchAll(LINE)) {
      if (/^\\[nr]$|^[\s"'.+,]*$/.test(line)) continue;
      const full = BASE64.exec(line);
      const last = spans.length > 0 ? LAST_LINE.exec(line) : null;
      const start = from + index + (full?.index ?? last?.[1]?.length ?? 0);
      const body = full?.[0] ?? last?.[2];
      if (body !== undefined) spans.push([start, start + body.length]);
      // Only a few headers, such as `Proc-Type`, come before the body.
      else if (spans.length > 0 || ++others > 3) break;
    }
    return spans;
  });
}
