import type { Action } from '../../../server/src/view/actions';
import type { Status } from '../../../server/src/workflows/names';
import { describeFinished } from '../../../server/src/view/status';

/** What a click on a row opens, read-only: some text, then a file of the record. */
export interface RowDocument {
  /** Its ending decides how it is coloured. */
  name: string;
  text?: string;
  /** Relative to the record. */
  file?: string;
}

/** One line of the sidebar. Every string in it is shown as plain text. */
export interface Row {
  /** Unique among its siblings, and the same from one event to the next. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  look: IconName;
  opens?: RowDocument;
  /** What a click does to the row's run. */
  action?: Action;
  /** What its button does, for a choice that a stray click must not make. */
  choice?: Action;
  /** A command for a click, which is given the row. */
  command?: string;
  /** Words that the manifest's menus match. */
  menus?: string[];
  children?: Row[];
  expanded?: boolean;
}

/** A codicon and a theme colour. No two states differ by colour alone. */
export const ICONS = {
  running: ['loading~spin'],
  pr_opened: ['git-pull-request', 'testing.iconPassed'],
  branch: ['git-branch', 'testing.iconPassed'],
  clear: ['pass', 'testing.iconPassed'],
  escalated: ['question', 'list.warningForeground'],
  waiting: ['watch', 'list.warningForeground'],
  interrupted: ['debug-disconnect', 'list.warningForeground'],
  blocked: ['error', 'testing.iconFailed'],
  cancelled: ['circle-slash', 'testing.iconSkipped'],
  declined: ['thumbsdown', 'testing.iconSkipped'],
  unreadable: ['warning', 'list.warningForeground'],
  passed: ['check', 'testing.iconPassed'],
  failed: ['close', 'testing.iconFailed'],
  skipped: ['dash', 'testing.iconSkipped'],
  pending: ['circle-large-outline', 'testing.iconUnset'],
  returned: ['reply', 'list.warningForeground'],
  note: ['info'],
  option: ['arrow-small-right'],
  text: ['note'],
  spec: ['checklist'],
  diff: ['diff'],
  output: ['output'],
  external: ['link-external'],
  link: ['go-to-file'],
  comment: ['comment'],
  more: ['ellipsis'],
  answer: ['edit'],
  approve: ['thumbsup'],
  decline: ['thumbsdown'],
  waive: ['unlock'],
  resume: ['debug-continue'],
  folder: ['folder-opened'],
  config: ['gear'],
  request: ['circle-large-outline'],
  shortlisted: ['star-empty'],
  queued: ['history'],
  group: [],
} as const satisfies Record<Status, unknown> & Record<string, readonly [icon?: string, colour?: string]>;

export type IconName = keyof typeof ICONS;

/** What a screen reader says. An icon with a colour tells a state, which is said too, unless the description does. */
export function screenReaderLabel({ label, description, look }: Row): string {
  const isState = ICONS[look].length > 1 || look === 'running';
  const state = look === 'pr_opened' || look === 'branch' ? describeFinished(look === 'pr_opened').toLowerCase() : look;
  const isSaid = description?.split(' · ').some((part) => part.startsWith(state));
  return [label, isState && !isSaid && state, description].filter(Boolean).join(', ');
}

/** The row that a path of keys leads to. */
export function rowAt(row: Row | undefined, keys: readonly string[]): Row | undefined {
  return keys.reduce((parent, key) => parent?.children?.find((child) => child.key === key), row);
}
