import assert from 'node:assert/strict';
import { bails, mayLeaveSteps } from '../../server/src/gates/tests/stops-early';

function subjectOf(test, others = {}) {
  const files = { 'package.json': JSON.stringify({ scripts: { test, lint: 'eslint .' } }), ...others };
  const head = { list: async () => Object.keys(files), read: async (path) => files[path] && Buffer.from(files[path]) };
  return { config: { tests: 'npm test' }, head };
}

describe('a test command that a failure may cut short', () => {
  const LEAVES_STEPS = {
    'cd a && mocha && cd ../b && mocha': true,
    'mocha && node scripts/integration.js': true,
    'run-s test:*': true,
    'make test': true,
    './all.sh': true,
    'cd a && mocha': false,
    'run-s lint:* && mocha': false,
    'npm run lint && node generate.js && nyc mocha && nyc report': false,
    'jest && tsc && npm run lint': false,
  };
  for (const [script, expected] of Object.entries(LEAVES_STEPS))
    it(`${expected ? 'may have' : 'has no'} steps left after one suite of \`${script}\``, async () =>
      assert.equal(await mayLeaveSteps(subjectOf(script), { runs: [{}] }), expected));

  const BAILS = [
    ['cd a && mocha -b test', {}, true],
    ['eslint . ; mocha --bail', {}, true],
    ['go test -failfast ./...', {}, true],
    ['python -m unittest -f', {}, true],
    ['mocha', { '.mocharc.yml': 'bail: true\n' }, true],
    ['mocha', { 'test/mocha.opts': '--recursive\r\n--bail\r\n' }, true],
    ['mocha', { 'package.json': '{ "mocha": { "bail": true } }' }, true],
    ['mocha --no-bail', { '.mocharc.json': '{ "bail": false }' }, false],
    ['tsc -b && mocha', {}, false],
  ];
  for (const [script, files, expected] of BAILS)
    it(`${expected ? 'stops' : 'goes on'} at a failure of \`${script}\` with ${JSON.stringify(files)}`, async () =>
      assert.equal(await bails(subjectOf(script, files)), expected));
});
