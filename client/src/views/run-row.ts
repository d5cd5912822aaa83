import { describeCost } from '../../../server/src/record/cost';
import { RECORD_FILES } from '../../../server/src/record/files';
import { latestProof, verdictsOf } from '../../../server/src/view/latest';
import type { Stage } from '../../../server/src/workflows/names';
import { needOf } from '../../../server/src/view/need';
import { counted, oneLine } from '../../../server/src/view/prose';
import { statusInWords } from '../../../server/src/view/status';
import type { RunOnDisk } from '../../../server/src/record/runs';
import type { RunState } from '../../../server/src/record/state';
import { describeFinding } from '../../../server/src/record/verdict';
import type { StoredRun } from '../store';
import { findingRows, gateRow, textRow } from './gate-rows';
import { lineRow } from './need-row';
import type { Row } from './row';
import { joinWithDots, withoutBackticks } from './text';
import { buildsRequest, stagesOf } from '../../../server/src/workflows';

const { pullRequest, spec, diff, activity } = RECORD_FILES;
const FILE_ROWS: Row[] = [
  { key: pullRequest, label: 'Pull request text', look: 'text', action: { do: 'read', file: pullRequest } },
  { key: diff, label: 'Changes', look: 'diff', action: { do: 'changes' } },
  { key: spec, label: 'Spec', look: 'spec', action: { do: 'read', file: spec } },
  { key: activity, label: 'Agent activity', look: 'output', action: { do: 'activity' } },
];

const PULL_ROW: Row = { key: 'pull', label: 'Pull request', look: 'external', action: { do: 'pull' } };

/** Which runs each command is for. The manifest's menus match these names. */
export const RUN_FILTERS = {
  readable: ({ state }) => state !== undefined,
  cancellable: ({ state }) => ['running', 'interrupted', 'waiting', 'escalated'].includes(state?.status ?? ''),
  resumable: ({ state }) =>
    state !== undefined && buildsRequest(state) && !['running', 'pr_opened', 'declined'].includes(state.status),
  changed: ({ state }) => state !== undefined && state.work !== state.started.base.commit,
  hosted: ({ state }) => state?.pull !== undefined,
  revisable: ({ state }) => state?.pull !== undefined && state.status !== 'running',
  stopped: ({ state }) => state?.status !== 'running',
} satisfies Record<string, (run: RunOnDisk) => boolean>;

export const menusOf = (run: RunOnDisk): string[] =>
  Object.entries(RUN_FILTERS).flatMap(([name, fits]) => (fits(run) ? name : []));

/** A proof or a calibration has no request of its own. */
export const nameOf = (state: RunState): string =>
  buildsRequest(state) ? state.started.request.id : state.started.run;

export function describeStatus(state: RunState): string {
  const { status, stage, started } = state;
  const where = status === 'pr_opened' || status === 'clear' ? statusInWords(state) : `${status} at ${stage}`;
  const unproved = status === 'clear' && latestProof(state)?.unproved.length;
  return joinWithDots(where, !!unproved && counted(unproved, 'unproved line'), started.scripted && 'scripted agent');
}

function reviewRows({ standing }: RunState): Row[] {
  const answer = standing.review?.answer;
  return (answer?.kind === 'review' ? answer.review.findings : []).map((finding, index) => ({
    ...lineRow(`comment-${index}`, finding),
    look: 'comment',
  }));
}

function stageRow(state: RunState, stage: Stage, latest: string | undefined): Row {
  const cleared = state.stages[stage]?.cleared;
  const verdicts = verdictsOf(state, stage);
  const returns = state.sentBack.filter((event) => event.stage === stage);
  const earlier = returns.map(({ to, gate, findings }, index): Row => {
    const label = `sent back to ${to}`;
    const opens = { name: 'sent-back.txt', text: findings.map(describeFinding).join('\n') };
    const children = findingRows(findings, gate ?? stage);
    return { key: `back-${index}`, label, description: gate && `by ${gate}`, look: 'returned', opens, children };
  });
  const current = state.stage === stage && !cleared && state.status !== 'clear';
  const step = latest?.startsWith(`${stage}: `) ? oneLine(latest.slice(stage.length + 2)) : 'agent working';
  const doing = state.judging || ['preflight', 'prove', 'publish'].includes(stage) ? 'running gates' : step;
  const notes = [
    current && (state.status === 'running' ? doing : statusInWords(state)),
    cleared && verdicts.length > 0 && counted(verdicts.length, 'gate'),
    returns.length > 0 && `sent back ${returns.length === 1 ? 'once' : `${returns.length} times`}`,
    stage === 'publish' && state.branch,
  ];
  const waiting = current && state.status !== 'pr_opened' ? state.status : 'pending';
  return {
    key: stage,
    label: stage,
    description: joinWithDots(...notes),
    look: cleared ? 'clear' : waiting,
    children: [...earlier, ...verdicts.map(gateRow), ...(stage === 'review' ? reviewRows(state) : [])],
  };
}

/** A run as the sidebar shows it. `projectLabel` is given where there are several projects. */
export function runRow({ run, files, activity: latest }: StoredRun, projectLabel?: string): Row {
  const { state, record } = run;
  const menus = menusOf(run);
  if (!state) {
    const text = `${run.unreadable}\n\nThe record is in ${record}.`;
    const row = textRow(record, text, 'unreadable', 'unreadable.txt');
    return { ...row, label: run.run, description: joinWithDots(projectLabel, 'unreadable'), menus };
  }
  const { request, notices, project } = state.started;
  const need = needOf(state);
  const facts = [request.title, describeStatus(state), `Run ${run.run}, in ${project}`, describeCost(state.turns)];
  return {
    key: record,
    label: nameOf(state),
    description: joinWithDots(projectLabel, describeStatus(state)),
    tooltip: [...facts, ...(need ? [withoutBackticks(need.sentence)] : [])].join('\n'),
    look: state.status === 'pr_opened' && !state.pull ? 'branch' : state.status,
    expanded: state.status === 'running',
    action: { do: 'picture' },
    menus,
    children: [
      ...notices.map((notice, index) => textRow(`notice-${index}`, notice, 'note', 'notice.txt')),
      ...stagesOf(state).map((stage) => stageRow(state, stage, latest)),
      ...(state.pull ? [{ ...PULL_ROW, description: `#${state.pull.number}`, tooltip: state.pull.url }] : []),
      ...FILE_ROWS.filter(({ key }) => files.includes(key)),
    ],
  };
}
