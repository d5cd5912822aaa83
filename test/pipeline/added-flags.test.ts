import assert from 'node:assert/strict';
import { join } from 'node:path';
import { testsGate } from '../../server/src/gates/tests';
import { failsBefore } from '../../server/src/gates/tests/fails-before';
import { namedTestsEvidence } from '../../server/src/gates/tests/named/evidence';
import { tempFolder } from '../support/repo';
import { subjectOf } from '../support/subject';

const suite = (...bodies) =>
  `import os, sys, unittest\nfrom n import N\nclass A(unittest.TestCase):\n${bodies.map((body, at) => `    def test_${at}(self): ${body}\n`).join('')}`;
const NO_ARGUMENTS = 'sys.argv[1:] and os._exit(3)';
const IS_TWO = 'self.assertEqual(N, 2)';

const change = (old, added, spec = undefined) =>
  subjectOf({
    base: { '.gitignore': '__pycache__\n', 'n.py': 'N = 1\n', 'test_a.py': suite(old) },
    head: { 'n.py': 'N = 1 + 1\n', 'test_a.py': suite(old, added) },
    config: 'tests: python3 -m unittest',
    spec,
  });

describe('a flag that is added to the test command', () => {
  it('is left out where the suite fails with it', async () => {
    const subject = await change(NO_ARGUMENTS, IS_TWO);
    const verdict = await testsGate(subject);
    assert.equal(verdict.outcome, 'clear', JSON.stringify(verdict));
    assert.match(verdict.disclosures[0], /^The tests failed under `python3 -m unittest -v`, by the added flag/);
    assert.match((await failsBefore(subject)).failsBefore.join(), /test_1/);
  });

  it('excuses no test that fails without it too', async () => {
    const verdict = await testsGate(await change(NO_ARGUMENTS, 'self.fail()'));
    assert.match(verdict.findings[0].message, /^1 test failed: .*test_1/);
  });

  it('is kept for a named test, where the failure was chance', async () => {
    const mark = join(tempFolder(), 'ran');
    const flaky = `N == 1 or os.path.exists('${mark}') or self.fail(os.mkdir('${mark}'))`;
    const spec =
      '---\nblast_radius: edit\n---\n## Acceptance\n1. Two. (test: test_1)\n2. Same. (unchanged) (test: test_0)';
    const subject = await change(flaky, IS_TWO, spec);
    assert.match((await testsGate(subject)).disclosures[0], /^Flaky: .*test_0/);
    assert.deepEqual((await namedTestsEvidence(subject)).findings, []);
  });
});
