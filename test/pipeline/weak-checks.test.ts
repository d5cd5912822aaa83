import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withEarlierChecks } from '../../server/src/gates/checks/earlier';
import { checkOutcomeOf } from '../../server/src/gates/checks/outcome';
import { realPathGate } from '../../server/src/gates/checks/real-path';
import { staticGate } from '../../server/src/gates/static.gate';
import { describeVerdict } from '../../server/src/record/verdict';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';
import { subjectOf } from '../support/subject';

const app = (entries = '') => `module.exports = {\n  greet: () => 'hello',\n${entries}};\n`;
const BASE = { 'app.js': app(), '.gitignore': 'dist\n' };
const SHOUT = "exports.name = 'shout';\nexports.most = 5;\nexports.run = (text) => text.toUpperCase();\n";
const HEAD = { 'app.js': app("  shout: require('./shout'),\n"), 'shout.js': SHOUT };
const asserts = (claim, from = '.') =>
  `node -e "const app = require('${from}/app'); require('assert')(${claim})"\necho seen\necho OK\n`;
const RUNS = "app.shout.run('a') === 'A'";

/** `checks` is by the text of each item. */
async function realPath(checks, { base = {}, head = HEAD, config = '' } = {}) {
  const entries = Object.entries(checks);
  const files = entries.map(([, text], index) => [`.lineclear/checks/feature/${index + 1}.sh`, text]);
  const items = entries.map(([item], index) => `${index + 1}. ${item}`).join('\n');
  const spec = `---\nblast_radius: additive\nfiles:\n  new: [shout.js]\n---\n# A\n\n## Acceptance\n${items}\n`;
  return realPathGate(
    await subjectOf({ base: { ...BASE, ...base }, head: { ...head, ...Object.fromEntries(files) }, config, spec }),
  );
}

const blamed = (verdict) =>
  verdict.findings?.map(({ message }) => /item (\d runs none of the \w+)/.exec(message)?.[1] ?? message);

describe('a check that runs nothing', () => {
  it('is refused where it only loads the new code, and cleared where it rests on data or on a list', async () => {
    const verdict = await realPath({
      'It shouts.': asserts(RUNS),
      'It shouts well.': asserts("typeof app.shout.run === 'function' && app.shout.name === 'shout'"),
      'The limit is five.': asserts('app.shout.most === 5'),
      'It is listed among the formats.': asserts("Object.keys(app).includes('shout')"),
    });
    assert.deepEqual(blamed(verdict), ['2 runs none of the new']);
  });

  it('is refused where it only lists the feature, and no other check runs it', async () => {
    assert.deepEqual(blamed(await realPath({ 'It is listed.': asserts('app.shout') })), ['1 runs none of the new']);
  });

  it('is told from an honest one in what `setup` builds', async () => {
    const checks = {
      'It shouts.': asserts(RUNS, './dist'),
      'It shouts well.': asserts('app.shout.run', './dist'),
      'It greets. (unchanged)': asserts('app.greet()', './dist'),
    };
    const verdict = await realPath(checks, { config: 'setup: mkdir dist && cp *.js dist' });
    assert.deepEqual(blamed(verdict), ['2 runs none of the new']);
  });

  it('is refused for an `(unchanged)` item, unless it runs the product in any language', async () => {
    const checks = {
      'It shouts.': asserts(RUNS),
      'A. (unchanged)': 'echo hello\necho OK\n',
      'B. (unchanged)': 'grep hello app.js\necho OK\n',
      'C. (unchanged)': asserts("app.greet() === 'hello'"),
      'D. (unchanged)': 'sh tool.sh\necho OK\n',
    };
    const verdict = await realPath(checks, { base: { 'tool.sh': 'echo tool\n' } });
    assert.deepEqual(blamed(verdict), ['2 runs none of the product', '3 runs none of the product']);
  });

  it('is cleared, and that is said, where probes make it fail', async () => {
    const verdict = await realPath({
      'It shouts.': `[ "$(wc -l < shout.js)" -eq 3 ]\n${asserts(RUNS)}`.replace(RUNS, 'app.shout'),
    });
    assert.match(verdict.disclosures?.join() ?? describeVerdict(verdict), /item 1 .* could not be measured/);
  });
});

