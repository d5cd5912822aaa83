import { runWithTimeLimit } from '../../../system/time-limit';
import type { Grep, Search } from '../command/stage';
import { matcherOf } from '../pattern/matcher';
import { blindFilter } from './blind-filter';
import { runFind } from './find';
import { grepFiles } from './grep-files';
import { grepLines } from './grep-lines';
import { LINES_SHOWN, Output } from './output';
import { runSed } from './sed';
import { STEP_LIMIT, type Setting } from './setting';

export interface Result extends Pick<Output, 'withheld' | 'doubt' | 'marked'> {
  count: number;
  /** The first few that it prints. */
  lines: string[];
}

const WIDTH_SHOWN = 300;

function runFilter(grep: Grep, input: Output, output: Output): void {
  const isBinary = grep.binary !== 'text' && input.lines.some((line) => line.includes('\0'));
  const binary = !isBinary ? undefined : grep.tool === 'rg' || grep.binary === 'notice' ? 'notice' : 'silent';
  grepLines(grep, matcherOf(grep), { label: '(standard input)', lines: input.lines, showsName: false, binary }, output);
  output.withheld = input.withheld ?? output.withheld;
  output.marked = input.marked;
}

export async function runSearch({ first, filters, countsLines }: Search, setting: Setting): Promise<Result> {
  let output = new Output(filters.length > 0);
  if (first.kind === 'grep') await grepFiles(first, setting, output);
  else if (first.kind === 'sed') await runSed(first, setting, output);
  else runWithTimeLimit(STEP_LIMIT, () => runFind(first, setting.roots, output));

  const { labels } = output;
  filters.forEach((grep, index) => {
    const input = output;
    output = new Output(index < filters.length - 1);
    runWithTimeLimit(STEP_LIMIT, () => {
      runFilter(grep, input, output);
      output.doubt = input.doubt ?? blindFilter(grep, filters[index - 1] ?? first, index === 0 ? labels : []);
    });
  });

  const { withheld, doubt, marked, printed, sum, unended } = output;
  // A copy, since a slice would keep its whole file in memory.
  const copy = (line: string): string => Buffer.from(line.slice(0, WIDTH_SHOWN).trimEnd()).toString();
  const lines = output.lines.slice(0, LINES_SHOWN).map(copy);
  return { count: countsLines ? printed - Number(unended) : (sum ?? printed), lines, withheld, doubt, marked };
}
