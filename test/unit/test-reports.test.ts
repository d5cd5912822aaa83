import assert from 'node:assert/strict';
import { assessTests } from '../../server/src/gates/tests/reports/assess';
import { isKnownAs } from '../../server/src/gates/tests/reports/known-failures';
import { lostTests } from '../../server/src/gates/tests/reports/lost-tests';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { readJunit } from '../../server/src/gates/tests/reports/readers/junit';
import { casesOf } from '../support/runner-cases';

// Recorded from the real runners, but for Pest's, which follow the source of its printer.
const CASES = ['runners', 'runners-exit-zero', 'runners-formats', 'runners-more'].flatMap((name) => casesOf(name));
const outputOf = (id) => CASES.findLast((entry) => entry.id === id).output;
const read = (text) => readOutput([Buffer.from(text)]);
const judged = async (text, exit = 0) => assessTests({ report: await read(text), exit });
const verdictOf = async (text, exit = 0) => ((await judged(text, exit)).problems.length > 0 ? 'block' : 'pass');

async function misjudged(cases, change = (output) => output, exitOf = ({ exit }) => exit) {
  const wrong = [];
  for (const entry of cases) {
    if ((await verdictOf(change(entry.output), exitOf(entry))) !== entry.verdict) wrong.push(entry.id);
  }
  return wrong;
}

