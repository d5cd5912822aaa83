import { formatOf, newerFormat, type Format } from '../record/formats';
import { UserError } from '../system/errors';
import { parseFrontMatter, type FrontMatter } from './front-matter';
import type { Flaw } from './span';
import { entryOf } from './yaml';

/** The front matter key for a file's format. A customer's request may well have a `version` or a `format` of its own. */
export const FORMAT_KEY = 'lineclear';

/** The flaw for a file in a newer format. Report it alone: that format's unknown keys are not mistakes. */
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
