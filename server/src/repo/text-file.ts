import { isAscii, isUtf8 } from 'node:buffer';

/** Stands for bytes that are not UTF-8. Valid text never holds it alone, so a pattern can step around it. */
export const BAD_BYTE = '\udc80';

export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function isUtf16(bytes: Buffer): boolean {
  return (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
}

/** A file as a search tool sees it: carriage returns and a byte order mark are part of its lines. */
export class TextFile {
  #lines: string[] | undefined;
  /** Where the first NUL byte is, or -1. */
  readonly nul: number;

  constructor(readonly bytes: Buffer) {
    this.nul = bytes.indexOf(0);
  }

  get lines(): readonly string[] {
    return (this.#lines ??= splitLines(this.#decode()));
  }

  /** The same file for a tool that honours a byte order mark. */
  withoutMark(): TextFile {
    const { bytes } = this;
    if (bytes.toString('hex', 0, 3) === 'efbbbf') return new TextFile(bytes.subarray(3));
    if (!isUtf16(bytes)) return this;
    return new TextFile(Buffer.from(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-16be').decode(bytes)));
  }

  #decode(): string {
    if (isAscii(this.bytes)) return this.bytes.toString('latin1');
    const text = this.bytes.toString();
    return isUtf8(this.bytes) ? text : text.replaceAll('\ufffd', BAD_BYTE);
  }
}
