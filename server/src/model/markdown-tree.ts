import type { RootContent } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { LimitError } from './limits';

const MAX_LINES = 50_000;
const MAX_CELLS = 100_000;
const MAX_BLOCK_LINES = 8000;
const WINDOW_LINES = 500;
const MAX_LAZY_LINES = 500;
const TOO_DEEP =
  /^(?![-* \t]*\r?$)(?:(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])){33}|(?: {129}|\t{33})[ \t]*(?:[-*+]|\d+[.)])[ \t])/m;

/** Rules read a block as it was typed, so inline syntax, where the parser is quadratic, is left unparsed. */
const INLINE = `attention autolink characterEscape characterReference codeText definition hardBreakEscape htmlText
  labelEnd labelStartImage labelStartLink`.split(/\s+/);

type Syntax = NonNullable<Options['extensions']>[number];

/** Takes a line's text as one piece. Left alone, the parser cuts it at each mark, and joins the pieces in quadratic time. */
const WHOLE_LINES: Syntax = {
  text: {
    null: {
      tokenize(effects, ok) {
        const inLine: typeof ok = (code) => {
          // Line endings have the codes below -2.
          if (code === null || code < -2) {
            effects.exit('data');
            return ok(code);
          }
          effects.consume(code);
          return inLine;
        };
        effects.enter('data');
        return inLine;
      },
    },
  },
};
const SYNTAX = [gfmTable(), { disable: { null: INLINE } }, WHOLE_LINES];
const NODES = [gfmTableFromMarkdown()];

/** For each line that goes on in a list item or quote without its indent or `>`, the parser copies all that it has read. */
function lazyLineLimit(offset: number): Syntax {
  const lazy = new Set<number>();
  const message = `Over ${MAX_LAZY_LINES} lines run on from a list item or quote. Indent them, or put a blank line first.`;
  return {
    document: {
      null: {
        tokenize(_effects, _ok, nok) {
          const above = this.now().line - 1;
          if (this.parser.lazy[above] && lazy.add(above).size > MAX_LAZY_LINES) throw new LimitError(message, offset);
          return nok;
        },
      },
    },
  };
}

/**
 * The top-level nodes from `from` on, each with the offset that its positions count from.
 * The parser is quadratic in the number of lists and headings too, so it is given a window of lines at a time.
 */
export function* topNodes(text: string, from: number): Generator<{ node: RootContent; offset: number }> {
  const body = text.slice(from);
  refusePastLimits(body, from);
  let offset = from;
  let lines = WINDOW_LINES;
  let nextNumber: number | undefined;
  while (offset < text.length) {
    const end = skipLines(text, offset, lines);
    const extensions = lines > WINDOW_LINES ? [...SYNTAX, lazyLineLimit(offset)] : SYNTAX;
    const nodes = fromMarkdown(text.slice(offset, end), { extensions, mdastExtensions: NODES }).children;
    const [first, last] = [nodes[0], nodes.at(-1)];
    if (first?.type === 'list' && nextNumber !== undefined) first.start = nextNumber;
    if (end === text.length || !last) {
      for (const node of nodes) yield { node, offset };
      offset = end;
      continue;
    }
    // The last node, or its last item, may go on past the window. The next window starts with it.
    const list = last.type === 'list' && last.children.length > 1 ? last : undefined;
    const unfinished = (list?.children ?? nodes).pop();
    if (nodes.length === 0) {
      if (lines >= MAX_BLOCK_LINES)
        throw new LimitError(
          `One paragraph, list item, table or code block has more than ${MAX_BLOCK_LINES} lines. Split it.`,
          offset,
        );
      lines *= 4;
      continue;
    }
    for (const node of nodes) yield { node, offset };
    nextNumber = list?.ordered ? (list.start ?? 1) + list.children.length : undefined;
    const { offset: start = 0, column = 1 } = unfinished?.position?.start ?? {};
    offset += start - (column - 1);
    lines = WINDOW_LINES;
  }
}

function refusePastLimits(body: string, from: number): void {
  if (skipLines(body, 0, MAX_LINES) < body.length)
    throw new LimitError(`This file has more than ${MAX_LINES} lines. Split it.`, from);
  if (body.split('|', MAX_CELLS + 2).length > MAX_CELLS + 1)
    throw new LimitError(`This file has more than ${MAX_CELLS} table cells. Split it.`, from);
  const deep = TOO_DEEP.exec(body);
  if (deep) throw new LimitError('Lists or quotes are nested more than 32 deep here. Flatten them.', from + deep.index);
}

function skipLines(text: string, from: number, count: number): number {
  const lineEnd = /\r\n?|\n/g;
  lineEnd.lastIndex = from;
  for (let line = 0; line < count; line++) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}
