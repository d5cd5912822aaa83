import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import type { Capture } from '../../engine/ports';

/** `bare` is an `OK` with no evidence, `contradicted` one after a printed failure, and `silent` an exit code of 0 with no verdict at all. */
export type CheckOutcome = 'passed' | 'bare' | 'contradicted' | 'failed' | 'silent' | 'timed-out';

const LAST_BYTES = 64_000;
const FAILED_ASSERTION = /^(\[?FAIL(ED)?\]?(:| -|$)|\[FAIL\]|not ok\b|Assertion ?(failed|Error))/;
const NO_EVIDENCE =
  /^(OK\W*|\[site\] .*|[-=*#. ]+|\(node:\d+\).*|\(Use `node .*|(PHP )?(Deprecated|Notice|Warning): .* on line \d+|.*:\d+: \w+Warning: .*)$/;

export async function checkOutcomeOf({ exit, timedOut, stdoutFile, outputFile }: Capture): Promise<CheckOutcome> {
  if (timedOut) return 'timed-out';
  if (exit !== 0) return 'failed';
  const verdict = (await lastLines(stdoutFile)).at(-1) ?? '';
  const printed = await lastLines(outputFile);
  if (!verdict.startsWith('OK'))
    return printed.some((line) => /^\W*(FAIL|not ok|error)/i.test(line)) ? 'failed' : 'silent';
  const evidence = printed.toSpliced(printed.lastIndexOf(verdict), 1);
  if (evidence.some((line) => FAILED_ASSERTION.test(line))) return 'contradicted';
  return evidence.every((line) => NO_EVIDENCE.test(line)) ? 'bare' : 'passed';
}

async function lastLines(file: string): Promise<string[]> {
  const start = Math.max(0, (await stat(file)).size - LAST_BYTES);
  const lines = stripVTControlCharacters(await text(createReadStream(file, { start }))).split('\n');
  return lines.map((line) => line.trim()).filter(Boolean);
}
