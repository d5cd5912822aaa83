import assert from 'node:assert/strict';
import { assessTests } from '../../server/src/gates/tests/reports/assess';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { total } from '../../server/src/gates/tests/reports/results';
import { casesOf } from '../support/runner-cases';

const CASES = ['runners', 'runners-exit-zero', 'runners-formats', 'runners-more'].flatMap((name) => casesOf(name));
const read = (lines) => readOutput([Buffer.from(lines.join('\n'))]);
const problemsOf = async (lines, exit = 0, excuse?) =>
  assessTests({ report: await read(lines), exit }, excuse).problems;
const tap = (...results) => [
  'TAP version 13',
  ...results.map((result, at) => `${result} ${at + 1} - t${at}`),
  `1..${results.length}`,
];
const failuresOf = (runs) => `${total(runs, 'failed')} ${runs.flatMap(({ names }) => names.failed)}`;
const behind = (prefix, lines) => lines.map((line) => prefix + line);
const interleaved = (one, other) =>
  [...(one.length > other.length ? one : other).keys()].flatMap((at) => [one[at] ?? [], other[at] ?? []].flat());

// As the real tools print them. pnpm and lerna leave out empty lines.
const filled = (lines) => lines.filter((line) => line !== '');
const TOOLS = {
  pnpm: (name, lines) => [
    `packages/${name} test$ run`,
    ...behind(`\x1b[36mpackages/${name}\x1b[39m \x1b[96mtest\x1b[39m: `, filled(lines)),
  ],
  turbo: (name, lines) => behind(`@x/${name}:test: `, ['cache miss, executing 7d7caeddea06c687', ...lines]),
  lerna: (name, lines) => [`> @x/${name}:test`, ...behind(`@x/${name}: `, filled(lines))],
  nx: (name, lines) => [`> nx run ${name}:test`, ...behind(`${name}: `, filled(lines))],
  yarn: (name, lines) => behind(`[@x/${name}]: `, lines),
  bun: (name, lines) => behind(`@x/${name} test: `, lines),
  'bun --parallel': (name, lines) => behind(`test:${name} | `, lines),
  concurrently: (name, lines) => behind(`[${name}] `, lines),
  'run-p': (name, lines) => behind(`[test:${name}  ] `, lines),
  'concurrently in turbo': (name, lines) => TOOLS.turbo(name, TOOLS.concurrently('0', lines)),
};

describe('reading the output of workspace tools', () => {
  for (const [at, [tool, print]] of Object.entries(TOOLS).entries())
    it(`gives each labelled output its verdict behind ${tool}, between the lines of another package`, async () => {
      const wrong = [];
      const isTried = (_, index) => process.env.LINECLEAR_TEST_FULL || tool === 'pnpm' || index % 10 === at;
      for (const { id, output, verdict, exit } of CASES.filter(isTried)) {
        const lines = output.split('\n');
        const alone = await read(lines);
        const both = interleaved(print('a', lines), print('b', tap('ok', 'ok')));
        const { runs } = await read(both);
        const isCounted =
          total(runs, 'passed') === total(alone.runs, 'passed') + 2 && failuresOf(runs) === failuresOf(alone.runs);
        const isBlocked = (await problemsOf(print('a', lines), exit)).length > 0;
        if (!isCounted || isBlocked !== (verdict === 'block')) wrong.push(id);
      }
      assert.deepEqual(wrong, []);
    });

  it("names mocha's tests by their own suites, where empty lines are left out", async () => {
    const lines = ['', '', '  one', '    ✔ a', '', '  two', '    ✔ b', '', '', '  2 passing (3ms)'];
    assert.deepEqual((await read(TOOLS.pnpm('a', lines))).runs[0].names.passed, ['one › a', 'two › b']);
  });

  it('blocks a package that dies beside one that passes, and names it', async () => {
    const lines = interleaved(TOOLS.pnpm('a', tap('ok', 'ok').slice(0, 2)), TOOLS.pnpm('b', tap('ok')));
    assert.match((await problemsOf(lines)).join(), /^`packages\/a test`: TAP started but never reached/);
  });

  it('counts no test that was replayed from a cache, and lets a build be replayed', async () => {
    const hit = 'cache hit, replaying logs c89f5114de9027ce';
    const replays = [
      (lines) => behind('@x/a:test: ', [hit, ...lines]),
      (lines) => behind('@x/a:test: ', [hit, ...behind('[0] ', lines)]),
      (lines) => ['::group::@x/a:test', hit, ...lines, '::endgroup::'],
      (lines) => ['> @x/a:test  [existing outputs match the cache, left as is]', ...lines],
      (lines) => ['> nx run a:test  [local cache]', ...behind('a: ', lines)],
    ];
    for (const replay of replays) {
      const fresh = ['> nx run b:test', ...tap('ok')];
      assert.equal(total((await read([...replay(tap('ok', 'ok')), ...fresh])).runs, 'passed'), 1);
      assert.match((await problemsOf([...replay(tap('ok')), ...fresh])).join(), /replayed from a cache/);
      assert.deepEqual(await problemsOf([...replay(['built']), ...fresh]), []);
    }
  });

  it('sets no failure aside where another package failed otherwise, or may not have run', async () => {
    const red = TOOLS.pnpm('a', [...tap('ok', 'not ok'), 'Failed']);
    const excused = (more) => problemsOf([...red, ...more], 1, (failures) => failures);
    assert.deepEqual(await excused([' Tasks:    1 successful, 2 total']), []);
    assert.deepEqual(await excused(TOOLS.pnpm('b', ['error TS2322', 'Failed'])), [
      '`packages/b test` failed outside its tests.',
    ]);
    for (const line of [' Tasks:    1 successful, 3 total', '\u2009ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\u2009 a'])
      assert.match((await excused([line])).join(), /never ran/);
  });

  it('takes labelled lines inside a run for its logs, however many labels they have', async () => {
    const [first, ...rest] = tap('ok');
    const logs = Array.from({ length: 5000 }, (_, at) => `[job ${at}] done`);
    assert.deepEqual(await problemsOf([first, ...behind('[child] ', tap('not ok')), ...logs, ...rest]), []);
    assert.deepEqual(await problemsOf(['[worker] Segmentation fault', ...tap('ok')]), []);
    const around = [`[a] ${first}`, ...logs, ...behind('[a] ', tap('not ok').slice(1))];
    assert.match((await problemsOf(around)).join(), /^1 test failed: `t0`/);
  });
});
