import { diffArrays } from 'diff';

/** A diff costs the square of this. Past it, every line counts as changed. */
const MOST_CHANGES = 2000;

export interface Line {
  text: string;
  line: number;
}

/** The lines that a change removes and adds, each with its number in its own version. Blank lines are left out. */
export function lineDiff(before: string, after: string): { removed: Line[]; added: Line[] } {
  const linesOf = (source: string): Line[] =>
    source.split(/\r?\n/).flatMap((text, index) => (text.trim() ? { text, line: index + 1 } : []));
  const alsoIn = (lines: Line[], others: Line[]): Line[] => {
    const texts = new Set(others.map(({ text }) => text));
    return lines.filter(({ text }) => texts.has(text));
  };
  const [old, now] = [linesOf(before), linesOf(after)];
  const options = { comparator: (a: Line, b: Line) => a.text === b.text, maxEditLength: MOST_CHANGES };
  const [oldShared, nowShared] = [alsoIn(old, now), alsoIn(now, old)];
  const kept = new Set<Line | undefined>();
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(oldShared, nowShared, options) ?? [])
    for (let index = 0; index < count; index++) {
      if (added) nowAt++;
      else if (removed) oldAt++;
      else kept.add(oldShared[oldAt++]).add(nowShared[nowAt++]);
    }
  return { removed: old.filter((line) => !kept.has(line)), added: now.filter((line) => !kept.has(line)) };
}
