import { MAX_FILE_LENGTH, TOO_LONG } from '../../model/limits';
import { newerFlaw } from '../../model/newer';
import type { ToleratedFlaw } from '../../model/yaml';
import type { Page, Problem, Severity } from '../rule';

/** The parts of a linted file that the rule `format` reads. None of them needs a Markdown parse. */
export type PageHead = Pick<Page, 'path' | 'text' | 'kind' | 'front'>;

/** Why no rule can read this file, if none can: it is too long, is not text, or is in a later release's format. */
export function unreadable(head: PageHead): Problem | undefined {
  const { text, kind } = head;
  const span = { start: 0, end: 0 };
  if (text.length > MAX_FILE_LENGTH)
    return { span, severity: kind === 'plain-agent' ? 'warning' : 'error', message: TOO_LONG };
  if (text.slice(0, 8).includes('\0'))
    return { span, severity: 'error', message: 'This file is not UTF-8 text. Save it as UTF-8.' };
  const newer = kind === 'config' || kind === 'check' ? undefined : newerFlaw(head.front);
  return newer && { ...newer, severity: 'error' };
}

export function toleratedFlawProblem({ span, message, replacement }: ToleratedFlaw, severity: Severity): Problem {
  const fixes =
    replacement === undefined ? [] : [{ title: 'Put the value in quotes', edits: () => [{ span, text: replacement }] }];
  return { span, severity, message, fixes };
}
