import { basename } from 'node:path';
import type { Action, Offer } from '../../../server/src/view/actions';
import type { Need } from '../../../server/src/view/need';
import { oneLine, splitAtCitations } from '../../../server/src/view/prose';
import { statusInWords } from '../../../server/src/view/status';
import type { ReadableRun } from '../../../server/src/record/runs';
import { describeFinding, type Finding } from '../../../server/src/record/verdict';
import type { IconName, Row } from './row';
import { joinWithDots, withoutBackticks } from './text';

const MAX_FINDINGS = 10;
const PICTURE: Action = { do: 'picture' };
const OFFER_LOOKS: Partial<Record<Action['do'], IconName>> = {
  answer: 'answer',
  approve: 'approve',
  decline: 'decline',
  waive: 'waive',
  checkout: 'folder',
  config: 'config',
  pull: 'external',
  read: 'spec',
};

function messageRow(key: string, text: string, look: IconName): Row {
  return {
    key,
    label: withoutBackticks(oneLine(text)),
    tooltip: withoutBackticks(text.slice(0, 2000)),
    look,
    action: PICTURE,
  };
}

/** A finding, which opens its line, or else its raw output. */
export function lineRow(key: string, finding: Finding): Row {
  const { file, line, capture, message } = finding;
  const row = { ...messageRow(key, describeFinding(finding), 'failed'), label: withoutBackticks(oneLine(message)) };
  const raw: Action | undefined = capture === undefined ? undefined : { do: 'read', file: capture };
  if (file === undefined) return { ...row, action: raw ?? PICTURE };
  return {
    ...row,
    label: basename(file) + (line === undefined ? '' : `:${line}`),
    description: row.label,
    action: { do: 'line', file, line },
    children: raw && [{ key: 'raw', label: 'Raw output', look: 'output', action: raw }],
    expanded: true,
  };
}

function rowWithCitations(key: string, text: string, look: IconName): Row {
  const links = new Map(
    splitAtCitations(text).flatMap(({ text: label, cites }) => (cites ? [[label, cites] as const] : [])),
  );
  const children = [...links].map(([label, cites]): Row => {
    return { key: label, label, look: 'link', action: { do: 'line', ...cites } };
  });
  return { ...messageRow(key, text, look), children, expanded: true };
}

/** A file that an edit asks for: why, and below it who uses what changes. */
function askedRow(key: string, finding: Finding): Row {
  const [why = '', ...uses] = finding.message.split('\n');
  const children = uses.map((text, index) => ({ ...rowWithCitations(`use-${index}`, text, 'note'), expanded: false }));
  return { ...lineRow(key, { ...finding, message: why }), look: 'diff', children };
}

function offerRow({ label, action }: Offer): Row {
  return { key: label, label, look: OFFER_LOOKS[action.do] ?? 'resume', action };
}

/** A run that waits for a person: why, and each way on. */
export function needRow({ record, state }: ReadableRun, need: Need, menus: string[], projectLabel?: string): Row {
  const { request, scripted } = state.started;
  const findingRow = state.stop?.asks ? askedRow : lineRow;
  const why =
    need.findings.length > 0
      ? need.findings.slice(0, MAX_FINDINGS).map((finding, index) => findingRow(`finding-${index}`, finding))
      : [rowWithCitations('reason', need.reason, 'note')];
  const options = need.options.map(({ label, action }, index): Row => {
    return {
      ...rowWithCitations(`option-${index}`, `${index + 1}. ${label}`, 'option'),
      choice: action,
      menus: ['choice'],
    };
  });
  const how = state.status === 'blocked' ? `blocked by ${state.stop?.gate}` : statusInWords(state);
  return {
    key: record,
    label: request.id,
    description: joinWithDots(projectLabel, how, scripted && 'scripted agent'),
    tooltip: `${request.title}\n${withoutBackticks(need.sentence)}`,
    look: state.status,
    action: PICTURE,
    menus: [...menus, 'needy'],
    expanded: true,
    children: [...why, ...options, ...need.offers.map(offerRow)],
  };
}
