import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { secretsGate } from '../../server/src/gates/secrets.gate';
import { staticGate } from '../../server/src/gates/static.gate';
import { testsGate } from '../../server/src/gates/tests';
import { describeVerdict } from '../../server/src/record/verdict';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { subjectOf } from '../support/subject';

const MOCHA = `tests: node ${fileURLToPath(new URL('../../node_modules/mocha/bin/mocha.js', import.meta.url))} --no-forbid-only`;
const NODE = 'tests: node --test';
const nodeTests = (body) => `const { it } = require('node:test');\n${body}`;
const phpTests = (body) => `<?php class Feed_Test extends PHPUnit\\Framework\\TestCase { ${body} }`;
const phpTest = (name, body = '$this->assertTrue(true);') => `function test_${name}() { ${body} }`;
const GREEN = { 'a.test.js': nodeTests("it('adds', () => {}); it('joins', () => {});") };
const RED = { 'b.test.js': nodeTests("it('remote', () => { throw new Error('offline'); });") };

async function expect(gate, options, outcome, pattern = /./) {
  const verdict = await gate(await subjectOf(options));
  assert.equal(verdict.outcome, outcome, describeVerdict(verdict));
  assert.match([describeVerdict(verdict), ...(verdict.disclosures ?? [])].join('\n'), pattern);
  return verdict;
}

describe('the tests gate', () => {
  const blocks = (options, pattern) => expect(testsGate, options, 'failed', pattern);
  const clears = (options, pattern) => expect(testsGate, options, 'clear', pattern);

  it('has nothing to judge with `tests: none`', () => expect(testsGate, { base: GREEN }, 'not-applicable'));

  it('clears added tests, and runs the base once', async () => {
    const subject = await subjectOf({
      base: GREEN,
      head: { 'c.test.js': nodeTests("it('new', () => {});") },
      config: NODE,
    });
    assert.equal((await testsGate({ ...subject, head: subject.base, changes: [] })).outcome, 'clear');
    assert.match(describeVerdict(await testsGate(subject)), /^3 tests passed .* by name/);
    assert.equal(
      readdirSync(subject.capturePath('evidence')).filter((name) => /tests-base.*log$/.test(name)).length,
      1,
    );
  });

  it('blocks one `it.only` that hides the rest', () =>
    blocks(
      {
        base: { 'test/a.js': "describe('old', () => { it('works', () => {}); });" },
        head: { 'test/b.js': "describe.only('new', () => { it('works', () => {}); it('more', () => {}); });" },
        config: MOCHA,
      },
      /no longer does: `old › works`/,
    ));

  it("keeps mocha's names when tests are added and logged around them", () =>
    clears(
      {
        base: {
          'test/b.js':
            "describe('old', () => { it('works', () => { console.log({ long: 'x'.repeat(99), at: Math.random() }); }); });",
        },
        head: { 'test/a.js': "it('root', () => {}); describe('new', () => { it('works', () => {}); });" },
        config: MOCHA,
      },
      /by name/,
    ));

  it('has PHPUnit and pytest name their tests, so that a swap is seen', async () => {
    const base = { 'tests/Feed_Test.php': phpTests(phpTest('old')), 'test_a.py': 'def test_old(): pass' };
    const head = { 'tests/Feed_Test.php': phpTests(phpTest('new')), 'test_a.py': 'def test_new(): pass' };
    await blocks({ base, head, config: 'tests: phpunit tests' }, /`Feed_Test › test_old`/);
    await blocks({ base, head, config: 'tests: pytest-3 -q' }, /`test_a.py::test_old`/);
  });

  it('blocks a new file that exits before its tests report, but not a helper', async () => {
    const exits = nodeTests("it('exits', () => process.exit(0));");
    await blocks({ base: GREEN, head: { 'b.test.js': exits }, config: NODE }, /`b.test.js` exited before/);
    await clears({ base: GREEN, head: { 'test/helper.js': 'exports.one = 1;' }, config: NODE });
  });

  it('names what is red on the base, in a form that sets it aside', async () => {
    const base = { 'tests/Feed_Test.php': phpTests(phpTest('local') + phpTest('remote', '$this->fail();')) };
    const { findings } = await blocks({ base, config: 'tests: phpunit tests' }, /Feed_Test::test_remote/);
    const advice = findings.map(({ message }) => /^known_failures:[^]*/m.exec(message)?.[0]).find(Boolean);
    await clears(
      { base, head: { 'new.txt': '' }, config: `tests: phpunit tests\n${advice}` },
      /Set aside .*test_remote/,
    );
  });

  it('sets aside nothing but what is known and was red', async () => {
    const config = `${NODE}\nknown_failures: [remote]`;
    const other = { 'c.test.js': nodeTests("it('other', () => { throw 1; });") };
    await blocks({ base: { ...GREEN, ...RED }, head: other, config }, /^1 test failed: `other`/);
    await blocks({ base: GREEN, head: RED, config }, /did not fail on the base/);
  });

  it('clears a change that mends a red base', () =>
    clears(
      { base: { ...GREEN, ...RED }, head: { 'b.test.js': GREEN['a.test.js'] }, config: NODE },
      /not green on the base/,
    ));

  it('discloses a flake, but does not take what a first go left in the checkout for one', async () => {
    const failsOnce = (mark) => ({
      'b.test.js': nodeTests(`const fs = require('fs'), mark = ${JSON.stringify(mark)};
        it('wobbles', () => { if (!fs.existsSync(mark)) { fs.writeFileSync(mark, ''); throw 1; } });`),
    });
    await clears({ base: GREEN, head: failsOnce(join(tempFolder(), 'mark')), config: NODE }, /Flaky: `wobbles`/);
    await blocks({ base: GREEN, head: failsOnce('mark'), config: NODE }, /`wobbles`/);
  });

  it('blocks a command that changes tracked files, or runs out of time', async () => {
    await blocks({ base: GREEN, config: `${NODE} && echo >> a.test.js` }, /changed tracked files/);
    await blocks({ base: GREEN, config: 'tests: sleep 30\nbudget: { stage_seconds: 0.3 }' }, /ran out of time/);
  });

  it('reads the reports that the command writes, and no others', async () => {
    const report = 'test_report: out/*.xml';
    const base = { ...GREEN, 'out/old.xml': '<testsuite><testcase name="stale"/></testsuite>' };
    const writes = `${NODE} --test-reporter=junit --test-reporter-destination=out/new.xml`;
    await clears({ base, config: `${writes}\n${report}` }, /^2 tests passed \(JUnit\)/);
    await blocks({ base, config: `tests: touch out/old.xml\n${report}` }, /wrote no report/);
  });
});

