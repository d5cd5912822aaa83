import { basename } from 'node:path';
import { describeCost } from '../../../server/src/record/cost';
import { RECORD_FILES } from '../../../server/src/record/files';
import { STAGES, type Stage } from '../../../server/src/record/names';
import type { Run } from '../../../server/src/record/runs';
import type { RunState } from '../../../server/src/record/state';
import { describeFinding } from '../../../server/src/record/verdict';
import { findingRows, gateRow, textRow } from './gate-rows';
import type { Row } from './row';
import { counted } from './text';

const FILE_ROWS = [
  { file: RECORD_FILES.pullRequest, label: 'Pull request text', look: 'text', view: 'preview' },
  { file: RECORD_FILES.spec, label: 'Spec', look: 'spec', view: undefined },
  { file: RECORD_FILES.diff, label: 'Diff', look: 'diff', view: undefined },
  { file: RECORD_FILES.activity, label: 'Agent activity', look: 'output', view: 'live' },
] as const;

export function canCancel({ state }: Run): boolean {
  return state !== undefined && ['running', 'interrupted', 'waiting', 'escalated'].includes(state.status);
}

export function canResume({ state }: Run): boolean {
  return state?.started.job === 'run' && !['running', 'pr_opened'].includes(state.status);
}

/** Why a run is not going on, if it needs a person. */
export function stopReason({ status, stop }: RunState): string | undefined {
  if (status === 'interrupted') return 'Its process ended without a word. Resume the run to go on from here.';
  return stop && (stop.gate ? `${stop.gate}: ${stop.reason}` : stop.reason);
}

export function describeStatus({ status, stage, started }: RunState): string {
  const where = status === 'pr_opened' || status === 'clear' ? status : `${status} at ${stage}`;
  return started.scripted ? `${where} · scripted agent` : where;
}

function stageRow(state: RunState, stage: Stage): Row {
  const known = state.stages[stage];
  const returns = state.sentBack.filter((event) => event.stage === stage);
  const earlier = returns.map(({ to, gate, findings }, index): Row => {
    const label = `sent back to ${to}`;
    const opens = { name: 'sent-back.txt', text: findings.map(describeFinding).join('\n') };
    const children = findingRows(findings, gate ?? stage);
    return { key: `back-${index}`, label, description: gate && `by ${gate}`, look: 'returned', opens, children };
  });
  const current = state.stage === stage && !known?.cleared && state.status !== 'clear';
  const doing = state.judging || ['preflight', 'prove', 'publish'].includes(stage) ? 'running gates' : 'agent working';
  const notes = [
    current && (state.status === 'running' ? doing : state.status),
    known?.cleared && known.gates.length > 0 && counted(known.gates.length, 'gate'),
    returns.length > 0 && `sent back ${returns.length === 1 ? 'once' : `${returns.length} times`}`,
    stage === 'publish' && state.branch,
  ];
  const waiting = current && state.status !== 'pr_opened' ? state.status : 'pending';
  return {
    key: stage,
    label: stage,
    description: notes.filter(Boolean).join(' · '),
    look: known?.cleared ? 'clear' : waiting,
    children: [...earlier, ...(known?.gates ?? []).map(gateRow)],
    expanded: current,
  };
}

/** A run as the sidebar shows it. `files` are the names in its record. */
export function runRow(run: Run, files: readonly string[], nameProject = false): Row {
  const { state, record } = run;
  if (!state) {
    const text = `${run.unreadable}\n\nThe record is in ${record}.`;
    return { ...textRow(record, text, 'unreadable', 'unreadable.txt'), label: run.run, description: 'unreadable' };
  }
  const { request, job, notices, project } = state.started;
  const reason = stopReason(state);
  const checkout = state.stop?.checkout;
  const options = (state.stop?.options ?? []).map((option, index) => `${index + 1}. ${option}`);
  const stages = job === 'prove' ? (['prove'] as const) : STAGES;
  return {
    key: record,
    label: request.id,
    description: describeStatus(state) + (nameProject ? ` · ${basename(project)}` : ''),
    tooltip: [request.title, describeStatus(state), `Run ${run.run}, in ${project}`, describeCost(state.turns)].join(
      '\n',
    ),
    look: state.status,
    expanded: state.status === 'running',
    children: [
      ...(reason ? [textRow('reason', [reason, ...options].join('\n\n'), state.status, 'reason.txt')] : []),
      ...options.map((option, index) => textRow(`option-${index}`, option, 'option', 'option.txt')),
      ...(checkout
        ? [textRow('checkout', `To mend it by hand, edit ${checkout}, then resume.`, 'note', 'checkout.txt')]
        : []),
      ...notices.map((notice, index) => textRow(`notice-${index}`, notice, 'note', 'notice.txt')),
      ...stages.map((stage) => stageRow(state, stage)),
      ...FILE_ROWS.filter(({ file }) => files.includes(file)).map(({ file, label, look, view }): Row => ({
        key: file,
        label,
        look,
        opens: { name: file, file, view },
      })),
    ],
  };
}

/** The row that a path of keys leads to. */
export function rowAt(row: Row | undefined, keys: readonly string[]): Row | undefined {
  return keys.reduce((parent, key) => parent?.children?.find((child) => child.key === key), row);
}
