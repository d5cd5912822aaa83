/** One bit for each run of four bytes in a file, whatever their case. It can show that a word is not in the file. */
export type Fingerprint = Int32Array;

const RUN = 4;
const SPREAD = 0x9e3779b1 | 0;
const MOST_BITS = 18;

export function fingerprintOf(bytes: Uint8Array): Fingerprint {
  const width = Math.min(MOST_BITS, Math.max(5, 32 - Math.clz32(bytes.length >> 1)));
  const bits = new Int32Array(1 << (width - 5));
  const shift = 32 - width;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0, last = bytes.length - RUN; at <= last; at++) {
    const bit = Math.imul(view.getInt32(at) | 0x20202020, SPREAD) >>> shift;
    bits[bit >>> 5] = (bits[bit >>> 5] as number) | (1 << bit);
  }
  return bits;
}

/** For ASCII words. False is certain; true is not. */
export function mayHold(bits: Fingerprint, word: string): boolean {
  const shift = Math.clz32(bits.length) - 4;
  let run = 0;
  for (let at = 0; at < word.length; at++) {
    run = (run << 8) | word.charCodeAt(at) | 32;
    const bit = Math.imul(run, SPREAD) >>> shift;
    if (at >= RUN - 1 && ((bits[bit >>> 5] as number) & (1 << bit)) === 0) return false;
  }
  return true;
}
