import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { check, CHECK_FOLDER, CHECKS, FEATURE, SPEC } from '../support/sample';
import { eventsOf, scriptedProject, turnsOf } from '../support/scripted';

const WRONG_SPEC = SPEC.replace('0 hits', '3 hits');
const heredoc = (command, text) => `${command} <<'END' || echo "exit $?"\n${text}END\n`;
const TRY = 'lineclear-try || echo "exit $?"\n';

/** What a role's turn printed. */
const printed = (record, role) =>
  globSync(`*${role}-1*`, { cwd: join(record, 'evidence'), absolute: true })
    .map((file) => readFileSync(file, 'utf8'))
    .join('');

describe('an agent that tries its gates, in the sandbox', () => {
  it('hears what they would find, and mends it with no second turn', async () => {
    const first = `${CHECK_FOLDER}/1.js`;
    const { run, repo } = scriptedProject({
      config: { sandbox: true, attempts: 1 },
      script: {
        scope: [
          {
            sh: heredoc('lineclear-try', WRONG_SPEC) + heredoc('lineclear-try', SPEC),
            say: SPEC,
            hears: ['lineclear-try'],
          },
        ],
        implement: [{ files: { ...FEATURE, 'stray.js': '1' }, sh: `${TRY}rm stray.js` }],
        verify: [
          {
            files: { ...CHECKS, [first]: check("'world'", 'Hello, world') },
            sh: TRY + heredoc(`cat > ${first}`, CHECKS[first]) + TRY,
          },
        ],
        review: [{ sh: '! command -v lineclear-try', say: '{ "verdict": "approve" }', neverHears: ['lineclear-try'] }],
      },
    });
    const { status, reason, record } = await run();
    assert.deepEqual([status, turnsOf(record)], ['pr_opened', ['scope', 'implement', 'verify', 'review']], reason);
    assert.match(printed(record, 'scope'), /receipts: FAILED\.\n- \S+shout\.md:11: [^]*exit 1\nThis would clear/);
    assert.match(printed(record, 'implement'), /additive: FAILED\.\n- stray\.js[^]*exit 1/);
    assert.match(printed(record, 'verify'), /passes on the base[^]*exit 1\nThis would clear[^]*real-path: clear/);
    assert.ok(eventsOf(record).every(({ verdict }) => verdict?.outcome !== 'failed'));
    assert.doesNotMatch(repo.git('ls-tree', '-r', 'lineclear/shout'), /stray/);
  });

  it('is judged on its answer, whatever it tried, and has only so many tries', async () => {
    const sh = heredoc('lineclear-try', SPEC) + 'for try in 2 3 4 5 6 7 8 9; do echo | lineclear-try || true; done';
    const { run } = scriptedProject({ config: { attempts: 1 }, script: { scope: [{ sh, say: WRONG_SPEC }] } });
    const { status, gate, record } = await run();
    assert.deepEqual([status, gate], ['blocked', 'receipts']);
    assert.match(printed(record, 'scope'), /This would clear[^]*empty answer[^]*had the 8 tries/);
  });
});

describe('an agent that tries its gates, and can reach where they run', () => {
  it('leaves no result of the try for the verdict', async () => {
    const spec = SPEC.replace('shout.js]', 'shout.js, test/shout.test.js]').replace(
      'in capitals.',
      'in capitals. (test: shouts)',
    );
    const test =
      "require('node:test')('shouts', () => require('assert').equal(require('../src/greet')('a', 'shout'), 'HELLO, A'));\n";
    const script = {
      scope: [{ say: spec }],
      implement: [{ files: { ...FEATURE, 'test/shout.test.js': test } }],
      verify: [{ files: { [`${CHECK_FOLDER}/2.js`]: CHECKS[`${CHECK_FOLDER}/2.js`] }, sh: 'lineclear-try' }],
    };
    const { status, reason, record } = await scriptedProject({ script, config: { sandbox: false } }).run();
    assert.equal(status, 'pr_opened', reason);
    assert.equal(globSync('**/*tests-base-source.log', { cwd: record }).length, 2);
  });
});
