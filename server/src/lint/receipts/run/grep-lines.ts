import type { Grep } from '../command/stage';
import type { Matcher } from '../pattern/matcher';
import type { Output } from './output';

export interface Input {
  label: string;
  lines: readonly string[];
  /** Set when `lines` are only those that could match: the index of each in its file. */
  indexes?: readonly number[];
  showsName: boolean;
  /** Its matching lines are not printed: `notice` prints one line in their place. */
  binary?: 'silent' | 'notice';
}

const BAD_BYTE = /\p{Surrogate}/u;

/** Prints what the tool would for one file, or for a pipe. */
export function grepLines(grep: Grep, matcher: Matcher, input: Input, output: Output): void {
  const { label, lines } = input;
  const enough = grep.prints === 'files' || grep.prints === 'other-files' ? 1 : (grep.most ?? Infinity);
  const hits: number[] = [];
  const text = (at: number): string => (grep.crlf ? lines[at]?.replace(/^\ufeff|\r$/g, '') : lines[at]) ?? '';
  for (let at = 0; at < lines.length && hits.length < enough; at++)
    if (matcher.test(text(at)) !== !!grep.invert) hits.push(at);

  const name = (sign: string): string => ((grep.named ?? input.showsName) ? label + sign : '');
  if (grep.prints === 'files' || grep.prints === 'other-files') {
    if (hits.length > 0 === (grep.prints === 'files')) output.print(label);
  } else if (grep.prints !== 'lines') {
    const byMatch = grep.prints === 'match-counts' || (grep.tool === 'rg' && grep.onlyMatching);
    const count = byMatch ? hits.reduce((sum, at) => sum + matcher.parts(text(at)).length, 0) : hits.length;
    output.sum = (output.sum ?? 0) + count;
    if (count > 0 || grep.tool === 'grep') output.print(`${name(':')}${count}`);
  } else if (input.binary) {
    if (hits.length === 0) return;
    if (input.binary === 'notice') output.print(`Binary file ${label} matches`);
    else output.withheld ??= label;
  } else {
    const hidesBadBytes = grep.tool === 'grep' && (grep.binary === undefined || grep.binary === 'skip');
    const print = (at: number, sign: string, shown: string): void => {
      if (hidesBadBytes && BAD_BYTE.test(shown)) output.withheld ??= label;
      else output.print(name(sign) + (grep.numbered ? `${(input.indexes?.[at] ?? at) + 1}${sign}` : '') + shown);
    };
    printHits(grep, hits, lines.length, output, (at, isHit) => {
      if (!grep.onlyMatching) print(at, isHit ? ':' : '-', text(at));
      else if (isHit) for (const part of matcher.parts(text(at))) print(at, ':', part);
      else if (grep.tool === 'rg') print(at, '-', text(at));
    });
  }
}

/** Shows each hit with the lines around it, and `--` between groups. */
function printHits(
  grep: Grep,
  hits: number[],
  length: number,
  output: Output,
  show: (at: number, isHit: boolean) => void,
): void {
  const [before = 0, after = 0] = [grep.before ?? grep.around, grep.after ?? grep.around];
  const separates = before + after > 0 || (grep.tool === 'grep' && (grep.before ?? grep.after ?? grep.around) === 0);
  let next = -1;
  hits.forEach((hit, index) => {
    const from = Math.max(hit - before, next, 0);
    if (separates && from !== next && output.printed > 0) output.print('--');
    next = Math.min(hit + after + 1, hits[index + 1] ?? length);
    for (let at = from; at < next; at++) show(at, at === hit);
  });
}
