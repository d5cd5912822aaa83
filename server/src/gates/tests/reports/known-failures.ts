const SEPARATOR = /::|[›>./\\#:[(]| with data set /;

/** Without case, spaces and punctuation, and without the word `test`, which testdox leaves out. */
const normalized = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .replaceAll('test', '') || text.trim();

/**
 * Whether an entry of `known_failures` names this test: whole, or by any unbroken part of its path, such as
 * `Feed_Test::test_remote` for `Acme\Feed_Test::test_remote with data set #1`.
 */
export function isKnownAs(name: string, entry: string): boolean {
  if (name === entry) return true;
  const wanted = normalized(entry);
  const parts = name.split(SEPARATOR).filter((part) => part.trim() !== '');
  return parts.some((_, start) => {
    for (let end = start + 1; end <= parts.length; end++) {
      if (normalized(parts.slice(start, end).join(' ')) === wanted) return true;
    }
    return false;
  });
}
