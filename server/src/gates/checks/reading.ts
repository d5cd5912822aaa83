import { posix } from 'node:path';
import type { Check, Suite } from '../../engine/check-suite';

const READS_DATA =
  /\b(grep|rg|cat|jq|sed|awk|open|require|import|file_get_contents|read\w*|exists\w*|file_exists)\b|(\[|\btest) -[efs] /;
/** Unlike data, code that is required or imported is run, not read. */
const READS_TEXT =
  /\b(?:[ef]?grep|rg|cat|sed|awk)\b(?:'[^']*'|"[^"]*"|[^|;])*|\b(?:f?open|file|file_get_contents|read\w*|Path) ?\(.*/g;

/** The lines of the check and of the helpers. */
export function linesOf(check: Check, { files, checks }: Suite): string[] {
  const helpers = files.filter(({ path }) => !checks.some((other) => other.path === path));
  return [check, ...helpers].flatMap(({ text }) => text.split('\n'));
}

const names = (lines: string[], paths: Iterable<string>): boolean =>
  [...paths].some((path) => lines.some((line) => line.includes(posix.basename(path))));

/** Whether the check, or a helper, opens one of these data files itself. */
export function readsData(check: Check, suite: Suite, paths: Iterable<string>): boolean {
  const lines = linesOf(check, suite);
  return names(
    lines.filter((line) => READS_DATA.test(line) && !/\b(curl|wget|fetch|https?)\b/.test(line)),
    paths,
  );
}

/** Whether it may look at the text of one of these source files, by name or through a variable. */
export function mayReadSource(check: Check, suite: Suite, paths: Iterable<string>): boolean {
  const lines = linesOf(check, suite);
  const reads = lines.flatMap((line) => line.match(READS_TEXT) ?? []);
  const kept = reads.length > 0 ? lines.filter((line) => /^[\w$ ]+=(?!.*\$\()/.test(line.trim())) : [];
  return reads.some((read) => /^(rg|\w+ -\w*r)/i.test(read)) || names([...reads, ...kept], paths);
}
