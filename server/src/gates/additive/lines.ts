/** The lines of `text` that `other` lacks, wherever they stand. A repeated line counts each time. */
export function linesOnlyIn(text: string, other: string): { text: string; line: number }[] {
  const left = new Map<string, number>();
  const others = other.split('\n');
  const lines = text.split('\n');
  // Matching the common end first puts a repeated line, such as `}`, at the place where it was added.
  while (lines.length > 0 && lines.at(-1) === others.at(-1)) {
    lines.pop();
    others.pop();
  }
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1);
  return lines.flatMap((line, index) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count > 0 || line.trim() === '' ? [] : [{ text: line, line: index + 1 }];
  });
}
