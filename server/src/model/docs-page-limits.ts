import { LimitError } from './limits';
import { parseBlocks } from './markdown';
import type { Finding } from '../record/verdict';

const MAX_CHARACTERS = 100_000;
const MAX_LINES = 2000;
const LONGEST_BLOCK = 5000;

/** A page is parsed whole, inline syntax too. That is quadratic in its lists, and in the marks of one paragraph. */
export function pastDraftLimit(page: string, bodyStart: number): Finding | undefined {
  const lineAt = (offset: number): number => page.slice(0, offset).split(/\r\n?|\n/).length;
  if (page.length > MAX_CHARACTERS)
    return { message: `The page is over ${MAX_CHARACTERS} characters. Keep it to this one feature.` };
  if (lineAt(page.length - 1) > MAX_LINES)
    return { message: `The page is over ${MAX_LINES} lines. Keep it to this one feature.` };
  try {
    const long = parseBlocks(page, bodyStart).find(
      ({ raw, header = '' }) => Math.max(raw.length, header.length) > LONGEST_BLOCK,
    );
    const message = `This paragraph or table row is over ${LONGEST_BLOCK} characters. Split it.`;
    return long && { line: lineAt(long.span.start), message };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { line: lineAt(error.flaw.span.start), message: error.message };
  }
}
