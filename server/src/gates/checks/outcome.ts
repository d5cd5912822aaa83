import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import type { Capture } from '../../engine/ports';

/** `bare` is an `OK` with no evidence, `contradicted` one after a printed failure, and `silent` an exit code of 0 with no verdict at all. */
export type CheckOutcome = 'passed' | 'bare' | 'contradicted' | 'failed' | 'silent' | 'timed-out';

const LAST_BYTES = 64_000;
/** A sign, a bullet, a tag, a colour code that was not interpreted, an item's number or a time. A word is a label. */
const MARKS =
  /^(?:\[(?!\W*(?:FAIL|not ok))[^\]]{0,40}\]|\\(?:e|0?33|x1b|u001b)\[[\d;]*m|\[[\d;]+m|\d+[.)] |\d[\dT-]*:\d\d[\d:.Z]*|[xXEℹ] |[^\p{L}\p{N}])+/u;
const FAILED_ASSERTION = /^(FAIL(ED|URE)?(?![\w-])|not ok\b|NOT OK\b|Assertion ?(failed|Error))/;
const CROSSED_OUT = /^[^\p{L}\p{N}✗✘✖✕×❌]*[✗✘✖✕×❌]\P{L}*fail(ed|ure)?\b|^\[fail(ed)?\]/iu;
/** A count of none, or a key or value of JSON. */
const NO_FAILURE = /^\P{L}*fail\w*[\s:=\]]*0\s*([,|]|$)|^"\w+"([:,]|$)/iu;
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
  if (evidence.some(isFailure)) return 'contradicted';
  return evidence.every((line) => NO_EVIDENCE.test(line)) ? 'bare' : 'passed';
}

function isFailure(line: string): boolean {
  const said = line.replace(MARKS, '');
  return (FAILED_ASSERTION.test(said) || CROSSED_OUT.test(line)) && !NO_FAILURE.test(line);
}

async function lastLines(file: string): Promise<string[]> {
  const start = Math.max(0, (await stat(file)).size - LAST_BYTES);
  const lines = stripVTControlCharacters(await text(createReadStream(file, { start }))).split(/[\r\n]/);
  return lines.map((line) => line.trim()).filter(Boolean);
}
