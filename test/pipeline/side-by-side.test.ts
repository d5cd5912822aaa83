import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { testsGate } from '../../server/src/gates/tests';
import { beside } from '../../server/src/gates/tests/side-by-side';
import { subjectOf } from '../support/subject';

const suite = (...titles) => titles.map((title) => `require('node:test')('${title}', () => {});\n`).join('');

describe('the suites of the base and the head, side by side', () => {
  it('share no cache', async () => {
    const config = 'sandbox: true\nsetup: cd .';
    const { checkouts, base, head } = await subjectOf({ base: { a: '1' }, head: { a: '2' }, config });
    const [ofHead, ofBase] = [await checkouts.open('head', head.commit), await checkouts.open('base', base.commit)];
    const job = { label: 'look', purpose: 'test' };
    const started = new EventEmitter();
    const headEnded = ofHead.run({
      ...job,
      command: 'cd "$XDG_CACHE_HOME"; touch head; pwd; read; ls',
      talk: ({ input, output }) => output.once('data', () => started.emit('input', input)),
    });
    const [input] = await once(started, 'input');
    const onBase = await ofBase.run({ ...job, command: 'cd "$XDG_CACHE_HOME"; touch base; pwd; ls' });
    input.end('\n');
    const [seenByHead, seenByBase] = [(await headEnded).tail.split('\n'), onBase.tail.split('\n')];
    assert.equal(seenByHead[0], seenByBase[0]);
    const marks = (names) => names.filter((name) => name === 'head' || name === 'base');
    assert.deepEqual([marks(seenByHead), marks(seenByBase)], [['head'], ['base']]);
  });

  it('still show a lost test', async () => {
    const [base, head] = [{ 'a.test.js': suite('one', 'two') }, { 'a.test.js': suite('one') }];
    const verdict = await testsGate(await subjectOf({ base, head, config: 'sandbox: true\ntests: node --test' }));
    assert.match(verdict.findings[0].message, /two/);
  });

  it('do not run at once where they could meet', async () => {
    for (const config of ['sandbox: false', "sandbox: true\nallow: { hosts: ['db.example.com'] }"])
      assert.equal((await subjectOf({ base: { a: '' }, config })).checkouts.canRunAtOnce(), false, config);
  });

  it('get another go after a time-out that the other may have caused', async () => {
    const timesOut = (otherSeconds) =>
      beside(
        async () => otherSeconds,
        async (again) => ({ timedOut: !again, seconds: 100 }),
      )(false);
    assert.deepEqual([(await timesOut(60)).timedOut, (await timesOut(1)).timedOut], [false, true]);
  });
});
