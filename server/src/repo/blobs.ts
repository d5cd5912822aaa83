import { gitStream } from './git';

/** The content of each object, in order, from one process. */
export async function* streamBlobs(root: string, objects: readonly string[]): AsyncGenerator<Buffer, undefined> {
  if (objects.length === 0) return;
  const input = `${objects.join('\n')}\n`;
  let header = '';
  /** With the newline that git puts after it. */
  let blob: Buffer | undefined;
  let filled = 0;
  for await (const chunk of gitStream(['cat-file', '--batch', '--buffer'], { cwd: root, input })) {
    for (let at = 0; at < chunk.length;) {
      if (blob) {
        const copied = chunk.copy(blob, filled, at);
        at += copied;
        if ((filled += copied) < blob.length) continue;
        yield blob.subarray(0, -1);
        [header, blob, filled] = ['', undefined, 0];
      } else {
        const end = chunk.indexOf(10, at) + 1 || chunk.length;
        header += chunk.toString('latin1', at, end);
        at = end;
        if (!header.endsWith('\n')) continue;
        const [object, , size] = header.split(' ');
        if (size === undefined) throw new Error(`Git cannot read the object ${object}. Fetch the whole repository.`);
        blob = Buffer.allocUnsafe(Number(size) + 1);
      }
    }
  }
}

async function readBlobs(root: string, objects: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  for await (const blob of streamBlobs(root, objects)) blobs.set(objects[blobs.size] ?? '', blob);
  return blobs;
}

const MOST_BYTES_REMEMBERED = 8_000_000;
/** What an entry takes beside its content. */
const ENTRY_BYTES = 400;

/** By repository and object, the oldest first. Gates read the same few files again and again, and each read starts git. */
const remembered = new Map<string, Buffer>();
let rememberedBytes = 0;

function remember(key: string, blob: Buffer): void {
  if (remembered.has(key) || blob.length > MOST_BYTES_REMEMBERED / 8) return;
  remembered.set(key, blob);
  rememberedBytes += blob.length + ENTRY_BYTES;
  for (const [oldest, { length }] of remembered) {
    if (rememberedBytes <= MOST_BYTES_REMEMBERED) break;
    remembered.delete(oldest);
    rememberedBytes -= length + ENTRY_BYTES;
  }
}

/** Blobs that are asked for together, or while git is busy, share one process. */
export function blobReader(root: string): (object: string) => Promise<Buffer | undefined> {
  let busy: Promise<unknown> = Promise.resolve();
  let next: { objects: Set<string>; blobs: Promise<Map<string, Buffer>> } | undefined;
  return async (object) => {
    const known = remembered.get(root + object);
    if (known) return known;
    if (!next) {
      const objects = new Set<string>();
      const blobs = busy.then(async () => {
        await new Promise(setImmediate);
        next = undefined;
        return readBlobs(root, [...objects]);
      });
      const forget = (): void => {};
      busy = blobs.then(forget, forget);
      next = { objects, blobs };
    }
    next.objects.add(object);
    const blob = (await next.blobs).get(object);
    if (blob) remember(root + object, blob);
    return blob;
  };
}