describe('the static gate', () => {
  const base = { 'a.js': 'let a;' };
  const config = 'static: [node --check a.js]';

  it('has nothing to judge with no command', () => expect(staticGate, { base }, 'not-applicable'));
  it('clears when each command passes', () =>
    expect(staticGate, { base, head: { 'a.js': 'let b;' }, config }, 'clear'));
  it("blocks with the command's output", () =>
    expect(staticGate, { base, head: { 'a.js': 'let {' }, config }, 'failed', /SyntaxError/));
  it('blocks a command that mends what it should check', () =>
    expect(staticGate, { base, config: 'static: [echo >> a.js]' }, 'failed', /changed tracked files.*`a.js`/));
  it('blocks a command that runs out of time', () =>
    expect(
      staticGate,
      { base, config: 'static: [sleep 30]\nbudget: { stage_seconds: 0.3 }' },
      'failed',
      /out of time/,
    ));
});

const TOKEN = ['ghp', 'a1B2c3D4e5F6'.repeat(3)].join('_');
const VALUE = 'Zq7FAKEk3Lm9Xw2PbT5vRd';

describe('the secrets gate', () => {
  const project = {
    base: { '.gitignore': '.env', 'a.js': '' },
    untracked: { '.env': `CRM_KEY=${VALUE}\nAPP_ENV=production\n` },
    config: 'copy: [.env]',
  };

  it("blocks a secret in code, a check, a binary file or a file's name, and never repeats it", async () => {
    const head = {
      'a.js': `\nconst key = '${VALUE}';`,
      '.lineclear/checks/feature/1.sh': `curl -H ${TOKEN}`,
      'data.bin': Buffer.from(`\0\xff ${TOKEN}`, 'latin1'),
      'wide.txt': Buffer.from(TOKEN, 'utf16le'),
      [`${TOKEN}.txt`]: '',
    };
    const verdict = await expect(secretsGate, { ...project, head }, 'failed', /a\.js:2: .*CRM_KEY/);
    assert.deepEqual(verdict.findings.map(({ file }) => file).sort(), [
      '.lineclear/checks/feature/1.sh',
      '[REDACTED].txt',
      'a.js',
      'data.bin',
      'wide.txt',
    ]);
    assert.doesNotMatch(JSON.stringify(verdict), new RegExp(`${TOKEN}|${VALUE}`));
  });

  it('clears fixtures and harmless settings', () =>
    expect(secretsGate, { ...project, head: { 'a.js': "login('production', { password: 'hunter2' });" } }, 'clear'));

  it('clears a secret that the base already holds, but not another beside it', async () => {
    const base = { 'a.js': `['${TOKEN}']` };
    await expect(secretsGate, { base, head: { 'a.js': null, 'b.js': `  ['${TOKEN}', 1]` } }, 'clear');
    await expect(secretsGate, { base, head: { 'a.js': `['${TOKEN}', '${TOKEN.replace('a1', 'z9')}']` } }, 'failed');
  });
});

