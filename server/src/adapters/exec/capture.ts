import { closeSync, mkdirSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable, type Readable, type Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Capture } from '../../engine/ports';

const TAIL_BYTES = 4000;
const QUIET_MS = 1000;

export interface Recorder extends Pick<Capture, 'name' | 'outputFile' | 'stdoutFile'> {
  /** Writes a stream to disk, redacted. Rejects when that fails. */
  record(source: Readable, redactor: Transform, isStdout: boolean): Promise<void>;
  note(line: string): void;
  tail(): string;
  close(): void;
}

/** Takes the next free number in the record's evidence, so nothing is overwritten after a resume. */
export function openRecorder(record: string, label: string): Recorder {
  const folder = join(record, 'evidence');
  mkdirSync(folder, { recursive: true });
  const last = readdirSync(folder).reduce((most, name) => Math.max(most, Number(/^\d+(?=-)/.exec(name) ?? 0)), 0);
  const stem = `evidence/${String(last + 1).padStart(3, '0')}-${label.replace(/[^\w.-]+/g, '-').slice(0, 100)}`;
  const [outputFile, stdoutFile] = [join(record, `${stem}.log`), join(record, `${stem}.stdout`)];
  const [both, stdout] = [openSync(outputFile, 'ax'), openSync(stdoutFile, 'ax')];
  let tail = Buffer.alloc(0);

  // Writing at once keeps the two streams in order, and holds back a command that is faster than the disk.
  function write(chunk: Buffer, isStdout: boolean): void {
    writeFileSync(both, chunk);
    if (isStdout) writeFileSync(stdout, chunk);
    tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  return {
    name: `${stem}.log`,
    outputFile,
    stdoutFile,
    async record(source, redactor, isStdout) {
      const file = new Writable({
        write(chunk: Buffer, _encoding, done) {
          try {
            write(chunk, isStdout);
            done();
          } catch (error) {
            done(error as Error);
          }
        },
      });
      source.on('error', () => undefined).once('close', () => redactor.end());
      source.pipe(redactor, { end: false }).pipe(file);
      await finished(file).finally(() => source.destroy());
    },
    note: (line) => write(Buffer.from(`${tail.length === 0 || tail.at(-1) === 10 ? '' : '\n'}${line}\n`), false),
    tail: () => tail.toString(),
    close() {
      closeSync(both);
      closeSync(stdout);
    },
  };
}

/** A process that outlives all attempts to end it may hold a pipe open. What was written before then is read by now. */
export function stopWaitingFor(source: Readable): void {
  if (source.destroyed) return;
  const timer = setTimeout(() => setImmediate(() => source.destroy()), QUIET_MS);
  source.once('close', () => clearTimeout(timer));
}
