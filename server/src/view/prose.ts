export type TextPiece = { text: string; code: boolean; cites?: { file: string; line: number } };

const CITATION = /(?<![\w@./:-])(@?[\p{L}\d_.-][\p{L}\d_./-]{0,300}\.[a-z]\w{0,9}):(\d{1,9})(?:[-–]\d{1,9})?/giu;
const HOST = /^[^/]*\.(?:com|org|net|io|dev|app|local|test|invalid)$/i;

/** An agent's text, cut at its code spans and citations. No other markup means anything. */
export function splitAtCitations(text: string): TextPiece[] {
  return text.split(/`([^`\n]+)`/).flatMap((part, index) => {
    const code = index % 2 === 1;
    const pieces: TextPiece[] = [];
    let end = 0;
    for (const { 0: whole, 1: file = '', 2: line, index: start } of part.matchAll(CITATION)) {
      if (HOST.test(file)) continue;
      pieces.push({ text: part.slice(end, start), code }, { text: whole, code, cites: { file, line: Number(line) } });
      end = start + whole.length;
    }
    return [...pieces, { text: part.slice(end), code }].filter((piece) => piece.text !== '');
  });
}

/** A code span, which is kept as it is; or `**Recommended**`, but not the stars of a glob. */
const CODE_OR_BOLD = /`[^`\n]+`|(?<!\S)\*\*([\p{L}`][^*\n]*)\*\*/gu;

/** Agents often mark words as bold, and nothing here shows that. */
export const withoutBold = (text: string): string =>
  text.replace(CODE_OR_BOLD, (whole, words?: string) => words ?? whole);

export function oneLine(text: string, limit = 200): string {
  const line = text
    .slice(0, limit * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}

/** For where there is no room for a whole message. */
export const firstSentence = (text: string): string => text.split(/\n|(?<=\.) (?=[A-Z])/, 1)[0] ?? '';

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
