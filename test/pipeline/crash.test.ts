import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { identify, isAlive } from '../../server/src/record/process';
import { tempFolder } from '../support/repo';
import { CHECKS, FEATURE, HONEST, SPEC } from '../support/sample';
import { eventsOf, scriptedProject, turnsOf } from '../support/scripted';
import { until } from '../support/until';

const preload = `--require ${JSON.stringify(fileURLToPath(new URL('../support/die-at-event.cjs', import.meta.url)))}`;
const dieAt = (when, number) => ({ env: { NODE_OPTIONS: preload, DIE_AT: `${when} ${number}` } });
const runsOf = async (project) => JSON.parse((await project.cli(['runs', '--json'])).stdout);

/** A run with a docs page and one retry, whose agent counts how often it is paid. */
function countedProject() {
  const calls = join(tempFolder(), 'calls');
  const script = { ...HONEST, scope: [{ say: SPEC.replace('0 hits', '4 hits') }, { say: SPEC }] };
  const count = (turn) => ({ ...turn, sh: `echo $LINECLEAR_STAGE >> '${calls}'` });
  const counted = Object.fromEntries(Object.entries(script).map(([role, turns]) => [role, turns.map(count)]));
  const project = scriptedProject({ script: counted, config: { docs: { target: 'files' } } });
  return { project, calls: () => readFileSync(calls, 'utf8').trim().split('\n') };
}

/** How many events of progress lie between two kills. */
const STRIDE = process.env.LINECLEAR_TEST_FULL ? 1 : 6;
const ROLES = ['scope', 'scope', 'implement', 'verify', 'document', 'review'];

function assertPublishedOnce({ repo }, { record, head }) {
  assert.deepEqual(turnsOf(record), ROLES);
  const cleared = eventsOf(record).flatMap(({ type, stage }) => (type === 'cleared' ? stage : []));
  assert.deepEqual(cleared, ['preflight', 'scope', 'implement', 'verify', 'document', 'prove', 'review']);
  assert.equal(repo.git('reflog', '--format=%H', 'lineclear/shout'), head);
}

describe('a run that is killed', function () {
  this.timeout(900_000);

  it('just after each of its events is interrupted, and is finished with no agent paid twice', async () => {
    const { project, calls } = countedProject();
    await project.cli(['run', 'shout'], dieAt('after', 2));
    let [run] = await runsOf(project);
    while (run.status !== 'pr_opened') {
      assert.equal(run.status, 'interrupted', run.reason);
      // One event is for the resume itself.
      const last = eventsOf(run.record).length + 1 + STRIDE;
      const { signal } = await project.cli(['resume', 'shout'], dieAt('after', last));
      assert.equal(signal, eventsOf(run.record).length === last ? 'SIGKILL' : undefined);
      // An agent's turn is announced again when it is taken up, so it needs one event more.
      if (eventsOf(run.record).at(-1).type === 'asking')
        await project.cli(['resume', 'shout'], dieAt('after', eventsOf(run.record).length + 3));
      [run] = await runsOf(project);
    }
    assertPublishedOnce(project, run);
    assert.deepEqual(calls(), ROLES);
  });

  it('after an effect but before its event does that one step again', async () => {
    const reference = countedProject().project;
    const events = eventsOf((await reference.run()).record);
    const effects = [
      ({ type, role }) => type === 'answered' && role === 'implement',

      ({ type }) => type === 'published',
    ];
    const all = events.map((_, index) => index).slice(1);
    for (const index of process.env.LINECLEAR_TEST_FULL ? all : effects.map((effect) => events.findIndex(effect))) {
      const { project } = countedProject();
      assert.equal((await project.cli(['run', 'shout'], dieAt('before', index + 1))).signal, 'SIGKILL');
      const result = await project.json(['resume', 'shout']);
      assert.equal(result.status, 'pr_opened', `event ${index + 1}: ${result.reason}`);
      assertPublishedOnce(project, result);
    }
  });
});

describe('a detached run', () => {
  async function stuckProject() {
    const pidFile = join(tempFolder(), 'pid');
    const stuck = {
      files: { 'half.js': '' },
      sh: `sleep 600 & echo $! > '${pidFile}.new'; mv '${pidFile}.new' '${pidFile}'; wait`,
    };
    const project = scriptedProject({
      script: { implement: [stuck] },
      files: { '.lineclear/requests/other.md': 'Another.' },
    });
    const started = await project.json(['run', 'shout', '--detach']);
    assert.deepEqual([started.status, started.exitCode], ['running', 0]);
    await until(() => existsSync(pidFile));
    return { project, record: started.record, child: identify(Number(readFileSync(pidFile, 'utf8'))) };
  }

  it('refuses a second run of its request, lets another go beside it, and leaves no process when cancelled', async () => {
    const { project, child } = await stuckProject();
    for (const args of [
      ['run', 'shout'],
      ['resume', 'shout-1'],
    ]) {
      const second = await project.cli(args);
      assert.deepEqual([second.exitCode, /already running, as shout-1/.test(second.stderr)], [2, true]);
    }
    const checks = Object.fromEntries(
      Object.entries(CHECKS).map(([path, text]) => [path.replace('shout', 'other'), text]),
    );
    project.setScript({ verify: [{ files: checks }] });
    assert.equal((await project.json(['run', 'other'])).status, 'pr_opened');

    assert.ok(isAlive(child));
    assert.equal((await project.cli(['cancel', 'shout-1'])).exitCode, 0);
    await until(() => !isAlive(child));
    assert.equal((await runsOf(project)).find(({ run }) => run === 'shout-1').status, 'cancelled');
    assert.equal(project.repo.git('branch', '--list', 'lineclear/shout'), '');
  });

  it("leaves no process when it is killed in an agent's turn, and none of that turn's half-done work", async () => {
    const { project, record, child } = await stuckProject();
    process.kill(eventsOf(record).find(({ type }) => type === 'attached').process.pid, 'SIGKILL');
    await until(() => !isAlive(child));
    assert.equal((await runsOf(project))[0].status, 'interrupted');
    project.setScript({ implement: [{ files: FEATURE }] });
    assert.equal((await project.json(['resume', 'shout'])).status, 'pr_opened');
  });

  it('is the only one of several that start at once', async () => {
    const project = scriptedProject({ script: { scope: [{ sh: 'sleep 600' }] }, config: { tests: 'none' } });
    const starts = await Promise.all([1, 2, 3, 4].map(() => project.cli(['run', 'shout', '--detach'])));
    await project.cli(['cancel', 'shout']);
    assert.deepEqual(starts.map(({ exitCode }) => exitCode).sort(), [0, 2, 2, 2]);
  });
});
