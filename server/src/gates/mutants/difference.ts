// Where two pieces of code differ, for a person to read.
import { isShort, quote } from './mutant';

/** The words and marks that are quoted on each side of a difference. */
const CONTEXT = 6;
const COMMENT = /^\s*(\/[/*]|\* ).*|(^|\s)(\/\/|#) .*/gm;

/** Each word or mark, with the space before it. */
const piecesOf = (code: string): string[] => code.replace(COMMENT, '').match(/\s*(?:\w+|\S)/g) ?? [];

function sharedStart(one: string[], other: string[]): number {
  const differs = one.findIndex((piece, at) => piece.trim() !== other[at]?.trim());
  return differs < 0 ? one.length : differs;
}

/** The part in which two texts differ, as it is in each. Undefined where that is too long to quote. */
export function differenceOf(now: string, old: string): [string, string] | undefined {
  const [one, other] = [piecesOf(now), piecesOf(old)];
  const head = sharedStart(one, other);
  const tail = sharedStart(one.slice(head).reverse(), other.slice(head).reverse());
  if ([one, other].every((pieces) => isShort(pieces.join('')))) return [quote(one.join('')), quote(other.join(''))];
  for (let context = CONTEXT; context > 0; context--) {
    const excerpt = (pieces: string[]): string =>
      (head > context ? '…' : '') +
      pieces.slice(Math.max(0, head - context), pieces.length - tail + context).join('') +
      (tail > context ? '…' : '');
    const both = [excerpt(one), excerpt(other)] as const;
    if (both.every(isShort)) return [quote(both[0]), quote(both[1])];
  }
  return undefined;
}
