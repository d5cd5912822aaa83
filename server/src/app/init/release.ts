import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSource, readBytes } from '../../system/read-text';

/** Each PHP file of the project's own, since `php -l` takes one at a time. */
export const PHP_LINT =
  "git ls-files -zco --exclude-standard '*.php' ':!vendor' ':!*/vendor/*' | xargs -0 -n1 -P4 php -l -d display_errors=stderr -d log_errors=0 >/dev/null";

const PRIVATE = ['.lineclear', '.claude'];

/**
 * The lines that keep checks and agent files out of a plugin's zip, by the file that lacks them.
 * No `.distignore` is made: some release tools, once they see one, ship all that it does not name.
 */
export function releaseLines(project: string): Map<string, string> {
  const rules = {
    '.gitattributes': ' export-ignore',
    ...(existsSync(join(project, '.distignore')) && { '.distignore': '' }),
  };
  const lacking = new Map<string, string>();
  for (const [file, attribute] of Object.entries(rules)) {
    const text = decodeSource(readBytes(join(project, file), file) ?? Buffer.alloc(0));
    const lines = text.split('\n').map((line) => line.trim().split(/\s+/));
    const has = (name: string): boolean =>
      lines.some(
        ([path = '', ...rest]) =>
          path.replace(/^\/|\/$/g, '') === name && (!attribute || rest.includes('export-ignore')),
      );
    const eol = text.includes('\r\n') ? '\r\n' : '\n';
    const added = PRIVATE.flatMap((name) => (has(name) ? [] : `/${name}${attribute}${eol}`)).join('');
    if (added !== '') lacking.set(file, (/(^|\n)$/.test(text) ? '' : eol) + added);
  }
  return lacking;
}