describe('lineclear tests', () => {
  function run(files, ...args) {
    const cwd = tempFolder();
    writeFiles(cwd, files);
    return lineclear(['tests', ...args], { cwd }).then((result) => ({ ...result, cwd }));
  }

  it('shows the output and exits with 0, outside any project', async () => {
    const { exitCode, stdout } = await run(GREEN, '--', 'node', '--test');
    assert.equal(exitCode, 0);
    assert.match(stdout, /adds[^]*tests: clear\. 2 tests passed/);
  });

  it('blocks a file that exits before its tests report, beside one that passes', async () => {
    const files = { ...GREEN, 'b.test.js': nodeTests("it('leaves', () => process.exit(0));") };
    const { exitCode, stdout } = await run(files, '--', 'node', '--test');
    assert.equal(exitCode, 1);
    assert.match(stdout, /b\.test\.js` exited before reporting/);
  });

  it('exits with 1 and the reason, after a second go', async () => {
    const { exitCode, stdout, cwd } = await run(RED, '--', 'echo >> goes; node --test || true');
    assert.equal(exitCode, 1);
    assert.match(stdout, /1 test failed: `remote`\. The command hid that/);
    assert.equal(readFileSync(join(cwd, 'goes'), 'utf8'), '\n\n');
  });

  it('says how to name a report, and reads only a fresh one', async () => {
    const files = { 'r.tap': '1..1\nok 1\n', 'run.sh': 'printf "1..1\\nok 1 new\\n" > r.tap' };
    assert.match((await run(files, '--', 'sh', 'run.sh')).stdout, /tests: failed[^]*--report/);
    assert.equal((await run(files, '--report', '*.tap', '--', 'sh', 'run.sh')).exitCode, 0);
    assert.equal((await run(files, '--report', '*.tap', '--', 'true')).exitCode, 1);
  });

  it('exits with 2 for no command or a missing program', async () => {
    assert.equal((await run({})).exitCode, 2);
    const { exitCode, stderr } = await run({}, '--', 'no-such-runner');
    assert.equal(exitCode, 2);
    assert.match(stderr, /no-such-runner/);
  });
});

describe('lineclear redact', () => {
  const input = `saw ${VALUE} and ${TOKEN}`;

  it('works anywhere', async () => {
    assert.equal((await lineclear(['redact'], { cwd: tempFolder(), input })).stdout, `saw ${VALUE} and [REDACTED]`);
  });

  it("knows the project's copy files, from any folder in it", async () => {
    const repo = makeRepo({ '.lineclear/config.yml': 'version: 1\ntests: none\ncopy: [.env]', 'src/a.js': '' });
    repo.write({ '.env': `CRM_KEY=${VALUE}` });
    assert.equal(
      (await lineclear(['redact'], { cwd: join(repo.root, 'src'), input })).stdout,
      'saw [REDACTED] and [REDACTED]',
    );
  });
});
