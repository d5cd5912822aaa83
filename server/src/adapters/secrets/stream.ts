import { Transform } from 'node:stream';
import { LONGEST_KEY } from './private-keys';
import { mask, type SecretSpan } from './spans';

/** A line longer than this is passed on in parts. */
const LONGEST_LINE = 256_000;
/** Held back from each part, so that a secret is seen whole before any of it is passed on. */
const MARGIN = 20_000;
/** Enough of the lines above for a name whose value is on the next one. */
const ABOVE = 300;

/** What later text must be read with: the last lines, or all of a private key that has not ended. */
function contextOf(text: string): string {
  const recent = text.slice(-LONGEST_KEY);
  const key = recent.lastIndexOf('-----BEGIN ');
  return key >= 0 && !recent.includes('-----END ', key) ? recent.slice(key) : recent.slice(-ABOVE);
}

/** Passes each line on once it is whole. Reads bytes as Latin-1, so that all but the secrets comes out as it went in. */
export function redactingStream(spansOf: (text: string) => SecretSpan[]): Transform {
  let context = '';
  let pending = '';

  function release(length: number, wholeLines: boolean): Buffer {
    const text = context + (wholeLines ? pending.slice(0, length) : pending);
    const end = context.length + length;
    const released = mask(text, spansOf(text), context.length, end);
    context = wholeLines ? contextOf(text) : text.slice(end - MARGIN, end);
    pending = pending.slice(length);
    return Buffer.from(released, 'latin1');
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const lineEnd = chunk.lastIndexOf('\n') + 1;
      const whole = pending.length + lineEnd;
      pending += chunk.toString('latin1');
      if (lineEnd > 0) this.push(release(whole, true));
      if (pending.length > LONGEST_LINE) this.push(release(pending.length - MARGIN, false));
      done();
    },
    flush(done) {
      done(null, release(pending.length, true));
    },
  });
}
