import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execaSync } from 'execa';
import { SharedBudget } from '../../server/src/app/board/shared-budget';
import { wouldStopEveryRun } from '../../server/src/app/board/work';
import { emailAddressesIn } from '../../server/src/model/addresses';
import { statusAfterMove as moved, MOVES } from '../../server/src/model/board';
import { BOARD_STATES } from '../../server/src/record/board';
import { tempFolder } from '../support/repo';
import { SPEC } from '../support/sample';
import { eventsOf, scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { until } from '../support/until';
import { race, withBoard } from './race';
import { refuses, rowsOf, shortlist, statesOf, succeeds } from './support';

const ESCALATION = { say: 'ESCALATE: is this for <!channel> @here?\n\n1. Yes.\n2. No.' };
const requests = (...ids) => Object.fromEntries(ids.map((id) => [`.lineclear/requests/${id}.md`, `# Add ${id}\n`]));
const quick = { tests: 'none' };

describe('the folder board', () => {
  it('allows these moves and no other', () => {
    const allowed = Object.keys(MOVES).flatMap((move) =>
      BOARD_STATES.flatMap((state) => {
        try {
          return `${state} ${moved('a', { step: 1, state }, move, {}).state}`;
        } catch {
          return [];
        }
      }),
    );
    assert.deepEqual(allowed.sort(), [
      'blocked declined',
      'blocked done',
      'blocked in_progress',
      'blocked open',
      'blocked queued',
      'declined queued',
      'in_progress blocked',
      'in_progress pr_opened',
      'open declined',
      'open done',
      'open queued',
      'pr_opened done',
      'queued declined',
      'queued done',
      'queued in_progress',
    ]);
  });

  it('finds addresses as people write them, and leaves code alone', () => {
    const text = "Ann <Ann.O'Neil+wp@Shop.example>, [me](mailto:bo%40mail.example.org), `zoë\\_1@büro.example`.";
    assert.deepEqual(emailAddressesIn(text), [
      "ann.o'neil+wp@shop.example",
      'bo@mail.example.org',
      'zoë_1@büro.example',
    ]);
    assert.deepEqual(emailAddressesIn('icon@2x.png react@18.2.0 git@github.com:a/b.git @ann @woo/src/a.php'), []);
  });

  it('reads each requester whole, one on a line or in a list', async () => {
    const project = scriptedProject();
    const head = 'from: [{ email: r&d@one.example }]\nvoters: |\n  ann@two.example\n  bo@three.example';
    project.repo.write({ '.lineclear/requests/shout.md': `---\n${head}\n---\n# Shout\n` });
    const { addresses } = await withBoard(project, ({ humanActions }) => humanActions.audience('shout'));
    assert.deepEqual(addresses, ['r&d@one.example', 'ann@two.example', 'bo@three.example']);
  });

  itInFull(
    'follows a run through an escalation to done, calls a person at each stop, and shows nobody an address',
    async () => {
      const calls = [];
      const hook = createServer(async (request, response) => response.end(String(calls.push(await json(request)))));
      await once(hook.listen(0, '127.0.0.1').unref(), 'listening');
      const heard = join(tempFolder(), 'heard');
      const notify = {
        webhook: `http://127.0.0.1:${hook.address().port}/a-secret-path`,
        command: `echo "$LINECLEAR_MESSAGE" >> ${heard}`,
      };
      const scope = [{ ...ESCALATION, hears: ['Write to [address]'], neverHears: ['customer.example'] }, { say: SPEC }];
      const project = scriptedProject({ script: { scope }, config: { ...quick, notify } });
      project.repo.write({
        '.lineclear/requests/shout.md':
          '---\nfrom: ann@customer.example\n---\n# Shout\n\nWrite to bo@customer.example.',
      });
      const before = project.repo.git('status', '--porcelain', '--ignored');

      await refuses(project, ['requeue', 'shout'], /is open, and `requeue` is for a request that is blocked/);
      assert.equal((await project.json(['run', '.lineclear/requests/shout.md'])).status, 'escalated');
      const { state, reason, run } = (await rowsOf(project)).shout;
      assert.deepEqual([state, run], ['blocked', 'shout-1']);
      assert.match(reason, /^escalated at scope: is this for/);
      assert.match(await succeeds(project, 'work'), /The queue is empty/);

      const { status, record } = await project.json(['resume', 'shout', '--answer', 'Yes']);
      assert.deepEqual([status, (await statesOf(project)).shout], ['pr_opened', 'pr_opened']);
      await refuses(project, ['requeue', 'shout'], /is pr_opened/);
      await succeeds(project, 'done', 'shout');
      assert.equal((await statesOf(project)).shout, 'done');

      assert.deepEqual(
        calls.map(({ event, run }) => `${event} ${run}`),
        ['escalated shout-1', 'pr_opened shout-1'],
      );
      assert.doesNotMatch(calls[0].text, /<!channel>|@here/);
      assert.match(readFileSync(heard, 'utf8'), /escalated at scope[^]*ready for review/);
      const leaks = execaSync('grep', ['-rlE', 'customer\\.example|a-secret-path', project.home], { reject: false });
      assert.deepEqual([leaks.stdout, existsSync(record)], ['', true]);
      assert.equal(project.repo.git('status', '--porcelain', '--ignored'), before);
      assert.equal(project.repo.git('for-each-ref', '--format=%(refname:short)'), 'lineclear/shout\nmain');
    },
  );

  itInFull('leaves the checkouts alone of a run that is resumed while a person is still being called', async () => {
    const [called, checking] = ['called', 'checking'].map((name) => join(tempFolder(), name));
    const hold = (file) => `touch ${file}; while [ -e ${file} ]; do sleep 0.1; done`;
    const isBuilt = '[ -e src/formats/shout.js ]';
    const project = scriptedProject({
      script: { scope: [ESCALATION, { say: SPEC }] },
      config: {
        ...quick,
        static: [`if ${isBuilt} && mkdir ${checking}.once; then ${hold(checking)}; ${isBuilt}; fi`],
        notify: { command: `if mkdir ${called}.once; then ${hold(called)}; fi` },
      },
    });
    const first = project.run();
    await until(() => existsSync(called));
    const second = project.json(['resume', 'shout', '--answer', 'Yes']);
    await until(() => existsSync(checking));
    rmSync(called);
    await first;
    rmSync(checking);
    const { status, record, stderr } = await second;
    const sentBack = eventsOf(record).filter(({ type }) => type === 'sent-back');
    assert.deepEqual([status, sentBack], ['pr_opened', []], stderr);
  });

  it('gives each of 100 requests to one of eight runners', () =>
    race(
      scriptedProject(),
      Array.from({ length: 100 }, (_, n) => `r${n}`),
    ));

  it("refuses a person's commands inside a stage", async () => {
    const project = scriptedProject();
    for (const command of ['pick', 'requeue', 'done', 'notify-requesters', 'run'])
      await refuses(project, [command, 'shout'], /refused inside a stage/, { env: { LINECLEAR_STAGE: 'triage' } });
    assert.deepEqual(await statesOf(project), { shout: 'open' });
  });

  itInFull('shows a killed run as blocked, until a person requeues it', async () => {
    const [started, gate] = ['started', 'gate'].map((name) => join(tempFolder(), name));
    const scope = [{ ...ESCALATION, sh: `touch ${started}; until [ -e ${gate} ]; do sleep 0.1; done` }];
    const project = scriptedProject({ script: { scope }, config: quick });
    const { record } = await project.json(['run', 'shout', '--detach']);
    await until(() => existsSync(started));
    await refuses(project, ['requeue', 'shout', '--force'], /is in_progress/);
    process.kill(eventsOf(record).find(({ type }) => type === 'attached').process.pid, 'SIGKILL');
    writeFileSync(gate, '');
    const row = await until(async () => Object.values(await rowsOf(project)).find(({ state }) => state === 'blocked'));
    assert.match(row.reason, /interrupted at scope: Its process died/);
    assert.match(await succeeds(project, 'requeue', 'shout'), /queued again/);
  });
});

describe('work', () => {
  it('builds only what was picked, best rank first and several at once, past a request that has gone', async () => {
    const meeting = tempFolder('meeting');
    const sh = `touch ${meeting}/$LINECLEAR_REQUEST; until [ $(ls ${meeting} | wc -l) -ge 2 ]; do sleep 0.1; done`;
    const triage = [{ say: shortlist(['c', 0], ['b', 0], ['gone', 0], ['a', 0]) }];
    const files = requests('a', 'b', 'c', 'gone');
    const project = scriptedProject({ script: { triage, scope: [{ ...ESCALATION, sh }] }, config: quick, files });
    await succeeds(project, 'triage');
    await succeeds(project, 'pick', 'a', 'gone', 'b', 'c');
    project.repo.write({ '.lineclear/requests/gone.md': null });

    const { stdout, exitCode } = await project.cli(['work', '--jobs', '2', '--max', '3', '--json']);
    assert.equal(exitCode, 3);
    assert.deepEqual(
      JSON.parse(stdout)
        .map(({ run }) => run)
        .sort(),
      ['b-1', 'c-1'],
    );
    const rows = await rowsOf(project);
    assert.deepEqual([rows.shout.state, rows.a.state, rows.b.state], ['open', 'queued', 'blocked']);
    assert.match(rows.gone.reason, /no request "gone"/);
  });

  itInFull('calls a person for a request that has gone, and for a run that was killed', async () => {
    const [heard, started] = ['heard', 'started'].map((name) => join(tempFolder(), name));
    const scope = [{ ...ESCALATION, sh: `touch ${started}; while [ -e ${started} ]; do sleep 0.1; done` }];
    const config = { ...quick, notify: { command: `(cat; echo) >> ${heard}` } };
    const project = scriptedProject({ script: { scope }, config, files: requests('gone') });
    await succeeds(project, 'pick', 'gone', 'shout');
    project.repo.write({ '.lineclear/requests/gone.md': null });
    const working = project.cli(['work']);
    await until(() => existsSync(started));
    const [{ record }] = JSON.parse(await succeeds(project, 'runs', '--json'));
    process.kill(eventsOf(record).find(({ type }) => type === 'attached').process.pid, 'SIGKILL');
    rmSync(started);
    assert.equal((await working).exitCode, 1);
    const calls = readFileSync(heard, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      calls.map(({ event, request }) => `${event} ${request}`),
      ['blocked gone', 'interrupted shout'],
    );
  });

  itInFull('leaves the rest of the queue alone when the base is red', async () => {
    const project = scriptedProject({ config: { ...quick, static: ['false'] }, files: requests('a') });
    await succeeds(project, 'pick', 'a', 'shout');
    const { stdout, exitCode } = await project.cli(['work']);
    assert.equal(exitCode, 2);
    assert.match(stdout, /1 still queued[^]*would stop them too/);
    assert.deepEqual(await statesOf(project), { a: 'blocked', shout: 'queued' });
  });

  itInFull('goes on past a request whose old branch is in the way', async () => {
    const project = scriptedProject({ config: quick, files: requests('a') });
    project.repo.git('branch', 'lineclear/a');
    await succeeds(project, 'pick', 'a', 'shout');
    await project.cli(['work']);
    assert.deepEqual(await statesOf(project), { a: 'blocked', shout: 'pr_opened' });
  });

  it("goes on past one pull request's slow CI, and not past an agent's outage", () => {
    const waiting = (gate) => wouldStopEveryRun({ state: { status: 'waiting', stage: 'review', stop: { gate } } });
    assert.deepEqual([waiting('ci'), waiting('runtime')], [false, true]);
  });

  it('starts a run only while its whole share of the budget is left', async () => {
    const sharedBudget = new SharedBudget(50, 20);
    assert.deepEqual([await sharedBudget.reserve(), await sharedBudget.reserve()], [true, true]);
    const third = sharedBudget.reserve();
    sharedBudget.release(5);
    assert.equal(await third, true);
    const fourth = sharedBudget.reserve();
    sharedBudget.release(20);
    sharedBudget.release(6);
    assert.deepEqual([await fourth, sharedBudget.isSpent], [false, true]);
  });
});
