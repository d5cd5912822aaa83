import type { Stage } from '../../workflows/names';
import type { RunState } from '../../record/state';
import { describeTime } from '../time';
import { describeVerdict, type Verdict } from '../../record/verdict';
import type { PageData } from './facts';
import { html, type Markup } from './markup';
import { SIGNAL_LABELS, signalIcon, TRAIN, type SignalState } from './shapes';
import { stagesOf, declarationOf } from '../../workflows';
import { describeUsd } from '../../record/cost';
import { aspectOf, verdictsOf } from '../latest';

function gateSignals(state: RunState, stage: Stage): Markup[] {
  const { posts: all, stand } = gateSignalsOf(state, stage);
  return all.map(({ name, aspect, verdict }, index) => {
    const passed = stand === undefined ? state.stages[stage]?.cleared : index <= stand;
    const words = html`${name}<span class="spoken">: ${SIGNAL_LABELS[aspect]}</span>`;
    const label = verdict
      ? html`<a class="name" href="#${stage}-${name}" title="${describeVerdict(verdict).slice(0, 300)}">${words}</a>`
      : html`<span class="name">${words}</span>`;
    return html`<li class="gate ${passed && 'passed'}">
      ${label}${signalIcon(aspect)}<span class="rail">${index === stand && TRAIN}</span>
    </li>`;
  });
}

function stageSection({ state, times }: PageData, stage: Stage): Markup {
  const turns = state.turns.filter(({ role }) => role === stage);
  const time = times.get(stage);
  const priced = turns.some(({ usage }) => usage.usd !== undefined);
  const spent = [time !== undefined && describeTime(time), priced && describeUsd(turns)];
  const returns = state.sentBack.filter((event) => event.stage === stage);
  const here = state.stage === stage && !state.stages[stage]?.cleared;
  const back = returns.length > 1 ? `sent back ${returns.length} times` : 'sent back';
  return html`<li class="block" aria-current="${here ? 'step' : 'false'}">
    <div class="caption">
      <h3>${stage}</h3>
      <span class="quiet">${spent.filter(Boolean).join(' · ')}</span>
      ${returns.length > 0 && html`<a class="back" href="#back-${state.sentBack.findIndex((event) => event.stage === stage)}"><span aria-hidden="true">↺</span> ${back}</a>`}
    </div>
    <ul class="gates">
      ${gateSignals(state, stage)}
    </ul>
  </li>`;
}

/** Draws the run as a railway line: a block for each stage, a signal at each gate, and a train where it stands. */
export function track(facts: PageData): Markup {
  const blocks = stagesOf(facts.state).map((stage) => stageSection(facts, stage));
  return html`<section>
    <h2 class="spoken">Stages</h2>
    <ol class="track">
      ${blocks}
    </ol>
  </section>`;
}

interface GateSignal {
  name: string;
  aspect: SignalState;
  verdict?: Verdict;
}

/** The signals of one stage, and the one at which the run stands, if it is there. */
function gateSignalsOf(state: RunState, stage: Stage): { posts: GateSignal[]; stand?: number } {
  const cleared = state.stages[stage]?.cleared;
  const here = state.stage === stage && state.status !== 'clear';
  const judged = verdictsOf(state, stage).map(({ gate, verdict }): GateSignal => ({
    name: gate,
    aspect: aspectOf(verdict),
    verdict,
  }));
  if (here && state.status === 'escalated' && !state.stop?.asks) {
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