describe("reading test runners' output", () => {
  const passing = CASES.filter(({ verdict }) => verdict === 'pass');

  it('gives each labelled output its verdict', async () => assert.deepEqual(await misjudged(CASES), []));

  it('gives the same when the exit code is swallowed', async () => {
    assert.deepEqual(await misjudged(CASES, undefined, () => 0), []);
  });

  it('gives the same with a BOM and CRLF, and inside npm', async () => {
    assert.deepEqual(await misjudged(CASES, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`), []);
    assert.deepEqual(
      await misjudged(CASES, (text) => `\n> p@1.0.0 test\n> run\n\n${text}\nnpm notice New version\n`),
      [],
    );
  });

  it('gives the same when the output comes a few bytes at a time', async () => {
    for (const { output } of passing) {
      const bytes = Buffer.from(output);
      const chunks = Array.from({ length: Math.ceil(bytes.length / 5) }, (_, n) => bytes.subarray(n * 5, n * 5 + 5));
      assert.deepEqual(await readOutput(chunks), await read(output));
    }
  });

  it('blocks green output when the command does not exit with 0, or a wrapper says that it failed', async () => {
    for (const { output } of passing) {
      assert.equal(await verdictOf(output, 1), 'block');
      assert.equal(
        await verdictOf(`${output}\nScript phpunit handling the test event returned with error code 1\n`),
        'block',
      );
    }
  });

  it("takes a TAP result before node's spec reporter for a log, unless a header began it", async () => {
    const spec = '✔ parses (1.2ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0\nℹ duration_ms 50.1\n';
    assert.equal(await verdictOf(`not ok 1 - a fixture\n${spec}`), 'pass');
    assert.equal(await verdictOf(`not ok 1 - a test\n${spec}`, 1), 'block');
    for (const header of ['TAP version 13', '1..2'])
      assert.equal(await verdictOf(`${header}\nnot ok 1 - a test\n${spec}`), 'block');
    assert.equal(await verdictOf(`not ok 1 - a test\n1..1\n${spec}`), 'block');
  });

  it('adds up any two green runners', async () => {
    const count = async (text) => Number.parseInt((await judged(text)).summary);
    const wrong = [];
    for (const first of passing) {
      for (const second of passing) {
        // One command does not run go both with and without -v.
        if (first.id.startsWith('go') && second.id.startsWith('go')) continue;
        const both = first.output + second.output;
        const sum = (await count(first.output)) + (await count(second.output));
        if ((await verdictOf(both)) !== 'pass' || (await count(both)) !== sum) wrong.push(`${first.id}, ${second.id}`);
      }
    }
    assert.deepEqual(wrong, []);
  });

  it('lets no green runner hide one that failed, crashed or stopped halfway, before or after it', async () => {
    const broken = CASES.filter(
      ({ id, verdict }) => verdict === 'block' && /fail|load|error|hook|late|parse|^(?!node).*-exit/.test(id),
    );
    const wrong = [];
    // These leave no line that says so: only the exit code, or the comparison with the base, shows them beside another runner.
    const traceless =
      /xfail|^(uvu|jasmine|minitest)-load|^(rspec|pest|pytest-qq|mocha-(list|xunit|progress|nyan|landing)).*-exit/;
    for (const bad of broken.filter(({ id }) => !traceless.test(id))) {
      for (const good of passing) {
        if ((await verdictOf(`${bad.output}\n${good.output}`)) !== 'block') wrong.push(`${bad.id}, ${good.id}`);
        if ((await verdictOf(good.output + bad.output)) !== 'block') wrong.push(`${good.id}, ${bad.id}`);
      }
    }
    assert.deepEqual(wrong, []);
  });

  it("ignores another runner's whole output when a test prints it", async () => {
    const inside = (id, printed) => outputOf(id).replace('\n\n', `\n\n${outputOf(printed)}`);
    assert.equal(await verdictOf(inside('phpunit-all-skipped', 'jest-pass-some-skipped')), 'block');
    assert.equal(await verdictOf(inside('phpunit-pass-one', 'mocha-fail')), 'pass');
  });

  it('names failing tests', async () => {
    for (const [id, names] of Object.entries({
      'mocha-nested-fail': ['a › b › bad'],
      'node-nested-fail': ['a › b › bad'],
      'node-spec-nested-fail': ['a › b › bad'],
      'jest-verbose': ['test/a.test.js › a › b › bad'],
      'vitest-nested-fail': ['test/a.test.js > a > b > bad'],
      'pytest-mixed': ['test_a.py::test_a[a - b]', 'test_a.py::TestK::test_t'],
      'phpunit-fail': ['SampleTest::testF'],
      'unittest-verbose-fail': ['test_a.T.test_z (i=1)', 'test_a.T.test_z (i=2)'],
      'go-quiet-fail': ['example.test/p.TestZ/x'],
      'cargo-fail': ['z'],
      'bun-fail': ['a.test.js › a > bad'],
      'deno-steps-fail': ['./a.test.js › a'],
      'ava-fail': ['bad'],
      'uvu-fail': ['"bad"'],
      'jasmine-fail': ['a bad'],
      'rspec-fail': ['spec/a_spec.rb › a bad'],
      'minitest-fail': ['ATest#test_z'],
      'pest-fail': ['Tests\\Unit\\CartTest › it is bad'],
      'playwright-fail': ['a.spec.js › bad'],
      'pytest-qq-fail': ['test_a.py::test_b'],
      'mocha-json-stream-fail': ['a bad'],
    })) {
      assert.deepEqual((await judged(outputOf(id))).failures, names);
    }
  });

  it("takes a lone `FAIL` that a test logged for no start of jest's", async () => {
    assert.equal(await verdictOf(`FAIL src/a.test.js\n${outputOf('mocha-color-pass')}`), 'pass');
  });

  it('holds TAP to its plan', async () => {
    assert.equal(await verdictOf('1..2\nok 1\nnot ok 2 - later # TODO\n'), 'pass');
    for (const tap of [
      '1..2\nok 1\n',
      'ok 1\n1..2\n',
      'ok 1\n',
      '1..1\nok 1\nnot ok 2\n',
      '1..1\nok 1\nBail out!\n',
      '1..0 # SKIP\n',
    ]) {
      assert.equal(await verdictOf(tap), 'block', tap);
    }
  });

  it('reads JUnit, and believes its cases over its totals', async () => {
    const suite = (cases, more = '') =>
      `<testsuites><testsuite name="s" tests="9" ${more}>${cases}</testsuite></testsuites>`;
    const green =
      '<testcase classname="A" name="a &amp; b"><system-out>x <![CDATA[<failure>]]></system-out></testcase>';
    assert.deepEqual(readJunit(suite(green)).names.passed, ['A › a & b']);
    assert.equal(await verdictOf(suite(green)), 'pass');
    for (const xml of [
      suite(''),
      suite('<testcase name="a"><skipped/></testcase>'),
      suite(`${green}<testcase name="b"><failure/></testcase>`),
      suite(`${green}<testcase name="b"><error message="x">y</error></testcase>`),
      suite(green, 'errors="1"'),
      suite(green).slice(0, -20),
    ]) {
      assert.equal(await verdictOf(xml), 'block', xml);
      assert.notDeepEqual(assessTests({ report: { runs: [readJunit(xml)], faults: [] }, exit: 0 }).problems, []);
    }
  });
});

describe('lost tests', () => {
  const tap = (...names) => `1..${names.length}\n${names.map((name, n) => `ok ${n + 1} - ${name}\n`).join('')}`;
  const lost = async (base, head) => lostTests((await read(base)).runs, (await read(head)).runs).problems.join('\n');

  it('are found by name, with duplicates counted, however many are added', async () => {
    assert.match(await lost(tap('one', 'two'), tap('one', 'new', 'newer')), /no longer does: `two`/);
    assert.match(await lost(tap('works', 'works'), tap('works', 'new')), /`works`/);
    assert.match(await lost(tap('row 1'), tap('row 1 # SKIP', 'row 2')), /now skipped: `row 1`/);
  });

  it('are not made by order, or by a number in a name', async () => {
    assert.equal(await lost(tap('one', 'has 5 rules'), tap('new', 'has 6 rules', 'one')), '');
  });

  it('are found by count when there are no names', async () => {
    assert.match(
      await lost(outputOf('phpunit-color-pass'), outputOf('phpunit-pass-one')),
      /2 tests passed on the base, but only 1/,
    );
    assert.match(
      await lost(outputOf('phpunit-color-pass'), outputOf('phpunit-pass-some-skipped')),
      /skips 2 tests more/,
    );
    assert.equal(await lost(outputOf('phpunit-pass-one'), outputOf('phpunit-color-pass')), '');
  });

  it('are not made up for by another runner', async () => {
    assert.match(await lost(outputOf('phpunit-pass-one') + tap('a'), tap('a', 'b', 'c')), /PHPUnit/);
  });
});

describe('known failures', () => {
  it('match as people write them', () => {
    for (const [name, entry] of [
      ['Acme\\Feed_Test::test_remote with data set #1', 'Feed_Test::test_remote'],
      ['Feed_ › Remote', 'Feed_Test::test_remote'],
      ['tests/test_feed.py::TestFeed::test_remote[a]', 'test_feed.py::TestFeed::test_remote'],
      ['test/a.test.js › feed › reads a remote', 'Feed reads a remote'],
      ['feed › reads a remote', 'feed > reads a remote'],
      ['example.test/p.TestFeed/remote', 'TestFeed'],
    ]) {
      assert.ok(isKnownAs(name, entry), entry);
    }
  });

  it('do not match a longer name', () => {
    assert.ok(!isKnownAs('Feed_Test::test_remote_cache', 'Feed_Test::test_remote'));
    assert.ok(!isKnownAs('feed › reads a remote', 'remote'));
  });
});
