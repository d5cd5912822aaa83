import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseCorrection } from '../../server/src/model/correction';
import { FEATURE, SPEC } from '../support/sample';
import { pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';

const LESSON = 'Never log from a feature.';
const NO_LOGS = {
  '.lineclear/memory/no-logs.md': `\uFEFF---\r\nSearch: grep -rn 'console.log' src/\r\n---\r\n${LESSON}\r\n`,
  'src/old.js': 'console.log("older than the correction");\n',
};
const [featureFile] = Object.keys(FEATURE).filter((path) => path !== 'src/registry.js');
const LOGGING = { ...FEATURE, [featureFile]: `${FEATURE[featureFile]}if (!module) console.log('here');\n` };

describe('a correction', () => {
  it('that a person takes from a review reaches its role, and one with a search blocks a repeat', async () => {
    const nit = { verdict: 'approve', findings: [{ file: featureFile, line: 1, message: LESSON, severity: 'nit' }] };
    const project = scriptedProject({
      script: { implement: [{ files: LOGGING }], review: [{ say: JSON.stringify(nit) }] },
      config: { attempts: 1, tests: 'none' },
    });
    assert.equal((await project.run()).status, 'pr_opened');
    assert.match((await project.cli(['remember', '--from', 'shout'])).stdout, /1\. For implement, in src/);
    assert.equal(existsSync(join(project.cwd, '.lineclear/memory')), false);

    await project.cli(['remember', '--from', 'shout', '--take', '1']);
    assert.match((await project.cli(['guidance', 'implement'])).stdout, new RegExp(LESSON));
    assert.doesNotMatch((await project.cli(['guidance', 'scope'])).stdout, new RegExp(LESSON));
    await project.cli(['remember', LESSON, '--search', 'grep -rn console.log src/']);
    project.repo.git('branch', '-D', 'lineclear/shout');
    const { status, gate, reason } = await project.run();
    assert.deepEqual([status, gate], ['blocked', 'memory']);
    assert.match(reason, new RegExp(`^${featureFile}:\\d+: The correction never-log-from-a-feature-2 says`));

    const stats = await project.json(['runs', '--stats']);
    assert.deepEqual([stats.outcomes, stats.usd], [{ pr_opened: 1, blocked: 1 }, null]);
    assert.deepEqual(
      stats.catches.map(({ gate, runs }) => [gate, runs]),
      [['memory', ['shout-2']]],
    );
    assert.match((await project.cli(['runs', '--stats'])).stdout, /cost unknown[^]*memory +shout-2/);
  });

  it('lets mended work pass, whatever hits were there before, and is told only where it bears', async () => {
    const project = scriptedProject({
      files: {
        ...NO_LOGS,
        '.lineclear/memory/css.md': `---\npaths: [css/]\ncommand: test ! -e ${featureFile}\n---\nPrefix each class.`,
        '.lineclear/policy.md': '- Whispering is sold in Pro.',
      },
      script: {
        scope: [{ say: SPEC, hears: ['Whispering is sold in Pro', 'Prefix each class'] }],
        implement: [{ files: LOGGING, hears: [LESSON], neverHears: ['Prefix each class'] }, { files: FEATURE }],
      },
    });
    const { status, reason, record } = await project.run();
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'implement', 'verify', 'review']);
    assert.match(pullRequestOf(record), /these corrections hold: no-logs\./);
  });

  it("with a command holds a person's commit too, and losing it is a lost gate", async () => {
    const gate = '.lineclear/memory/flat.md';
    const project = scriptedProject({ files: { [gate]: '---\ncommand: test ! -e stray.txt\n---\nNo stray files.' } });
    project.repo.git('switch', '-qc', 'work');
    project.repo.commit({ 'stray.txt': '' });
    assert.equal((await project.json(['prove'])).gate, 'memory');

    rmSync(join(project.cwd, gate));
    const [finding] = JSON.parse((await project.cli(['lint', '--format', 'json'])).stdout);
    assert.deepEqual([finding.file, finding.rule, finding.severity], [gate, 'lost-gate', 'error']);
    project.repo.commit({});
    assert.equal((await project.json(['prove'])).gate, 'lost-gate');
  });

  it('names the new hit behind many old ones, and a copy of an old line', async () => {
    const old = 'console.log(1);\n';
    const project = scriptedProject({
      config: { tests: 'none' },
      files: { ...NO_LOGS, 'src/a.js': old.repeat(40), 'src/z.js': old },
    });
    project.repo.git('switch', '-qc', 'work');
    project.repo.commit({ 'src/z.js': old.repeat(2) });
    assert.match(
      (await project.json(['prove'])).reason,
      /^src\/z\.js:2: [^]*43, and 42 on the base\.\nsrc\/z\.js:2:.*$/,
    );
  });

  it('is flawed where YAML would drop a part of its gate', () => {
    const read = (front) => parseCorrection({ path: 'a.md', text: `---\n${front}\n---\nText.` });
    for (const front of [
      'command: ! grep -r TODO src',
      'Search: grep -rn #fff css',
      'command: grep -q " #x" a && false',
    ])
      assert.match(read(front).flaws[0].message, /YAML drops/, front);
    for (const front of ['command: |\n  ! grep -r " #x" src', "command: '! grep #x a'", 'command: make # see #12'])
      assert.deepEqual(read(front).flaws, [], front);
  });

  it('whose file is deleted is a lost gate to lint', async () => {
    const path = '.lineclear/memory/a.md';
    const project = scriptedProject({ files: { [path]: '---\nsearch: grep -rn debugger src\n---\nText.' } });
    project.repo.write({ [path]: null });
    assert.match((await project.cli(['lint'])).stdout, /`grep -rn debugger src` was in .* is gone.*\[lost-gate\]/);
  });

  it('whose paths match no file gets a warning', async () => {
    const project = scriptedProject({ files: { '.lineclear/memory/a.md': '---\npaths: [src/, scr/]\n---\nText.' } });
    const findings = JSON.parse((await project.cli(['lint', '--format', 'json'])).stdout);
    assert.deepEqual(
      findings.map(({ severity, message }) => [severity, message.split(',')[0]]),
      [['warning', 'No file matches `scr/`']],
    );
  });

  for (const [name, front, message] of [
    ['a mistyped key', 'serach: grep -r x src', /Did you mean `search`/],
    ['a search that could find nothing', 'search: grep -r x nowhere/', /nowhere/],
  ]) {
    it(`with ${name} is flagged by lint, and stops a run before any agent`, async () => {
      const project = scriptedProject({ files: { '.lineclear/memory/a.md': `---\n${front}\n---\nText.` } });
      assert.match((await project.cli(['lint'])).stdout, message);
      const { exitCode, reason } = await project.run();
      assert.equal(exitCode, 2);
      assert.match(reason, message);
    });
  }

  it('is refused inside a stage, and when it could never hold', async () => {
    const project = scriptedProject();
    assert.equal((await project.cli(['remember', 'x'], { env: { LINECLEAR_STAGE: 'implement' } })).exitCode, 2);
    for (const args of [
      [' '],
      ['x', '--role', 'coder'],
      ['x', '--search', 'wc -l nowhere'],
      ['x', '--search', ''],
      ['x', '--path', 'scr/'],
      ['x', '--take', '1'],
    ])
      assert.equal((await project.cli(['remember', ...args])).exitCode, 2);
    assert.equal(existsSync(join(project.cwd, '.lineclear/memory')), false);
  });
});

