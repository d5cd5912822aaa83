import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { APPROVAL, check, CHECK_FOLDER, FILES } from '../support/sample';
import { pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';

const [SOURCE, TESTS] = ['src/greet.js', 'test/greet.test.js'];
const spec = (mark = '(test: trims the name)') => `---
kind: fix
blast_radius: edit
files:
  edit: [${SOURCE}, ${TESTS}]
---
# Trim the name in a greeting

## Design
Spaces around the name are dropped.

## Acceptance
1. A name with spaces around it is greeted without them. ${mark}
2. A plain name is greeted as before. (unchanged) (test: greets by name)
`;
const withTest = (body, old = FILES[TESTS]) => ({ [TESTS]: `${old}test('trims the name', () => {\n${body}\n});\n` });
const [LEFT, RIGHT] = ["' a'", "'a '"].map((name) => `  assert.equal(greet(${name}), 'Hello, a');`);
const REPRODUCTION = withTest(`${LEFT}\n${RIGHT}`);
const fixWith = (method) => ({ [SOURCE]: FILES[SOURCE].replace('+ name', `+ name.${method}()`) });

function runFix(script, config = {}) {
  const project = scriptedProject({
    config,
    script: {
      scope: [{ say: spec(), hears: ['kind: fix', '(test: NAME)'] }],
      verify: [{ files: REPRODUCTION, say: 'Reproduced.', hears: ['you go first'] }],
      implement: [{ files: fixWith('trim'), say: 'Fixed.', hears: ['The reproduction is frozen'] }],
      ...script,
    },
  });
  return project.json(['run', 'shout', '--allow-edits']).then((result) => ({ ...result, project }));
}

describe('a bug fix', () => {
  it('is reproduced first, needs no check, and shows a changed expectation to the reviewer and the person', async () => {
    const old = FILES[TESTS].replace("greet('world', 'other')", "greet('world', 'third')");
    const { status, record, stderr } = await runFix({
      implement: [{ files: { ...fixWith('trim'), ...withTest(`${LEFT}\n${RIGHT}`, old) }, say: 'Fixed.' }],
      review: [
        { say: APPROVAL, hears: ["An old test's expectation was changed", 'guard them', 'not additive', 'Hello,  a'] },
      ],
    });
    assert.equal(status, 'pr_opened', stderr);
    assert.deepEqual(turnsOf(record), ['scope', 'verify', 'implement', 'review']);
    assert.match(pullRequestOf(record), /expectation was changed.*greet\.test\.js:6.*other.*third/);
    assert.doesNotMatch(pullRequestOf(record), /Unplugged is not applicable/);
    const outputs = readdirSync(record, { recursive: true }).map((name) => join('/', name));
    assert.equal(outputs.filter((name) => /tests-head\b.*\.log$/.test(name) && !/variant|stdout/.test(name)).length, 1);
  });

  it('may be reproduced by a check', async () => {
    const { status, stderr } = await runFix({
      scope: [{ say: spec('') }],
      verify: [
        { files: { [`${CHECK_FOLDER}/1.js`]: 'not a program' }, say: 'Reproduced.' },
        {
          files: { [`${CHECK_FOLDER}/1.js`]: check("' a'", 'Hello, a') },
          sh: 'lineclear-try | grep -A50 "failure on the base" | grep -q "Hello,  a"',
          say: 'Again.',
          hears: ['syntax error'],
        },
      ],
    });
    assert.equal(status, 'pr_opened', stderr);
  });

  it('stops with what was tried when no test fails an assertion on the base', async () => {
    const { status, gate, reason, record } = await runFix(
      {
        verify: [
          { files: { ...REPRODUCTION, ...fixWith('trim') }, say: 'Fixed it too.' },
          { files: { [TESTS]: `require('./none');\n${REPRODUCTION[TESTS]}` }, say: 'Fails.', hears: ['been dropped'] },
          { files: withTest("assert.equal(greet('a'), 'Hello, a');"), say: 'Passes.', hears: ['could not load'] },
        ],
      },
      { attempts: 3 },
    );
    assert.deepEqual([status, gate], ['blocked', 'evidence']);
    assert.match(reason, /not been reproduced[^]*`trims the name`, passes on the base/);
    assert.deepEqual(turnsOf(record), ['scope', 'verify', 'verify', 'verify']);
  });

  it("stops with the verifier's words when it cannot reproduce the report", async () => {
    const { status, reason } = await runFix({ verify: [{ say: 'BLOCKED: Tabs and spaces are both trimmed.' }] });
    assert.equal(status, 'blocked');
    assert.match(reason, /could not be reproduced: Tabs and spaces/);
  });

  it('holds the implementer to the reproduction as it was written', async () => {
    const half = fixWith('trimStart');
    const { status, gate, reason } = await runFix({
      implement: [
        { files: { ...half, ...withTest(LEFT) }, say: 'Fixed.' },
        { files: { ...half, ...withTest(`${LEFT}\n  return;\n${RIGHT}`) }, say: 'Fixed.', hears: ['Put them back'] },
      ],
    });
    assert.deepEqual([status, gate], ['blocked', 'evidence']);
    assert.match(reason, /does not pass as the verifier wrote it/);
  });
});
