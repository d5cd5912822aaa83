import { basename } from 'node:path';
import type { Action, Offer } from '../../../server/src/view/actions';
import type { Need } from '../../../server/src/view/need';
import { oneLine, piecesOf } from '../../../server/src/view/prose';
import { statusInWords } from '../../../server/src/view/status';
import type { ReadableRun } from '../../../server/src/record/runs';
import { describeFinding, type Finding } from '../../../server/src/record/verdict';
import type { Look, Row } from './row';
import { dotted, unquoted } from './text';

const MAX_FINDINGS = 10;
const PICTURE: Action = { do: 'picture' };
const OFFER_LOOKS: Partial<Record<Action['do'], Look>> = {
  answer: 'answer',
  waive: 'waive',
  checkout: 'folder',
  config: 'config',
  pull: 'external',
  read: 'spec',
};

function said(key: string, text: string, look: Look): Row {
  return { key, label: unquoted(oneLine(text)), tooltip: unquoted(text.slice(0, 2000)), look, action: PICTURE };
}

/** A finding, which opens its line, or else its raw output. */
export function lineRow(key: string, finding: Finding): Row {
  const { file, line, capture, message } = finding;
  const row = { ...said(key, describeFinding(finding), 'failed'), label: unquoted(oneLine(message)) };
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

function cited(key: string, text: string, look: Look): Row {
  const links = new Map(piecesOf(text).flatMap(({ text: label, cites }) => (cites ? [[label, cites] as const] : [])));
  const children = [...links].map(([label, cites]): Row => {
    return { key: label, label, look: 'link', action: { do: 'line', ...cites } };
  });
  return { ...said(key, text, look), children, expanded: true };
}

function offerRow({ label, action }: Offer): Row {
  return { key: label, label, look: OFFER_LOOKS[action.do] ?? 'resume', action };
}

/** A run that waits for a person: why, and each way on. */
export function needRow({ record, state }: ReadableRun, need: Need, menus: string[], projectLabel?: string): Row {
  const { request, scripted } = state.started;
  const why =
    need.findings.length > 0
      ? need.findings.slice(0, MAX_FINDINGS).map((finding, index) => lineRow(`finding-${index}`, finding))
      : [cited('reason', need.reason, 'note')];
  const options = need.options.map(({ label, action }, index): Row => {
    return { ...cited(`option-${index}`, `${index + 1}. ${label}`, 'option'), choice: action, menus: ['choice'] };
  });
  const how = state.status === 'blocked' ? `blocked by ${state.stop?.gate}` : statusInWords(state);
  return {
    key: record,
    label: request.id,
    description: dotted(projectLabel, how, scripted && 'scripted agent'),
    tooltip: `${request.title}\n${unquoted(need.sentence)}`,
    look: state.status,
    action: PICTURE,
    menus: [...menus, 'needy'],
    expanded: true,
    children: [...why, ...options, ...need.offers.map(offerRow)],
  };
}