describe('lineclear calibrate', () => {
  const HOST = { 'src/host.php': "<?php\necho apply_filters( 'greeting_text', 'hi' );\n" };

  it('keeps the real change from the scoper, and ships nothing', async () => {
    const project = scriptedProject({ config: { sandbox: true } });
    project.repo.commit({ ...FEATURE, 'AGENTS.md': 'The feature uses toUpperCase.' });
    const later = project.repo.git('rev-parse', 'HEAD');
    const blind = `! git cat-file -e ${later} && ! test -e '${join(project.cwd, featureFile)}'`;
    project.setScript({ scope: [{ sh: blind, say: SPEC, neverHears: ['toUpperCase'] }] });
    const { status, misses, reason } = await project.json(['calibrate', 'HEAD']);
    assert.equal(status, 'clear', reason);
    assert.deepEqual(
      misses.map(({ message }) => message.includes('AGENTS.md')),
      [true],
    );
    assert.equal(project.repo.git('branch', '--list', 'lineclear/*'), '');
    assert.equal((await project.cli(['resume', 'calibration'])).exitCode, 2);
  });

  it('reports each kind of miss with a correction, which only a person keeps', async () => {
    const claim = '## Findings\n- The greeting has no filter: `grep -rn do_action src/` → 0 hits.';
    const project = scriptedProject({ files: HOST, script: { scope: [{ say: SPEC.replace('## Findings', claim) }] } });
    project.repo.commit({
      'inc/shout.php': "<?php add_filter( 'greeting_text', 'strtoupper' );\n",
      'README.md': 'Shouts.',
    });
    const { misses, exitCode } = await project.json(['calibrate', 'HEAD']);
    assert.equal(exitCode, 0);
    assert.deepEqual(
      misses.map(({ kind }) => kind),
      ['files', 'files', 'registration', 'hooks', 'claim'],
    );
    assert.equal(existsSync(join(project.cwd, '.lineclear/memory')), false);

    const { stdout } = await project.cli(['remember', '--from', 'calibration', '--take', '4']);
    assert.match(
      readFileSync(join(project.cwd, stdout.replace('Wrote ', '')), 'utf8'),
      /`greeting_text`, fired in `src\/host.php`/,
    );
  });

  it('takes a commit from before a gate was retired, and keeps secrets out of the record', async () => {
    const [gate, secret] = ['.lineclear/memory/old.md', 'plumTartan88x'];
    const project = scriptedProject({
      config: { copy: ['.env'] },
      files: { [gate]: '---\ncommand: test -d src\n---\nOld.' },
      script: { scope: [{ sh: 'test ! -e .env', say: SPEC, neverHears: [secret] }] },
    });
    const commit = project.repo.commit(FEATURE, `Shout at ${secret}`);
    rmSync(join(project.cwd, gate));
    project.repo.commit({});
    project.repo.write({
      '.env': `DB_PASSWORD=${secret}\n`,
      '.lineclear/memory/login.md': `Sign in with ${secret}.`,
      '.lineclear/policy.md': `The licence ${secret} is sold.`,
    });
    const { status, reason, record, stderr } = await project.json(['calibrate', commit]);
    assert.equal(status, 'clear', reason);
    assert.match(stderr, /The sandbox is off, so nothing keeps the scoper from reading the real change/);
    assert.doesNotMatch(readFileSync(join(record, 'pinned.json'), 'utf8'), new RegExp(secret));

    writeFileSync(join(record, 'calibration.json'), '{"mi');
    assert.match((await project.cli(['remember', '--from', 'calibration'])).stderr, /calibration\.json is damaged/);
  });

  it('agrees with an escalation when the real change added a file where no run may', async () => {
    const project = scriptedProject({ script: { scope: [{ say: 'ESCALATE: It needs a workflow.\n\n1. Add one.' }] } });
    project.repo.commit({ ...FEATURE, '.github/workflows/shout.yml': 'on: push\n' });
    const { status, misses } = await project.json(['calibrate', 'HEAD']);
    assert.deepEqual([status, misses], ['escalated', []]);
  });

  it('refuses a commit that it cannot use', async () => {
    const project = scriptedProject();
    assert.match((await project.cli(['calibrate', 'HEAD'])).stderr, /has no parent/);
    assert.match((await project.cli(['calibrate', 'nope'])).stderr, /is no commit/);
  });
});
