import { StringDecoder } from 'node:string_decoder';

/** No answer or event is this long. Memory stays flat whatever an agent prints. */
export const LONGEST_TEXT = 8_000_000;

/** Cuts chunks into lines, and drops a line that is too long. */
export function lineReader(onLine: (line: string) => void): (chunk: Buffer) => void {
  const decoder = new StringDecoder();
  let pending: string | undefined = '';
  return (chunk) => {
    decoder
      .write(chunk)
      .split('\n')
      .forEach((part, index) => {
        if (index > 0) {
          if (pending) onLine(pending);
          pending = '';
        }
        if (pending !== undefined) pending = pending.length + part.length > LONGEST_TEXT ? undefined : pending + part;
      });
  };
}

/** Undefined for a line that is no event. */
export function parseJsonLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
