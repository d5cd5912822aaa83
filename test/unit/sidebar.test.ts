import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RunStore } from '../../client/src/store';
import { needRow } from '../../client/src/views/need-row';
import { projectName } from '../../client/src/views/project-name';
import { lineCommentsOf } from '../../client/src/views/remarks';
import { requestId } from '../../client/src/views/request-id';
import { describeState, requestGroups } from '../../client/src/views/request-rows';
import { screenReaderLabel } from '../../client/src/views/row';
import { menusOf, runRow } from '../../client/src/views/run-row';
import { questionsFor, readAnswer } from '../../client/src/views/set-up';
import { escapeForEditor } from '../../client/src/views/text';
import { needOf } from '../../server/src/view/need';
import { answerFault } from '../../server/src/view/set-up-answers';
import { writeEvent } from '../../server/src/record/log';
import { identify } from '../../server/src/record/process';
import { clear, ESCALATED, FALSE_CLAIM, judged, PREFLIGHT, runOf, started, writeRecord } from '../support/records';
import { tempFolder, writeFiles } from '../support/repo';

function render({ label, description, look, opens, action, choice, children = [] }, indent = '') {
  const does = choice ?? (action?.do === 'picture' ? undefined : action);
  const target = opens?.file ?? (does && Object.values(does).join(' ').trim());
  const own = `${indent}[${look}] ${label}${description ? `: ${description}` : ''}${target ? ` -> ${target}` : ''}`;
  return [own, ...children.map((child) => render(child, `${indent}  `))].join('\n');
}
const CLEAR = { type: 'stopped', status: 'clear', reason: 'The spec cleared its gates.' };
const renderNeed = (run) => render(needRow(run, needOf(run.state), []));

