import { verdictsOf } from '../latest';
import type { Stage } from '../../workflows/names';
import type { RunState } from '../../record/state';
import type { Verdict } from '../../record/verdict';
import type { SignalState } from './shapes';
import { declarationOf } from '../../workflows';

export interface GateSignal {
  name: string;
  aspect: SignalState;
  verdict?: Verdict;
}

/** The signals of one stage, and the one at which the run stands, if it is there. */
export function gateSignalsOf(state: RunState, stage: Stage): { posts: GateSignal[]; stand?: number } {
  const cleared = state.stages[stage]?.cleared;
  const here = state.stage === stage && state.status !== 'clear';
  const judged = verdictsOf(state, stage).map(({ gate, verdict }): GateSignal => ({
    name: gate,
    aspect: verdict.outcome,
    verdict,
  }));
  if (here && state.status === 'escalated') {
    const passed = state.judging ? judged : [];
    return { posts: [...passed, { name: 'decision', aspect: 'held' }], stand: passed.length };
  }
  const ahead = (cleared ? [] : (declarationOf(state, stage)?.rounds.flat() ?? []))
    .filter((gate) => !judged.some(({ name }) => name === gate))
    .map((name, index): GateSignal => {
      const judging = index === 0 && here && state.judging && state.status === 'running';
      return { name, aspect: judging ? 'judging' : 'ahead' };
    });
  const posts = [...judged, ...ahead];
  if (posts.length === 0) posts.push({ name: state.pull ? 'ready' : 'branch', aspect: cleared ? 'clear' : 'ahead' });
  if (!here) return { posts };
  const firstNotPassed = posts.findIndex(({ aspect }) => aspect !== 'clear' && aspect !== 'not-applicable');
  return { posts, stand: !state.judging && !cleared ? 0 : firstNotPassed < 0 ? posts.length - 1 : firstNotPassed };
}
