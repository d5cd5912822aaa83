/** The start and the end of a text, in about `length` characters. `whole` says where the rest can be read. */
export function excerpt(text: string, length: number, whole = ''): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const note = `[… ${text.length - 2 * half} characters are left out here.${whole && ` ${whole}`}]`;
  return `${text.slice(0, half)}\n${note}\n${text.slice(text.length - half)}`;
}

/** The length to which the longest texts must be cut, for all of them to fit in `total` characters. */
export function maxLengthToFit(texts: readonly (string | { text: string })[], total: number): number {
  const lengths = texts
    .map((each) => (typeof each === 'string' ? each : each.text).length)
    .sort((one, other) => one - other);
  let left = Math.max(0, total);
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

/** The first texts that fit in `total` characters together. */
export function firstThatFit(texts: readonly string[], total: number): string[] {
  let used = 0;
  return texts.filter(({ length }) => (used += length + 1) <= total);
}
