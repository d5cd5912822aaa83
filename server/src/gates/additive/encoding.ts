import { isAscii, isUtf8 } from 'node:buffer';
import { encodingOf } from '../../system/read-text';
import type { Fault } from './layout';

/** U+FFFD as UTF-8 stores it. An editor writes it in place of each byte that it could not decode. */
const REPLACEMENT = '\xef\xbf\xbd';
/** Bytes over 127, or the `?` that a converter leaves for them. */
const ACCENTS = /[\x80-\xff?]+/g;

/** One character for each byte. */
const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').split(/\r?\n/);
const isLegacy = (line: string): boolean => !isUtf8(Buffer.from(line, 'latin1'));
const isAccentedUtf8 = (line: string): boolean => /[\x80-\xff]/.test(line) && !isLegacy(line);

/** Why an edit spoils the text of a file, if it does. The file may be in any encoding, and must keep it. */
export function encodingFault(before: Buffer, after: Buffer): Fault | undefined {
  const [was, is] = [encodingOf(before), encodingOf(after)];
  if (was !== is && before.length > 0 && after.length > 0)
    return {
      message: `Its encoding changed from ${was.toUpperCase()} to ${is.toUpperCase()}. Keep the one it had.`,
      line: 1,
    };
  if (was !== 'utf-8' || before.includes(0) || after.includes(0)) return undefined;
  if (!isUtf8(before)) return legacyFault(linesOf(before), linesOf(after));
  if (isAscii(before) || isUtf8(after)) return undefined;
  const line = linesOf(after).findIndex(isLegacy) + 1;
  return { message: 'It was UTF-8, and this line is in another encoding. Save it as UTF-8.', line };
}

/** For a file in an encoding such as Latin-1. One that already mixes that with UTF-8 may gain more UTF-8. */
function legacyFault(before: string[], after: string[]): Fault | undefined {
  const [old, now] = [new Set(before), new Set(after)];
  const lost = new Set(
    before.filter((line) => !now.has(line) && isLegacy(line)).map((line) => line.replace(ACCENTS, '?')),
  );
  const isMixed = before.some(isAccentedUtf8);
  const index = after.findIndex(
    (line) =>
      !old.has(line) &&
      !isLegacy(line) &&
      (lost.has(line.replace(ACCENTS, '?')) || line.includes(REPLACEMENT) || (!isMixed && isAccentedUtf8(line))),
  );
  if (index < 0) return undefined;
  const message =
    'It is in an older encoding, such as Latin-1, and this line was written as UTF-8 or lost its accents. ' +
    'Restore the file with `git checkout`, and edit it with a tool that keeps its bytes, such as `LC_ALL=C sed`. Write new text in ASCII.';
  return { message, line: index + 1 };
}
