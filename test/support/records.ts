// Records written event by event, for what only reads them.
import { join } from 'node:path';
import { FORMATS } from '../../server/src/record/formats';
import { writeEvent } from '../../server/src/record/log';
import { identify } from '../../server/src/record/process';
import { fold } from '../../server/src/record/fold';
import { tempFolder } from './repo';

export const started = (more = {}) => ({
  type: 'started',
  format: FORMATS.record,
  run: 'hide-1',
  job: 'run',
  request: { id: 'hide', title: 'Hide expired documents' },
  project: '/sites/docs',
  base: { ref: 'main', commit: 'a' },
  work: 'a',
  attempts: 3,
  usd: 20,
  docs: false,
  scripted: false,
  notices: [],
  process: identify(),
  ...more,
});
export const judged = (stage, gates) => [
  { type: 'judging', stage, work: 'a' },
  ...Object.entries(gates).map(([gate, verdict]) => ({ type: 'judged', stage, gate, verdict })),
];
export const clear = (evidence, more) => ({ outcome: 'clear', evidence, ...more });
export const PREFLIGHT = [
  ...judged('preflight', { preflight: clear('The base is green.') }),
  { type: 'cleared', stage: 'preflight' },
];
export const FALSE_CLAIM = [{ file: 'spec.md', line: 4, message: 'It gives 2 hits,\nnot 0.' }];
export const ESCALATED = {
  type: 'stopped',
  status: 'escalated',
  reason: 'It is sold (`src/Upsell.php:12`).',
  options: ['Edit Table.php:40-44.', '--waive it'],
};

export const runOf = (...events) => ({
  run: 'hide-1',
  record: '/r',
  state: fold(events.map((event) => ({ at: '2030', ...event }))),
});

export async function writeRecord(events, record = join(tempFolder(), 'hide-1')) {
  for (const [index, event] of events.entries()) await writeEvent(record, index, event);
  return record;
}
