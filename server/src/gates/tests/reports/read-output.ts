import { Totals } from './reader';
import { LARGEST_JUNIT } from './readers/junit';
import type { Report } from './results';
import { Stream } from './stream';

/** Reads a command's output as it comes, in bounded memory. */
export async function readOutput(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Report> {
  const totals = new Totals();
  const stream = new Stream(totals);
  const read = (raw: string): void => {
    totals.line++;
    stream.read(raw);
  };

  const decoder = new TextDecoder();
  let partial = '';
  for await (const chunk of chunks) {
    const [first = '', ...lines] = decoder.decode(chunk, { stream: true }).split('\n');
    if (partial.length < LARGEST_JUNIT) partial += first;
    for (const line of lines) {
      read(partial);
      partial = line;
    }
  }
  read(partial);

  const entries = stream.end();
  const faults = entries.flatMap(({ fault }) => fault ?? []);
  if (totals.overflowed) faults.push('The output holds too many runs to be read. Have the command write a report.');
  return {
    runs: entries.flatMap(({ run }) => run ?? []),
    faults: [...new Set(faults)].slice(0, 5),
    wrapperFailure: entries.find((entry) => entry.wrapperFailure)?.wrapperFailure,
    unexplained: entries.find((entry) => entry.unexplained)?.unexplained,
  };
}
