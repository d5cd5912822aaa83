import { lstatSync, readFileSync } from 'node:fs';
import { UserError } from './errors';

/** A file that is neither UTF-8, nor UTF-16 with a byte order mark. Which encoding it has would be a guess. */
export class EncodingError extends UserError {
  constructor(
    name: string,
    readonly line: number,
  ) {
    super(`${name} is not UTF-8 text (line ${line}). Save it as UTF-8.`);
  }
}

export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** For the project's source, which may be in any encoding. Bytes that cannot be decoded become U+FFFD. */
export function decodeSource(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** For a file that a person writes for Lineclear or its agents. A byte order mark is honoured, and dropped. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    // UTF-16 with no byte order mark can be valid UTF-8, with a NUL beside each letter.
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below, with its line.
  }
  const [readable = ''] = decodeSource(bytes).split(/[\0\ufffd]/, 1);
  throw new EncodingError(name, readable.split('\n').length);
}

/** Undefined only when nothing is at the path. Any other failure is a `UserError` that names the file as `name`. */
export function readBytes(path: string, name = path): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR' || (code === 'ENOENT' && !lstatSync(path, { throwIfNoEntry: false }))) return undefined;
    throw new UserError(`${name} cannot be read: ${CAUSES[code] ?? message}.`);
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it is a link to a missing file',
  EISDIR: 'it is a folder',
  EACCES: 'you have no permission to read it',
};

/** `readBytes`, then `decodeText`. */
export function readTextFile(path: string, name = path): string | undefined {
  const bytes = readBytes(path, name);
  return bytes && decodeText(bytes, name);
}

/** Text in the encoding that `original` has, with no byte order mark: for adding to the end of that file. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = encodingOf(original);
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** New content for a file, in its encoding and with its byte order mark, if it has one. */
export function rewriteLike(original: Buffer, text: string): Buffer {
  const mark = encodeLike(original, '\ufeff');
  return encodeLike(original, original.subarray(0, mark.length).equals(mark) ? `\ufeff${text}` : text);
}
