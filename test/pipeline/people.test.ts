import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '../support/repo';
import { FEATURE, FILES, SPEC } from '../support/sample';
import { eventsOf, pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';

const ESCALATION = `ESCALATE: capitals are sold in the paid tier.

Options:
1. Build it here all the same.
2. Capitalise the first word (NOT the request).
`;

describe('a person', () => {
  it('answers an escalation, which goes back to the scoper', async () => {
    const script = { scope: [{ say: ESCALATION }, { hears: ['paid tier', 'Take option 1'], say: SPEC }] };
    const project = scriptedProject({ script, config: { attempts: 1 } });
    const { stdout, exitCode } = await project.cli(['run', 'shout']);
    assert.equal(exitCode, 3);
    assert.match(
      stdout,
      /paid tier\.\n {2}1\. Build it here all the same\.\n {2}2\. Capitalise[^]*resume shout-1 --answer/,
    );
    assert.equal(project.repo.git('branch', '--list', 'lineclear/*'), '');

    const unanswered = await project.json(['resume', 'shout-1']);
    assert.deepEqual([unanswered.status, unanswered.exitCode, turnsOf(unanswered.record)], ['escalated', 3, ['scope']]);
    for (const decision of [
      ['--answer', 'Yes'],
      ['--waive', 'src/greet.js'],
    ]) {
      const inside = await project.cli(['resume', 'shout-1', ...decision], { env: { LINECLEAR_STAGE: 'implement' } });
      assert.deepEqual([inside.exitCode, /refused inside a stage/.test(inside.stderr)], [2, true]);
    }

    const { status, reason, record } = await project.json(['resume', 'shout-1', '--answer', 'Take option 1']);
    assert.equal(status, 'pr_opened', reason);
    assert.match(pullRequestOf(record), /A person decided: Take option 1/);
  });

  it('waives a file by name, and the pull request says so', async () => {
    const files = { ...FEATURE, 'src/greet.js': `// Greets.\n${FILES['src/greet.js']}` };
    const project = scriptedProject({ script: { implement: [{ files }] }, config: { attempts: 1 } });
    assert.equal((await project.run()).gate, 'additive');
    assert.equal((await project.json(['resume', 'shout-1', '--waive', 'README.md'])).gate, 'additive');
    const { status, reason, record } = await project.json(['resume', 'shout-1', '--waive', './src/greet.js']);
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
    assert.match(pullRequestOf(record), /`src\/greet\.js` \| edited, \*\*waived by a person/);
  });

  it('mends a blocked run by hand: the gates run again, and the paid stages do not', async () => {
    const files = { ...FEATURE, 'src/formats/shout.js': 'module.exports = (text) => text;\n' };
    const project = scriptedProject({ script: { implement: [{ files }] }, config: { attempts: 1 } });
    const { gate, record } = await project.run();
    assert.equal(gate, 'evidence');
    assert.match(readFileSync(join(record, 'change.diff'), 'utf8'), /\+ {2}shout,/);
    const { checkout } = eventsOf(record).at(-1);

    writeFiles(checkout, { ...FEATURE, 'src/greet.js': 'module.exports = () => "HELLO, WORLD";\n' });
    assert.equal((await project.json(['resume', 'shout-1'])).gate, 'additive');
    writeFiles(checkout, { 'src/greet.js': FILES['src/greet.js'] });
    const { status, reason } = await project.json(['resume', 'shout-1']);
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
    assert.match(pullRequestOf(record), /A person changed these by hand: .*src\/formats\/shout\.js/);
  });

  it('writes the spec by hand where the scoper gave none, and it is kept', async () => {
    const project = scriptedProject({ script: { scope: [{ say: '' }] }, config: { attempts: 1, tests: 'none' } });
    const { gate, record } = await project.run();
    assert.equal(gate, 'runtime');
    writeFiles(eventsOf(record).at(-1).checkout, { '.lineclear/specs/shout.md': SPEC });
    const { status, reason } = await project.json(['resume', 'shout-1']);
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
  });

  it('has a mended commit reviewed again', async () => {
    const changes = '{"verdict":"changes","findings":[{"file":"src/formats/shout.js","line":1,"message":"Say why."}]}';
    const script = { review: [{ say: changes }, { hears: ['+// Capitals.'], say: '{"verdict":"approve"}' }] };
    const project = scriptedProject({ script, config: { attempts: 1 } });
    const { gate, record } = await project.run();
    assert.equal(gate, 'review');
    assert.equal((await project.json(['resume', 'shout-1'])).gate, 'review');
    writeFiles(eventsOf(record).at(-1).checkout, {
      'src/formats/shout.js': `// Capitals.\n${FEATURE['src/formats/shout.js']}`,
    });
    assert.equal((await project.json(['resume', 'shout-1'])).status, 'pr_opened');
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review', 'review']);
  });

  it('resumes after an outage, which spent no attempt', async () => {
    const project = scriptedProject({
      script: { implement: [{ files: { 'half.js': '' }, exit: 75 }] },
      config: { attempts: 1 },
    });
    const { status, stage, exitCode } = await project.run();
    assert.deepEqual([status, stage, exitCode], ['waiting', 'implement', 3]);
    project.setScript({ implement: [{ files: FEATURE }, { exit: 1 }] });
    assert.equal((await project.json(['resume', 'shout'])).status, 'pr_opened');
  });

  it('raises the budget of a run that ran out of time', async () => {
    const script = { scope: [{ sh: 'sleep 600' }, { say: SPEC }] };
    const project = scriptedProject({ script, config: { tests: 'none', budget: { stage_seconds: 2 } } });
    const { status, gate, record } = await project.run();
    assert.deepEqual([status, gate, turnsOf(record)], ['blocked', 'budget', ['scope']]);
    project.repo.write({ '.lineclear/config.local.yml': 'budget: { stage_seconds: 100 }' });
    assert.equal((await project.json(['resume', 'shout'])).status, 'pr_opened');
  });

  it("changes no other project's run from inside a repository", async () => {
    const theirs = scriptedProject({ script: { scope: [{ say: ESCALATION }] }, config: { tests: 'none' } });
    const { record } = await theirs.run();
    const here = { cwd: scriptedProject().cwd };
    for (const args of [['discard'], ['cancel'], ['resume', '--answer', 'Build it.']]) {
      const { exitCode, stderr } = await theirs.cli([...args, 'shout-1'], here);
      assert.equal(exitCode, 2);
      assert.ok(stderr.includes(`This project has no run "shout-1". ${theirs.cwd} has one`), stderr);
    }
    // As macOS leaves beside a copied file.
    writeFileSync(join(record, 'events/._00001.json'), '\0');
    assert.match((await theirs.cli(['runs', 'shout-1'], here)).stdout, /escalated/i);
    assert.equal((await theirs.cli(['discard', 'shout-1'], { cwd: tempFolder('nowhere') })).exitCode, 0);
    assert.equal(existsSync(record), false);
  });

  it('alone removes unpublished work, and a damaged record hides no other', async () => {
    const project = scriptedProject({
      script: { verify: [{ say: 'BLOCKED: no database.' }] },
      config: { tests: 'none' },
    });
    const [first, second] = [await project.run(), await project.run()];
    const { checkout } = eventsOf(first.record).at(-1);
    assert.ok(existsSync(join(checkout, 'src/formats/shout.js')));

    writeFileSync(join(second.record, 'events/00002.json'), '{');
    assert.match((await project.cli(['runs'])).stdout, /shout-1 +blocked +verify[^]*shout-2 +unreadable/);
    assert.equal((await project.cli(['discard', 'shout-1'])).exitCode, 0);
    assert.deepEqual([checkout, first.record, second.record].map(existsSync), [false, false, true]);
  });
});