describe('a failure that a check prints before its `OK`', () => {
  const file = join(tempFolder('output'), 'output');
  const outcomeOf = (line) => {
    writeFileSync(file, `${line}\nOK\n`);
    return checkOutcomeOf({ exit: 0, stdoutFile: file, outputFile: file });
  };

  it('counts with any mark before it', async () => {
    const marks = [
      '',
      '✗ ',
      '❌ ',
      '  - ',
      '# ',
      '\x1b[31m',
      '\\033[31m',
      '[check 1] ',
      '2) ',
      '10:02:03 ',
      '>> ',
      'x ',
      '**',
    ];
    const words = [
      'FAIL',
      'FAIL: 0 rows',
      '[FAIL] a',
      '[ FAILED ] a',
      'FAIL expected 5',
      'not ok 1 - a',
      'AssertionError: a',
    ];
    for (const line of [...marks.flatMap((mark) => words.map((word) => mark + word)), '✗ failed: a', '[fail] a'])
      assert.equal(await outcomeOf(line), 'contradicted', line);
  });

  it('is no count of none, nor what the product prints after a label', async () => {
    for (const line of [
      '# fail 0',
      '✗ FAILED: 0',
      '0 FAILED',
      'status: FAILED',
      '| 7 | FAILED |',
      '"FAILED": 2,',
      'FAILED_JOBS=2',
      'Failed jobs',
    ])
      assert.equal(await outcomeOf(line), 'passed', line);
  });
});

describe('a new source file', () => {
  const judge = async (head) => staticGate(await subjectOf({ base: BASE, head }));

  it('is refused when its own language rejects it', async () => {
    const head = {
      'a.js': 'const a = 1;\nconst a = 2;\n',
      'a.php': '<?php function a( {',
      'a.py': 'return 1\n',
      'a.sh': 'if true; then\n',
      'a.ts': 'export const a: = 1;\n',
      'test/a.test.js': 'function a(b: number) {}\n',
    };
    const { findings } = await judge(head);
    assert.deepEqual(
      findings?.map(({ file }) => file),
      Object.keys(head),
    );
  });

  it('passes in any dialect, and as a fixture or a template', async () => {
    const verdict = await judge({
      'a.js': 'import b from "b" with { type: "json" };\n@b export class A { accessor c = <p />; }\n',
      'b.js': '// @flow\nexport const b = (c: ?number) => c;\n',
      'c.cjs': 'if (!module.parent) return;\n',
      'd.d.ts': 'export const d: number;\n',
      'e.py': 'print("{{ name }}")\n',
      'test/data/bad.py': 'def (',
      'src/templates/page.js': 'const = ;',
      'plugin.php': '<?php class {{ name }} {}',
    });
    assert.equal(verdict.outcome, 'not-applicable', describeVerdict(verdict));
  });
});

describe('the checks of earlier features', () => {
  const base = {
    ...BASE,
    '.lineclear/checks/greet/1.sh': asserts("app.greet() === 'hello'"),
    '.lineclear/checks/greet/2.sh': asserts('app.wave'),
  };
  const judge = async (head, config) =>
    withEarlierChecks(await subjectOf({ base, head, config }), { outcome: 'not-applicable', cause: 'no-tests' });
  const BREAKS = { 'app.js': app().replace('hello', 'hi') };

  it('block a change that breaks one, unless a person has set it aside', async () => {
    const { findings } = await judge(BREAKS);
    assert.deepEqual(
      findings?.map(({ file }) => file),
      ['.lineclear/checks/greet/1.sh'],
    );
    assert.equal((await judge(BREAKS, 'known_failures: [.lineclear/checks/greet/1.sh]')).outcome, 'clear');
  });

  it('run in `prove`', async () => {
    const {
      root: cwd,
      commit,
      first,
    } = makeRepo({
      ...base,
      '.lineclear/config.yml': 'version: 1\ntests: none\nsandbox: false\nadditive: { edit: [app.js] }\n',
    });
    commit(BREAKS);
    const { stdout, stderr } = await lineclear(['prove', '--base', first, '--json'], { cwd });
    const { status, gate, reason } = JSON.parse(stdout || assert.fail(stderr));
    assert.deepEqual([status, gate], ['blocked', 'tests'], reason);
    assert.match(reason, /breaks an earlier feature/);
  });

  it('name one that fails on the base already, and do not block', async () => {
    const { evidence, disclosures } = await judge(HEAD);
    assert.match(evidence, /1 of 2 pass/);
    assert.match(disclosures.join(), /already fail on the base: `.*greet\/2\.sh`/);
  });
});
