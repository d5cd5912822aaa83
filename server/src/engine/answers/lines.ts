import { diffArrays } from 'diff';

/** An answer and its document differ in few places. One that differs in more keeps the document's line numbers. */
const MOST_EDITS = 2000;

/** Turns a line of the document that the engine saved into the line of the answer that it came from. */
export function lineInAnswer(document: string, answer: string): (line: number) => number {
  // The engine adds to the middle or the end of a line, so lines are matched by how they start.
  const startsOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim().slice(0, 16));
  const lines: number[] = [];
  let next = 1;
  let replaced = 0;
  for (const { added, removed, count } of diffArrays(startsOf(answer), startsOf(document), {
    maxEditLength: MOST_EDITS,
  }) ?? []) {
    for (let at = 0; at < count && !removed; at++) lines.push(added ? next - Math.max(0, replaced - at) : next + at);
    if (!added) next += count;
    replaced = removed ? count : 0;
  }
  return (line) => lines[line - 1] ?? line;
}