describe("the sidebar's rows", () => {
  it("drop the stars of an agent's bold words, and keep those of code and globs", () => {
    const options = ['**Build it.** It opens `a ** b ** c` and **/lib/**.'];
    const { state } = runOf(started(), { type: 'stopped', status: 'escalated', reason: 'It is **sold**.', options });
    const need = needOf(state);
    assert.deepEqual(
      [need.reason, need.options[0].label],
      ['It is sold.', 'Build it. It opens `a ** b ** c` and **/lib/**.'],
    );
  });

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
      render(runRow({ run, files: ['events', 'spec.md'] })),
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
  [spec] Spec -> read spec.md`,
    );
    assert.deepEqual(menusOf(run), ['readable', 'cancellable']);
  });

  it('show why a proof is blocked, with the capture of each check', () => {
    const checks = [{ item: 1, variant: 'base', passed: true, capture: 'evidence/1-base.txt' }];
    const run = runOf(
      started({ job: 'prove', run: 'prove-3f2c1ab-1', request: { id: '', title: 'Proof of 3f2c1ab' } }),
      ...judged('prove', {
        evidence: { outcome: 'failed', findings: [{ message: 'It passes on the base.' }], checks },
      }),
      { type: 'stopped', status: 'blocked', gate: 'evidence', reason: 'Item 1 proves nothing.' },
    );
    assert.equal(
      render(runRow({ run, files: [] }, 'docs')),
      `[blocked] prove-3f2c1ab-1: docs · blocked at prove
  [blocked] prove: blocked
    [failed] evidence: It passes on the base.
      [failed] It passes on the base.
      [output] item 1: passes on base -> evidence/1-base.txt`,
    );
    assert.deepEqual(menusOf(run), ['readable', 'stopped']);
  });

  it("offer an escalation's options, its citations, and a waiver of each file that it cites", () => {
    assert.equal(
      renderNeed(runOf(started(), ...PREFLIGHT, ESCALATED)),
      `[escalated] hide: escalated
  [note] It is sold (src/Upsell.php:12).
    [link] src/Upsell.php:12 -> line src/Upsell.php 12
  [option] 1. Edit Table.php:40-44. -> answer Option 1: Edit Table.php:40-44.
    [link] Table.php:40-44 -> line Table.php 40
  [option] 2. --waive it -> answer Option 2: --waive it
  [answer] Write an answer… -> answer
  [waive] Waive src/Upsell.php… -> waive src/Upsell.php
  [waive] Waive Table.php… -> waive Table.php
  [decline] Decline… -> decline`,
    );
  });

  it('say in one sentence why a run is blocked, and lead to the line, the capture and the checkout', () => {
    const findings = [{ file: 'src/a.php', line: 7, message: 'It is changed. Undo that.', capture: 'evidence/1.txt' }];
    const run = runOf(started(), ...PREFLIGHT, ...judged('scope', { additive: { outcome: 'failed', findings } }), {
      type: 'stopped',
      status: 'blocked',
      gate: 'additive',
      reason: 'src/a.php:7: It is changed. Undo that.',
      checkout: '/c',
    });
    assert.equal(
      needOf(run.state).sentence,
      'Blocked by the additive gate (src/a.php:7: It is changed): mend it in the checkout and resume, or waive the file.',
    );
    assert.equal(
      renderNeed(run),
      `[blocked] hide: blocked by additive
  [failed] a.php:7: It is changed. Undo that. -> line src/a.php 7
    [output] Raw output -> read evidence/1.txt
  [folder] Open the checkout -> checkout
  [resume] Resume -> resume
  [waive] Waive src/a.php… -> waive src/a.php
  [answer] Send back to the scoper… -> answer`,
    );
    assert.deepEqual(lineCommentsOf(run.state), [{ ...findings[0], author: 'The additive gate', label: 'blocking' }]);
  });

  it('offer to revise a pull request that only revising can free, and lead from a request to its run', () => {
    const pushed = { type: 'pushed', branch: 'b', commit: 'a', pull: { number: 7, url: 'https://example.invalid/7' } };
    const conflict = { type: 'stopped', status: 'blocked', gate: 'ci', reason: 'main has moved, and conflicts.' };
    assert.match(renderNeed(runOf(started(), ...PREFLIGHT, pushed, conflict)), /Revise -> revise/);
    const rows = (state, record) =>
      render(requestGroups([{ id: 'hide', title: 'Hide', state, votes: 0, run: 'hide-1', record }])[0]);
    assert.match(rows('blocked', '/r'), /Show its run: hide-1/);
    assert.doesNotMatch(rows('in_progress', '/r'), /Show its run/);
    assert.doesNotMatch(rows('blocked', undefined), /Show its run/);
  });

  it('call a local branch ready, and speak of a pull request only where there is one', () => {
    const pushed = { type: 'pushed', branch: 'b', commit: 'a', pull: { number: 7, url: 'https://example.invalid/7' } };
    const rowOf = (...events) =>
      runRow({ run: runOf(started(), ...events, { type: 'published', branch: 'b' }), files: [] });
    assert.deepEqual([rowOf(), rowOf(pushed)].map(screenReaderLabel), [
      'hide, branch ready',
      'hide, pull request opened',
    ]);
    assert.doesNotMatch(rowOf().tooltip, /pr_opened|pull request/i);
    const board = [false, true].map((pull_request) => ({
      id: 'a',
      title: 'A',
      state: 'pr_opened',
      votes: 0,
      pull_request,
    }));
    assert.deepEqual(
      requestGroups(board).map(({ label, children: [row] }) => [
        label,
        screenReaderLabel(row),
        row.menus.includes('has-pull'),
      ]),
      [
        ['Branch ready', 'A, branch ready', false],
        ['Pull request opened', 'A, pull request opened', true],
      ],
    );
    assert.deepEqual([board[0], { state: 'in_progress' }].map(describeState), ['branch ready', 'in progress']);
  });

  it('ask a person to read the spec of a run that stopped after scope, and nothing of a proof that is clear', () => {
    assert.equal(
      renderNeed(runOf(started({ until: 'scope' }), ...PREFLIGHT, CLEAR)),
      `[clear] hide: spec ready
  [note] The spec cleared its gates.
  [spec] Read the spec -> read spec.md
  [resume] Build it -> resume`,
    );
    for (const job of ['prove', 'calibrate'])
      assert.equal(needOf(runOf(started({ job, until: 'scope' }), CLEAR).state), undefined);
  });

  it('name a project by as much of its path as tells it from the others', () => {
    const all = ['/sites/live/plugins/shop', '/sites/staging/plugins/shop', '/sites/blog'];
    assert.deepEqual(
      all.map((project) => projectName(project, all)),
      ['live/plugins/shop', 'staging/plugins/shop', 'blog'],
    );
    const run = runOf(started(), ESCALATED);
    assert.equal(needRow(run, needOf(run.state), [], 'blog').description, 'blog · escalated');
  });

  it('put the shortlist first, by rank, with its scores and reasons', () => {
    const request = (id, state, rank) => ({
      id,
      title: id,
      state,
      votes: 1,
      triage: rank && {
        rank,
        score: 100 - rank,
        votes: 3,
        duplicates: [],
        fit: 'high',
        additive: 'likely',
        reasons: ['Wanted.'],
      },
    });
    const board = [request('old', 'done'), request('b', 'open', 2), request('c', 'open'), request('a', 'open', 1)];
    assert.equal(
      requestGroups(board)
        .map((row) => render(row))
        .join('\n'),
      `[group] Shortlist: 2, by score
  [shortlisted] 99 · a: 3 votes
    [note] Wanted.
    [note] Fit: high. Additive: likely.
  [shortlisted] 98 · b: 3 votes
    [note] Wanted.
    [note] Fit: high. Additive: likely.
[group] Open: 1
  [request] c: 1 vote
[group] Done: 1
  [clear] old: 1 vote`,
    );
  });

  it('never turn text into a link or an icon', () => {
    assert.doesNotMatch(escapeForEditor('[fix](command:quit) $(pass) [a](https://example.invalid)'), /\]\(|\$\(/);
  });
});

describe('the store of runs', () => {
  const record = (...events) => writeRecord(events);
  const changes = ({ list, changed }) => [list, ...changed.map(({ after }) => after.record).sort()];

  it('reports only the run that changed', async () => {
    const [one, other] = [await record(started()), await record(started(), ESCALATED)];
    const store = new RunStore();
    assert.deepEqual(changes(await store.sync([one, other])), [true, ...[one, other].sort()]);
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
    assert.match(renderNeed(after), /^\[interrupted\] hide: interrupted\n.*\n.*Resume -> resume/);
  });

  it('reads the latest ten runs at once, then older ones that need a person, and the rest on request', async () => {
    const folder = tempFolder();
    const published = { type: 'published', branch: 'b' };
    const stories = { 'waits-1': ESCALATED, 'scoped-1': CLEAR, 'again-1': ESCALATED, 'again-2': published };
    for (let number = 1; number <= 10; number++) stories[`new-${number}`] = published;
    const records = [];
    for (const [name, last] of Object.entries(stories)) {
      records.push(await writeRecord([started(), last], join(folder, name)));
      utimesSync(join(folder, name, 'events'), records.length, records.length);
    }
    const store = new RunStore();
    const read = async (changes) => (await changes).changed.map(({ after }) => basename(after.record)).sort();
    assert.deepEqual(await read(store.sync(records)), Object.keys(stories).slice(4).sort());
    assert.deepEqual(await read(store.findUnfinished()), ['scoped-1', 'waits-1']);
    assert.equal((await store.allWithOlder()).length, 14);
    assert.equal(store.notLoaded, 2);
    assert.deepEqual(await read(store.include(records[2])), ['again-1']);
    assert.deepEqual(await read(store.include(join(folder, 'gone-1'))), []);
    store.loadMore();
    assert.deepEqual(await read(store.sync(records)), ['again-2']);
  });

  it('takes a run for superseded by any later one of its request, until it moves again', async () => {
    const folder = tempFolder();
    const records = [];
    for (const name of ['hide-1', 'hide-3', 'hide-more-4']) {
      records.push(await writeRecord([started(), ESCALATED], join(folder, name)));
      utimesSync(join(folder, name, 'events'), records.length, records.length);
    }
    const store = new RunStore();
    await store.sync(records);
    const superseded = () => records.map((each) => store.isSuperseded(each));
    assert.deepEqual(superseded(), [true, false, false]);
    await writeEvent(records[0], 2, ESCALATED);
    assert.deepEqual(superseded(), [false, false, false]);
  });

  it('shows a damaged record as one unreadable run, and hides no other', async () => {
    const [good, bad] = [await record(started()), await record(started())];
    writeFiles(bad, { 'events/00002.json': '{"at' });
    const store = new RunStore();
    await store.sync([bad, good]);
    assert.deepEqual(
      store
        .all()
        .map((run) => render(runRow({ run, files: [] })).split('\n')[0])
        .sort(),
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

  it('read a list as people type it', () => {
    assert.deepEqual(readAnswer('edit', ' a.txt,src/*.{js,css} , '), ['a.txt', 'src/*.{js,css}']);
    assert.deepEqual([readAnswer('protect', 'None'), readAnswer('tests', ' ')], [[], 'none']);
  });

  it('refuse a source folder or a registration file that is not there, but not a file still to be made', () => {
    const project = tempFolder();
    writeFiles(project, { 'src/app/[id]/page.js': '' });
    assert.equal(answerFault(project, 'source', ['.', 'src/', 'src/**/*.js', 'src/app/[id]']), undefined);
    assert.match(answerFault(project, 'source', ['src', 'scr']), /^The source folder "scr" does not exist/);
    assert.match(answerFault(project, 'source', ['lib/*.js']), /"lib\/\*\.js" does not exist/);
    assert.match(answerFault(project, 'register', ['src/index.js']), /^The registration file/);
    assert.equal(answerFault(project, 'edit', ['NEWS.md']), undefined);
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
