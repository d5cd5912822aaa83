import { countAlone, countAtStart, type Count } from './count';
import { codeSpans, isSearch, mentionsInProse, readCommand, type Mention } from './in-prose';

interface Cell {
  text: string;
  start: number;
}

const COUNT_COLUMN =
  /^[\s*_`]*(?:(?:#|no\.|number) ?(?:of )?)?(?:hits?|(?:hit |match |line )?counts?|match(?:es)?|results?|occurrences|found|output|actual)\b/i;

/** A bar inside code does not end a cell. */
function cellsOf(row: string, offset: number): Cell[] {
  let masked = '';
  for (const { start, end } of codeSpans(row)) masked += row.slice(masked.length, start) + 'x'.repeat(end - start);
  masked += row.slice(masked.length);
  return [...masked.matchAll(/(?:^\s*\||\||^)((?:\\.|[^|])*)/g)].map(({ 0: all, 1: inner = '', index }) => {
    const start = index + all.length - inner.length;
    return { text: row.slice(start, start + inner.length), start: offset + start };
  });
}

const PIECE = /'[^']*'|"(?:[^"\\]|\\.)*"|\\\||\\.|[^'"\\|]+|./gs;

/** In a row, `\|` is "or" inside a pattern, however the tool spells that, and a pipe outside one. */
function unescapeBars(command: string): string {
  const stages: string[][] = [[]];
  for (const { 0: piece, index } of command.matchAll(PIECE)) {
    const spaced =
      command[index - 1] === ' ' || /^(?:\s|\\\||(?:[ef]?grep|rg|wc) -)/.test(command.slice(index + 2, index + 10));
    if (piece === '|' || (piece === '\\|' && spaced)) stages.push([]);
    else stages.at(-1)?.push(piece);
  }
  const unescapeStage = (pieces: string[]): string => {
    const bare = pieces.filter((piece) => !/^['"]/.test(piece)).join('');
    const fixed = /\bfgrep |\s-[a-zA-Z]*F|--fixed-strings/.test(bare);
    const extended = /^\s*(?:egrep|rg) |\s-[a-zA-Z]*[EP]|--(?:extended|perl)-regexp/.test(bare);
    // To a search for fixed strings, a line break is "or".
    const or = fixed ? '\n' : extended ? '|' : '\\|';
    return pieces
      .map((piece) => (piece === '\\|' ? `'${or}'` : piece.replace(/\\?\\\|/g, (bar) => (bar.length > 2 ? '\\|' : or))))
      .join('');
  };
  return stages.map(unescapeStage).join('|');
}

function mentionsInCell({ text, start }: Cell): Mention[] {
  if (/`|<code>/.test(text)) return mentionsInProse(text, start);
  const mention = readCommand(text, start);
  return isSearch(mention.command) && /\s-|[/'"]/.test(mention.command) ? [mention] : [];
}

export function mentionsInRow(row: string, offset: number, header: string): Mention[] {
  const cells = cellsOf(row, offset);
  const titles = cellsOf(header, 0);
  const mentions = cells.map(mentionsInCell);
  const commandColumns = mentions.flatMap((found, column) => (found.length > 0 ? [column] : []));

  commandColumns.forEach((column, index) => {
    const from = commandColumns.length === 1 ? 0 : column;
    const counts = cells.slice(from, commandColumns[index + 1]).flatMap(({ text, start }, at): Count[] => {
      if (from + at === column || !COUNT_COLUMN.test(titles[from + at]?.text ?? '')) return [];
      const count = countAtStart(text, start, true);
      return count ? [count] : [];
    });
    const next = cells[column + 1];
    const isOther = /\b(?:line|item|step|id|priority|expected|after|exit)\b/i.test(titles[column + 1]?.text ?? '');
    const stated = counts[0] ?? (next && !isOther ? countAlone(next.text, next.start) : undefined);
    const own = mentions[column] ?? [];
    for (const mention of own) {
      const shared = own.length > 1 && !mention.count && stated?.value !== 0;
      const count = mention.count ?? stated;
      const disagree = own.length === 1 && counts.some(({ value }) => value !== count?.value);
      mention.count = count && (shared || disagree) ? { span: count.span } : count;
      mention.command = unescapeBars(mention.command);
    }
  });
  return mentions.flat();
}
