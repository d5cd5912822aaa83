import type { Offer } from '../actions';
import { describeCost } from '../../record/cost';
import { RECORD_FILES } from '../../record/files';
import type { Status } from '../../workflows/names';
import { latestProof } from '../latest';
import { caveatOf } from '../proof';
import { describeFinished, isSpecReady } from '../status';
import { describeTime } from '../time';
import type { PageData } from './facts';
import { button, html, prose, type Markup } from './markup';
import { statusIcon, type SignalState } from './shapes';
import { buildsRequest } from '../../workflows';

const STATUS_LOOKS: Record<Status, [SignalState, string]> = {
  running: ['judging', 'Running'],
  pr_opened: ['clear', 'proved and reviewed'],
  clear: ['clear', 'Clear'],
  escalated: ['held', 'Escalated'],
  waiting: ['held', 'Waiting'],
  interrupted: ['held', 'Interrupted'],
  blocked: ['failed', 'Blocked'],
  cancelled: ['not-applicable', 'Cancelled'],
  declined: ['not-applicable', 'Declined'],
};

function toolbarButtons({ state, files }: PageData): Markup[] {
  const has = (file: string): boolean => files.includes(file);
  const paused = buildsRequest(state) && state.status === 'cancelled';
  const offers: (Offer | false)[] = [
    paused && { label: 'Resume', action: { do: 'resume' } },
    has(RECORD_FILES.pullRequest) && {
      label: 'Pull request text',
      action: { do: 'read', file: RECORD_FILES.pullRequest },
    },
    has(RECORD_FILES.diff) && { label: 'Changes', action: { do: 'changes' } },
    has(RECORD_FILES.spec) && { label: 'Spec', action: { do: 'read', file: RECORD_FILES.spec } },
    has(RECORD_FILES.activity) && { label: 'Agent activity', action: { do: 'activity' } },
    state.pull !== undefined && state.status !== 'running' && { label: 'Revise', action: { do: 'revise' } },
    state.status === 'running' && { label: 'Cancel', action: { do: 'cancel' } },
  ];
  return offers.flatMap((offer) => (offer ? button(offer.label, offer.action) : []));
}

export function describeRunStatus(state: PageData['state']): string {
  const { status, stage, pull } = state;
  const [, words] = STATUS_LOOKS[status];
  if (status === 'pr_opened') return `${describeFinished(pull !== undefined)}: ${words}`;
  if (isSpecReady(state)) return 'Spec ready';
  return status === 'clear' ? words : `${words} at ${stage}`;
}

export function header(facts: PageData): Markup {
  const { run, project, state, times, live } = facts;
  const { request, base, scripted, notices } = state.started;
  const [aspect] = STATUS_LOOKS[state.status];
  const time = [...times.values()].reduce((sum, part) => sum + part, 0);
  const { url = '', number } = state.pull ?? {};
  const proof = latestProof(state);
  const caveat = proof && caveatOf(proof);
  const details = [
    `project ${project}`,
    /^https?:\/\//i.test(url) && html`<a href="${url}" rel="noreferrer">pull request #${number}</a>`,
    state.branch ? html`<code>${state.branch}</code> on <code>${base.ref}</code>` : html`on <code>${base.ref}</code>`,
    describeTime(time),
    state.turns.length > 0 && describeCost(state.turns),
    `run ${run}`,
  ];
  return html`<header>
    <h1>${request.title}</h1>
    <div class="facts">
      <strong class="status ${aspect}">${statusIcon(aspect)}${describeRunStatus(state)}</strong>
      ${caveat && html`<strong class="status held">${statusIcon('held')}${caveat}</strong>`}
      ${details.map((detail) => detail && html`<span>${detail}</span>`)}
    </div>
    ${scripted && html`<p class="notice">A scripted agent plays the roles here, not a model. The gates are real.</p>`}
    ${notices.map((notice) => html`<p class="notice">${prose(notice, false)}</p>`)}
    ${live && html`<div class="buttons">${toolbarButtons(facts)}</div>`}
  </header>`;
}
