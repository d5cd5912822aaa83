import type { Status } from '../../../server/src/record/names';

/** What a click on a row opens, read-only: some text, then a file of the record. */
export interface RowDocument {
  /** Its ending decides how it is coloured. */
  name: string;
  text?: string;
  /** Relative to the record. */
  file?: string;
  view?: 'preview' | 'live';
}

/** One line of the sidebar. Every string in it is shown as plain text. */
export interface Row {
  /** Unique among its siblings, and the same from one event to the next. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  look: Look;
  opens?: RowDocument;
  children?: Row[];
  expanded?: boolean;
}

/** A codicon and a theme colour. No two states differ by colour alone. */
export const LOOKS = {
  running: ['loading~spin'],
  pr_opened: ['git-pull-request', 'testing.iconPassed'],
  clear: ['pass', 'testing.iconPassed'],
  escalated: ['question', 'list.warningForeground'],
  waiting: ['watch', 'list.warningForeground'],
  interrupted: ['debug-disconnect', 'list.warningForeground'],
  blocked: ['error', 'testing.iconFailed'],
  cancelled: ['circle-slash', 'testing.iconSkipped'],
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
} as const satisfies Record<Status, unknown> & Record<string, readonly [icon: string, colour?: string]>;

export type Look = keyof typeof LOOKS;
