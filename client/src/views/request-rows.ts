import type { BoardState, RequestRow } from '../../../server/src/record/board';
import { counted, oneLine } from '../../../server/src/view/prose';
import { describeFinished } from '../../../server/src/view/status';
import type { IconName, Row } from './row';
import { joinWithDots, withoutBackticks } from './text';

const MAX_ROWS = 100;

type Group = BoardState | 'shortlist' | 'branch';

export interface BoardRequest extends RequestRow {
  project: string;
  /** The record of its run, if that is on this machine. */
  record?: string;
}

const GROUPS: Record<Group, [label: string, look: IconName]> = {
  shortlist: ['Shortlist', 'shortlisted'],
  queued: ['Queued', 'queued'],
  in_progress: ['In progress', 'running'],
  blocked: ['Blocked', 'blocked'],
  branch: [describeFinished(false), 'branch'],
  pr_opened: [describeFinished(true), 'pr_opened'],
  open: ['Open', 'request'],
  done: ['Done', 'clear'],
  declined: ['Declined', 'declined'],
};

const RUN_ROW: Row = { key: 'run', label: 'Show its run', look: 'link', command: 'lineclear.showRequestRun' };

function groupOf({ state, triage, pull_request }: RequestRow): Group {
  if (state === 'pr_opened' && !pull_request) return 'branch';
  return state === 'open' && triage ? 'shortlist' : state;
}

/** Where a request stands, as its group in the sidebar is called. */
export const describeState = (request: RequestRow): string => GROUPS[groupOf(request)][0].toLowerCase();

function describeVotes({ triage, votes }: RequestRow): string {
  const count = triage?.votes ?? votes;
  return count > 0 ? counted(count, 'vote') : '';
}

export function describeRequest(request: RequestRow): string {
  return joinWithDots(request.triage ? `score ${request.triage.score}` : false, describeVotes(request));
}

function requestRow(request: BoardRequest): Row {
  const { id, title, state, reason, run, record, triage } = request;
  const group = groupOf(request);
  const judged = triage && [
    ...triage.reasons,
    `Fit: ${triage.fit}. Additive: ${triage.additive}.`,
    ...(triage.duplicates.length > 0 ? [`Also asked in ${triage.duplicates.join(', ')}.`] : []),
  ];
  const notes = [...(reason ? [reason] : []), ...(judged ?? [])].map(withoutBackticks);
  return {
    key: id,
    // A long title would push the score out of sight.
    label: (group === 'shortlist' ? `${triage?.score} · ` : '') + oneLine(title),
    description: describeVotes(request),
    tooltip: [`${id}: ${title}`, describeRequest(request), ...notes].filter(Boolean).join('\n').slice(0, 2000),
    look: GROUPS[group][1],
    command: 'lineclear.openRequest',
    menus: ['request', `is-${state}`, ...(group === 'pr_opened' ? ['has-pull'] : [])],
    expanded: group === 'shortlist' && triage?.rank === 1,
    children: [
      // A queued or claimed request still names the run before.
      ...(run && record && state !== 'queued' && state !== 'in_progress' ? [{ ...RUN_ROW, description: run }] : []),
      ...notes.map((note, index): Row => ({ key: `${index}`, label: oneLine(note), tooltip: note, look: 'note' })),
    ],
  };
}

/** A board, as one row for each state that has requests in it. */
export function requestGroups(requests: readonly BoardRequest[]): Row[] {
  const rank = ({ triage }: RequestRow): number => triage?.rank ?? Number.MAX_SAFE_INTEGER;
  const hasShortlist = requests.some((request) => groupOf(request) === 'shortlist');
  return Object.entries(GROUPS).flatMap(([group, [label]]): Row[] => {
    const own = requests.filter((request) => groupOf(request) === group).sort((one, other) => rank(one) - rank(other));
    if (own.length === 0) return [];
    const scripted = group === 'shortlist' && own.some(({ triage }) => triage?.scripted);
    const more: Row = {
      key: '/more',
      label: `Search all ${own.length}…`,
      look: 'more',
      command: 'lineclear.openRequest',
    };
    return [
      {
        key: group,
        label,
        description: own.length + (group === 'shortlist' ? ', by score' : '') + (scripted ? ' · scripted agent' : ''),
        look: 'group',
        expanded: group !== 'done' && group !== 'declined' && !(group === 'open' && hasShortlist),
        children: [...own.slice(0, MAX_ROWS).map(requestRow), ...(own.length > MAX_ROWS ? [more] : [])],
      },
    ];
  });
}
