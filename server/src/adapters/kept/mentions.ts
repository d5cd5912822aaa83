import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { relocate } from '../exec/relocation';

const CHUNK_BYTES = 1 << 20;
const LARGEST_TEXT_BYTES = 20_000_000;
/** Python takes a module's path from where it finds it, and Node checks its compile cache. */
const MENDS_ITSELF = /\.pyc$|(^|\/)(node|v8)-compile-cache/;
/** PHP's `serialize` writes a string's length before it. */
const COUNTED_STRING = /\bs:\d+:"/;

export interface Mentions {
  /** The text files in which the paths can be replaced. */
  texts: string[];
  /** Whether another file holds one, such as a compiled program. */
  isFixed: boolean;
  bytes: number;
}

function search(file: string, marks: string[], chunk: Buffer): { found: boolean; size: number } {
  const overlap = Math.max(...marks.map((mark) => Buffer.byteLength(mark)));
  const descriptor = openSync(file, 'r');
  try {
    for (let [start, found] = [0, false]; ; start += chunk.length - overlap) {
      const read = chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, start));
      found ||= marks.some((mark) => read.includes(mark));
      if (read.length < chunk.length) return { found, size: start + read.length };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Where the files of a folder hold one of these paths. Each path holds one of the `marks`, however it is escaped. */
export function mentionsIn(folder: string, paths: string[], marks: string[]): Mentions {
  const mentions: Mentions = { texts: [], isFixed: false, bytes: 0 };
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const removal = paths.map((path): [string, string] => [path, '']);

  function canReplace(bytes: Buffer): boolean {
    if (bytes.includes(0) || !isUtf8(bytes)) return false;
    const rest = relocate(bytes.toString(), removal);
    return !COUNTED_STRING.test(rest) && !marks.some((mark) => rest.includes(mark));
  }

  function visit(above: string): void {
    for (const entry of readdirSync(join(folder, above), { withFileTypes: true })) {
      const name = above + entry.name;
      if (entry.isDirectory()) visit(`${name}/`);
      if (!entry.isFile()) continue;
      const { found, size } = search(join(folder, name), marks, chunk);
      mentions.bytes += size;
      if (!found || MENDS_ITSELF.test(name)) continue;
      if (size <= LARGEST_TEXT_BYTES && canReplace(readFileSync(join(folder, name)))) mentions.texts.push(name);
      else mentions.isFixed = true;
    }
  }

  visit('');
  return mentions;
}
