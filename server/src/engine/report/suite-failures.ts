import { stripVTControlCharacters } from 'node:util';
import { readTail } from '../../record/files';

const SEARCHED_BYTES = 2_000_000;
/** Where a runner begins to describe a failure. */
const FIRST_FAILURE = new RegExp(
  [
    'not ok\\b', // TAP
    '\\d+ failing$', // mocha
    '● ', // jest
    '(?:--- )?FAIL\\b', // vitest, unittest, go
    'There (?:was|were) \\d+ (?:failure|error)', // PHPUnit
    '=+ FAILURES', // pytest
  ]
    .map((start) => `^[ \\t]*${start}`)
    .join('|'),
  'm',
);
/** `ok 12 parses`, `✓ parses` */
const PASS = /^[ \t]*(?:ok \d|[✓✔]).*\n/gm;

/** A suite's output from its first failure on, without the passes. With no failure that we know, its end. */
export async function failuresIn(record: string, capture: string, length: number): Promise<string> {
  const text = stripVTControlCharacters((await readTail(record, capture, SEARCHED_BYTES)).text);
  const start = text.search(FIRST_FAILURE);
  return start < 0 ? text.slice(-length) : text.slice(start).replace(PASS, '').slice(0, length);
}
