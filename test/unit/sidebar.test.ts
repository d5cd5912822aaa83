import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { RunStore } from '../../client/src/store';
import { requestId } from '../../client/src/views/request-id';
import { canCancel, canResume, rowAt, runRow } from '../../client/src/views/run-row';
import { questionsFor } from '../../client/src/views/set-up';
import { literal } from '../../client/src/views/text';
import { waysOn } from '../../client/src/views/ways-on';
import { RECORD_FORMAT } from '../../server/src/record/events';
import { writeEvent } from '../../server/src/record/log';
import { identify } from '../../server/src/record/process';
import { fold } from '../../server/src/record/state';
import { tempFolder, writeFiles } from '../support/repo';

const started = (more = {}) => ({
  type: 'started',
  format: RECORD_FORMAT,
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
const judged = (stage, gates) => [
  { type: 'judging', stage, work: 'a' },
  ...Object.entries(gates).map(([gate, verdict]) => ({ type: 'judged', stage, gate, verdict })),
];
const clear = (evidence, more) => ({ outcome: 'clear', evidence, ...more });
const PREFLIGHT = [
  ...judged('preflight', { preflight: clear('The base is green.') }),
  { type: 'cleared', stage: 'preflight' },
];
const FALSE_CLAIM = [{ file: 'spec.md', line: 4, message: 'It gives 2 hits,\nnot 0.' }];
const ESCALATED = { type: 'stopped', status: 'escalated', reason: 'It is sold.', options: ['Build it.', '--waive it'] };

const runOf = (...events) => ({
  run: 'hide-1',
  record: '/r',
  state: fold(events.map((event) => ({ at: '2030', ...event }))),
});

const render = ({ label, description, look, opens, children = [] }, indent = '') =>
  [
    `${indent}[${look}] ${label}${description ? `: ${description}` : ''}${opens?.file ? ` -> ${opens.file}` : ''}`,
    ...children.map((child) => render(child, `${indent}  `)),
  ].join('\n');

describe("the sidebar's rows", () => {
  it('show each stage and gate of a run under way, what was sent back, and that the agent is scripted', () => {
    const run = runOf(
      started({ scripted: true, notices: ['Uncommitted work is left out.'] }),
      ...PREFLIGHT,
      ...judged('scope', { receipts: { outcome: 'failed', findings: FALSE_CLAIM } }),
      { type: 'sent-back', stage: 'scope', to: 'scope', gate: 'receipts', findings: FALSE_CLAIM },
      ...judged('scope', { receipts: clear('1 receipt holds.') }),
      { type: 'cleared', stage: 'scope' },
      ...judged('implement', {
        static: { outcome: 'not-applicable', cause: 'no-static' },
        tests: clear('9 pass.', { capture: 'evidence/tests.txt', disclosures: ['One is set aside.'] }),
      }),
    );
    assert.equal(
      render(runRow(run, ['events', 'spec.md'])),
      `[running] hide: running at implement · scripted agent
  [note] Uncommitted work is left out.
  [clear] preflight: 1 gate
    [passed] preflight: The base is green.
  [clear] scope: 1 gate · sent back once
    [returned] sent back to scope: by receipts
      [failed] spec.md:4: It gives 2 hits, not 0.
    [passed] receipts: 1 receipt holds.
  [running] implement: running gates
    [skipped] static: not applicable: the config names no static command
    [passed] tests: 9 pass. -> evidence/tests.txt
      [note] One is set aside.
  [pending] verify
  [pending] document
  [pending] prove
  [pending] review
  [pending] publish
  [spec] Spec -> spec.md`,
    );
    assert.deepEqual([canCancel(run), canResume(run)], [true, false]);
  });

  it('show why a proof is blocked, with the capture of each check', () => {
    const checks = [{ item: 1, variant: 'base', passed: true, capture: 'evidence/1-base.txt' }];
    const run = runOf(
      started({ job: 'prove' }),
      ...judged('prove', {
        evidence: { outcome: 'failed', findings: [{ message: 'It passes on the base.' }], checks },
      }),
      { type: 'stopped', status: 'blocked', gate: 'evidence', reason: 'Item 1 proves nothing.' },
    );
    assert.equal(
      render(runRow(run, [], true)),
      `[blocked] hide: blocked at prove · docs
  [blocked] evidence: Item 1 proves nothing.
  [blocked] prove: blocked
    [failed] evidence: It passes on the base.
      [failed] It passes on the base.
      [output] item 1: passes on base -> evidence/1-base.txt`,
    );
    assert.deepEqual([canCancel(run), canResume(run)], [false, false]);
  });

  it("offer an escalation's options, each as one argument", () => {
    const run = runOf(started(), ...PREFLIGHT, ESCALATED);
    assert.equal(rowAt(runRow(run, []), ['reason']).opens.text, 'It is sold.\n\n1. Build it.\n\n2. --waive it');
    assert.deepEqual(
      waysOn(run.state).map(({ flags }) => flags),
      [['--answer=Option 1: Build it.'], ['--answer=Option 2: --waive it'], 'ask'],
    );
  });

  it('never turn text into a link or an icon', () => {
    assert.doesNotMatch(literal('[fix](command:quit) $(pass) [a](https://example.invalid)'), /\]\(|\$\(/);
  });
});

describe('the store of runs', () => {
  async function record(...events) {
    const folder = join(tempFolder(), 'hide-1');
    for (const [index, event] of events.entries()) await writeEvent(folder, index, event);
    return folder;
  }
  const changes = ({ list, changed }) => [list, ...changed.map(({ after }) => after.record)];

  it('reports only the run that changed', async () => {
    const [one, other] = [await record(started()), await record(started(), ESCALATED)];
    const store = new RunStore();
    assert.deepEqual(changes(await store.sync([one, other])), [true, one, other]);
    assert.deepEqual(changes(await store.sync([one, other])), [false]);
    await writeEvent(one, 1, PREFLIGHT[0]);
    assert.deepEqual(changes(await store.sync([one, other])), [false, one]);
    await writeEvent(other, 2, { type: 'stopped', status: 'cancelled', reason: 'Enough.' });
    assert.deepEqual(changes(await store.sync([one, other])), [false, other]);
    assert.deepEqual(changes(await store.sync([one])), [true]);
  });

  it('notices that an engine has died', async () => {
    const engine = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const store = new RunStore();
    await store.sync([await record(started({ process: identify(engine.pid) }))]);
    assert.equal(store.running().length, 1);
    engine.kill('SIGKILL');
    await once(engine, 'exit');
    const [{ after }] = (await store.update(store.running())).changed;
    assert.match(render(runRow(after, [])), /^\[interrupted\] hide: interrupted at preflight\n.*Resume the run/);
    assert.ok(canResume(after));
  });

  it('shows a damaged record as one unreadable run, and hides no other', async () => {
    const [good, bad] = [await record(started()), await record(started())];
    writeFiles(bad, { 'events/00002.json': '{"at' });
    const store = new RunStore();
    await store.sync([bad, good]);
    assert.deepEqual(
      store.all().map((run) => render(runRow(run, [])).split('\n')[0]),
      ['[running] hide: running at preflight', '[unreadable] hide-1: unreadable'],
    );
  });
});

describe("the editor's questions", () => {
  it('make a safe id of any title', () => {
    const titles = [
      'Hide expired documents!',
      " ../Don't sort café menus.lock",
      '期限切れを隠す',
      '🚦',
      `${'a'.repeat(49)} b`,
    ];
    assert.deepEqual(titles.map(requestId), [
      'hide-expired-documents',
      'dont-sort-cafe-menus-lock',
      '期限切れを隠す',
      '',
      'a'.repeat(49),
    ]);
  });

  it('weaken a default only as a second choice, and only where the machine calls for it', () => {
    const flags = (found) => questionsFor(found).map(({ choices }) => choices.map((choice) => choice.flags));
    assert.deepEqual(flags({ agents: ['claude-code', 'codex'] }), []);
    assert.deepEqual(flags({ agents: ['codex'], sandboxObstacle: 'No bwrap.' }), [
      [[], ['--same-vendor']],
      [[], ['--no-sandbox']],
    ]);
  });
});
