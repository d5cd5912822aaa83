import { stripVTControlCharacters } from 'node:util';
import { headOf } from '../../record/state';
import type { Finding } from '../../record/verdict';
import { shorten } from '../report/markdown';
import type { Run } from '../run';
import type { CiCheck } from './port';

const MOST_LOGS = 5;
const EXCERPT = 6000;

/** What a runner puts before each line: `2026-01-01T00:00:00.1Z `. */
const TIME_STAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm;

/** The end of a log, less the runner's time stamps and the tidying that it does after the last error. */
function excerpt(log: string): string {
  const plain = log.replace(TIME_STAMP, '');
  const error = plain.lastIndexOf('##[error]');
  const end = error < 0 ? -1 : plain.indexOf('\n', error);
  return (end < 0 ? plain : plain.slice(0, end)).trimEnd().slice(-EXCERPT);
}

/** What the implementer is told of failed checks. Each whole log is kept in the record. */
export async function failuresOf({ journal, state }: Run, failed: CiCheck[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [index, check] of failed.entries()) {
    const commit = headOf(state).slice(0, 12);
    const message = `The check "${check.name}" failed on ${commit}. ${shorten(check.summary ?? '', EXCERPT)}`.trim();
    const log = index < MOST_LOGS ? await check.log?.() : undefined;
    if (!log) {
      findings.push({ message: `${message}\nIts log was not fetched from the forge.` });
      continue;
    }
    const capture = `ci/${commit}-${index + 1}.log`;
    // Redacted whole, since a cut could leave half of a secret that no pattern knows.
    await journal.save(capture, stripVTControlCharacters(log));
    findings.push({ message: `${message}\nIts log ends:\n${excerpt(await journal.read(capture))}`, capture });
  }
  return findings;
}
