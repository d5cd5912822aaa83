import { isAscii, isUtf8 } from 'node:buffer';
import { decodeSource, encodingOf } from './read-text';

/** Stands for bytes that are not UTF-8. Valid text never holds it alone, so a pattern can step around it. */
export const BAD_BYTE = '\udc80';

/** The bytes of two lookalikes: letters that match an ASCII one when case is ignored. */
const [LONG_S, KELVIN] = ['\xc5\xbf', '\xe2\x84\xaa'];

export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function isUtf16(bytes: Buffer): boolean {
  return encodingOf(bytes) !== 'utf-8';
}

function decode(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  const text = bytes.toString();
  return isUtf8(bytes) ? text : text.replaceAll('\ufffd', BAD_BYTE);
}

/** Some of a file's lines, and the index of each among them all. */
export interface Excerpt {
  lines: readonly string[];
  indexes: readonly number[];
}

/** A file as a search tool sees it: carriage returns and a byte order mark are part of its lines. */
export class TextFile {
  #lines: string[] | undefined;
  #marked: boolean | undefined;
  #lookalike: boolean | undefined;
  #latin1: string | undefined;
  readonly #excerpts = new Map<string, Excerpt>();
  /** Where the first NUL byte is, or -1. */
  readonly nul: number;

  constructor(readonly bytes: Buffer) {
    this.nul = bytes.indexOf(0);
  }

  /** It has a carriage return or a byte order mark. */
  get marked(): boolean {
    return (this.#marked ??= this.bytes.includes(13) || this.bytes[0] === 0xef);
  }

  /** Its bytes, with each lookalike as the ASCII letter that it matches. */
  get folded(): Buffer {
    if (!this.#hasLookalike()) return this.bytes;
    const text = this.bytes.toString('latin1').replaceAll(LONG_S, 's').replaceAll(KELVIN, 'k');
    return Buffer.from(text, 'latin1');
  }

  get lines(): readonly string[] {
    return (this.#lines ??= splitLines(decode(this.bytes)));
  }

  /** The lines with a lookalike, or in whose bytes `prefilter` finds something. It is global, and ignores case. */
  linesWith(prefilter: RegExp): Excerpt {
    const known = this.#excerpts.get(prefilter.source);
    if (known) return known;
    const text = (this.#latin1 ??= this.bytes.toString('latin1'));
    const endOf = (start: number): number => {
      const end = text.indexOf('\n', start);
      return end < 0 ? text.length : end;
    };
    const [lines, indexes]: [string[], number[]] = [[], []];
    let [start, index] = [0, 0];
    const sought = this.#hasLookalike()
      ? new RegExp(`${prefilter.source}|${LONG_S}|${KELVIN}`, prefilter.flags)
      : prefilter;
    for (sought.lastIndex = 0; sought.test(text); sought.lastIndex = start) {
      let end = endOf(start);
      for (; end < sought.lastIndex; index++) end = endOf((start = end + 1));
      lines.push(decode(this.bytes.subarray(start, end)));
      indexes.push(index++);
      start = end + 1;
    }
    this.#excerpts.set(prefilter.source, { lines, indexes });
    return { lines, indexes };
  }

  /** The same file for a tool that honours a byte order mark. */
  withoutMark(): TextFile {
    const { bytes } = this;
    if (bytes.toString('hex', 0, 3) === 'efbbbf') return new TextFile(bytes.subarray(3));
    if (!isUtf16(bytes)) return this;
    return new TextFile(Buffer.from(decodeSource(bytes)));
  }

  #hasLookalike(): boolean {
    const { bytes } = this;
    return (this.#lookalike ??=
      !isAscii(bytes) && (bytes.includes(LONG_S, 'latin1') || bytes.includes(KELVIN, 'latin1')));
  }
}
