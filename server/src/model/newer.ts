import { formatOf, newerFormat, type Format } from '../record/formats';
import { UserError } from '../system/errors';
import { parseFrontMatter, type FrontMatter } from './front-matter';
import type { Flaw } from './span';
import { entryOf } from './yaml';

/** In front matter. A customer's request may well have a `version` or a `format` of its own. */
export const FORMAT_KEY = 'lineclear';

/** It is a page's only flaw, since a newer format's keys are no mistakes. */
export function newerFlaw(front: FrontMatter, what = 'This file'): Flaw | undefined {
  const message = newerFormat('markdown', entryOf(front.data, FORMAT_KEY), what);
  return message === undefined ? undefined : { span: front.spanOf([FORMAT_KEY]), message };
}

export function refuseNewerMarkdown(files: readonly { path: string; text: string }[]): void {
  for (const { path, text } of files) {
    const flaw = newerFlaw(parseFrontMatter(text), path);
    if (flaw) throw new UserError(flaw.message);
  }
}

export function refuseNewerJson(format: Format, stored: unknown, what: string): void {
  const refusal = newerFormat(format, formatOf(stored), what);
  if (refusal !== undefined) throw new UserError(refusal);
}
