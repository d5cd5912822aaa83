import { stripVTControlCharacters } from 'node:util';
import { OutputState, type Reader } from './reader';
import { AvaReader } from './readers/ava';
import { BunReader } from './readers/bun';
import { CargoReader } from './readers/cargo';
import { CrashReader } from './readers/crashes';
import { DenoReader } from './readers/deno';
import { GoReader } from './readers/go';
import { JasmineReader } from './readers/jasmine';
import { JestReader } from './readers/jest';
import { JunitReader, LARGEST_JUNIT } from './readers/junit';
import { MinitestReader } from './readers/minitest';
import { MochaReader } from './readers/mocha';
import { MochaJsonReader } from './readers/mocha-json';
import { NodeReader } from './readers/node';
import { PestReader } from './readers/pest';
import { PhpunitReader } from './readers/phpunit';
import { PlaywrightReader } from './readers/playwright';
import { PytestReader } from './readers/pytest';
import { RspecReader } from './readers/rspec';
import { TapReader } from './readers/tap';
import { UnittestReader } from './readers/unittest';
import { UvuReader } from './readers/uvu';
import { VitestReader } from './readers/vitest';
import { VitestJsonReader } from './readers/vitest-json';
import type { Report } from './results';

const READERS = [
  PhpunitReader,
  MochaReader,
  MochaJsonReader,
  JestReader,
  VitestReader,
  VitestJsonReader,
  NodeReader,
  TapReader,
  PytestReader,
  UnittestReader,
  GoReader,
  CargoReader,
  AvaReader,
  BunReader,
  DenoReader,
  JasmineReader,
  MinitestReader,
  PestReader,
  PlaywrightReader,
  RspecReader,
  UvuReader,
  CrashReader,
  JunitReader,
];

/** No runner's own line is longer, but for XML. The middle of a longer one is dropped. */
const LONGEST_LINE = 1000;

function plain(raw: string): string {
  const line = raw.length > LONGEST_LINE ? raw.slice(0, LONGEST_LINE - 200) + raw.slice(-200) : raw;
  const text = (line.includes('\x1b') ? stripVTControlCharacters(line) : line).trimEnd();
  // A terminal would show only what follows the last carriage return.
  return text.slice(text.lastIndexOf('\r') + 1);
}

/** Reads a command's output as it comes, in bounded memory. */
export async function readOutput(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Report> {
  const output = new OutputState();
  const readers: Reader[] = READERS.map((Kind) => new Kind(output));
  const read = (raw: string): void => {
    output.line++;
    const line = plain(raw);
    for (const reader of readers) reader.read(line, raw);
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
  for (const reader of readers) reader.abandon();

  const { entries, overflowed } = output;
  const faults = entries.flatMap(({ fault }) => fault ?? []);
  if (overflowed) faults.push('The output holds too many runs to be read. Have the command write a report.');
  return {
    runs: entries.flatMap(({ run }) => run ?? []),
    faults: [...new Set(faults)].slice(0, 5),
    wrapperFailure: entries.find((entry) => entry.wrapperFailure)?.wrapperFailure,
  };
}
