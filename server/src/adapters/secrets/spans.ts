/** Where a secret lies in a text: from its first character to just after its last. */
export type SecretSpan = readonly [start: number, end: number];

export const MASK = '[REDACTED]';

/** The span of each match's last group, which must end where the match does, or else of the whole match. */
export function matchSpans(
  text: string,
  pattern: RegExp,
  accept: (value: string) => boolean = () => true,
): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (const match of text.matchAll(pattern)) {
    const value = match.findLast((group) => group !== undefined) ?? '';
    const end = match.index + match[0].length;
    if (value !== '' && accept(value)) spans.push([end - value.length, end]);
  }
  return spans;
}

/** The text between `from` and `to`, with one mask for each stretch that spans cover. */
export function mask(text: string, spans: SecretSpan[], from = 0, to = text.length): string {
  let result = '';
  let next = from;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (end <= next || start >= to) continue;
    if (start > next || result === '') result += text.slice(next, Math.max(start, next)) + MASK;
    next = end;
  }
  return result + text.slice(next, Math.max(to, next));
}
