import assert from 'node:assert/strict';
import { decide } from '../../server/src/engine/decide';
import { describeCost } from '../../server/src/record/cost';
import { apply, fold } from '../../server/src/record/fold';

/** Plays `decide` against agents that always work and gates that are clear, unless told otherwise. */
function play({ usage = {}, fails = () => false, usd = 20 } = {}) {
  const state = fold([{ type: 'started', job: 'run', attempts: 3, usd, docs: true, work: 'base' }]);
  const judged = [];
  while (state.status === 'running') {
    const step = decide(state);
    if (step.do === 'judge') judged.push(`${state.stage} ${step.gate}`);
    const verdict = fails(judged.at(-1)) ? { outcome: 'failed', findings: [{ message: 'No.' }] } : { outcome: 'clear' };
    const events = {
      log: step.event,
      ask: { type: 'answered', role: step.role, attempt: step.attempt, answer: { kind: 'work' }, usage, trespass: [] },
      commit: { type: 'judging', stage: 'prove' },
      judge: { type: 'judged', stage: state.stage, gate: step.gate, verdict },
      publish: { type: 'published' },
    };
    apply(state, events[step.do]);
  }
  return { state, judged };
}

describe('decide', () => {
  it('publishes only after every gate, and after none that fails', () => {
    const { state, judged } = play();
    assert.equal(state.status, 'pr_opened');
    assert.equal(judged.length, 32);
    for (const failing of judged) {
      const stopped = play({ fails: (name) => name === failing }).state;
      assert.deepEqual([stopped.status, `${stopped.stage} ${stopped.stop.gate}`], ['blocked', failing]);
    }
  });

  it('counts attempts for each role over the whole run', () => {
    const roles = play({ fails: (name) => name === 'prove tests' }).state.turns.map(({ role }) => role);
    assert.deepEqual(roles, ['scope', 'implement', 'verify', 'document', 'implement', 'implement']);
  });

  it('asks no further agent once the budget is spent', () => {
    const { state } = play({ usage: { usd: 3 }, usd: 5 });
    assert.deepEqual([state.status, state.stop.gate, state.turns.length], ['blocked', 'budget', 2]);
  });
});

describe('the cost of a run', () => {
  it('is unknown, never 0, where a runtime reports none', () => {
    const [priced, unpriced] = [{ usage: { usd: 0.5 } }, { usage: { inputTokens: 1200, outputTokens: 30 } }];
    assert.equal(describeCost([unpriced]), '1,200 tokens in, 30 out; cost unknown');
    assert.equal(describeCost([priced, unpriced]), '1,200 tokens in, 30 out; $0.50, cost unknown for 1 of 2 turns');
  });
});
