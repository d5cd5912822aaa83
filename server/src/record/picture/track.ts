import { describeCost } from '../cost';
import { STAGES, type GateName, type Stage } from '../names';
import { ROUNDS } from '../rounds';
import type { RunState } from '../state';
import { describeTime } from '../time';
import { describeVerdict } from '../verdict';
import type { Facts } from './facts';
import { html, type Content, type Markup } from './markup';
import { ASPECT_WORDS, signal, TRAIN, type Aspect } from './shapes';

export const stagesOf = ({ started }: RunState): readonly Stage[] => (started.job === 'prove' ? ['prove'] : STAGES);

/** Verdicts beyond where the run now stands were given on earlier work, and are not shown. */
export function verdictsOf(state: RunState, stage: Stage): NonNullable<RunState['stages'][Stage]>['gates'] {
  return STAGES.indexOf(stage) > STAGES.indexOf(state.stage) ? [] : (state.stages[stage]?.gates ?? []);
}

/** A stage's gates in order, with any that the record has and this version does not plan. */
function gatesOf(state: RunState, stage: Stage): GateName[] {
  const judged = verdictsOf(state, stage).map(({ gate }) => gate);
  const planned = (ROUNDS as Partial<Record<Stage, GateName[][]>>)[stage]?.flat() ?? [];
  return state.stages[stage]?.cleared ? judged : [...new Set([...planned, ...judged])];
}

function posts(state: RunState, stage: Stage): Markup[] {
  const verdicts = verdictsOf(state, stage);
  const cleared = state.stages[stage]?.cleared;
  const here = state.stage === stage && state.status !== 'clear';
  const gates = gatesOf(state, stage);
  const verdictOf = (gate: GateName): (typeof verdicts)[number]['verdict'] | undefined =>
    verdicts.find((given) => given.gate === gate)?.verdict;
  const next = gates.findIndex((gate) => !verdictOf(gate));
  const failed = gates.findIndex((gate) => verdictOf(gate)?.outcome === 'failed');
  const judging = state.judging && state.status === 'running';
  const stand = !state.judging ? 0 : failed >= 0 ? failed : next >= 0 ? next : gates.length - 1;

  const post = (name: Content, aspect: Aspect, index: number): Markup => {
    const train = here && index === stand;
    return html`<li class="gate ${(cleared || (here && index <= stand)) && 'passed'}">
      ${name}${signal(aspect)}<span class="rail">${train && TRAIN}</span>
    </li>`;
  };
  if (gates.length === 0) return [post(html`<span class="name">branch</span>`, cleared ? 'clear' : 'ahead', 0)];
  return gates.map((gate, index) => {
    const verdict = verdictOf(gate);
    const aspect = verdict?.outcome ?? (here && judging && index === next ? 'judging' : 'ahead');
    const label = html`${gate}<span class="spoken">: ${ASPECT_WORDS[aspect]}</span>`;
    const name = verdict
      ? html`<a class="name" href="#${stage}-${gate}" title="${describeVerdict(verdict).slice(0, 300)}">${label}</a>`
      : html`<span class="name">${label}</span>`;
    return post(name, aspect, index);
  });
}

function block({ state, times }: Facts, stage: Stage): Markup {
  const turns = state.turns.filter(({ role }) => role === stage);
  const time = times.get(stage);
  const priced = turns.some(({ usage }) => usage.usd !== undefined);
  const spent = [time !== undefined && describeTime(time), priced && describeCost(turns).replace(/^.*; /, '')];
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
      ${posts(state, stage)}
    </ul>
  </li>`;
}

/** The run as a line: a block for each stage, a signal at each gate, and a train where it stands. */
export function track(facts: Facts): Markup {
  const blocks = stagesOf(facts.state).map((stage) => block(facts, stage));
  return html`<section>
    <h2 class="spoken">Stages</h2>
    <ol class="track">
      ${blocks}
    </ol>
  </section>`;
}
