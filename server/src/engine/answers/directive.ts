import type { Answer } from '../../record/events';

export type Keyword = 'escalate' | 'rescope' | 'dispute' | 'blocked';

const OPTION = /^ {0,3}(?:#{1,6} )?(?:[-*+•–]|\**\(?(?:\d{1,2}|[a-z])[.)]\**|\**option \w{1,2}\b[.:)*]*) +(.*)$/i;
const NOTHING = /^(none|no|not|nothing|n\/a)( (needed|required|necessary|applicable))?\W*$/i;
/** "`BLOCKED: spam` is what it logs" tells of the work. */
const QUOTED = /^[^`]*`\w+: [^`]+` +\w/;

/**
 * Reads `ESCALATE: why` and its like, in bold, as a heading, in a fence or after a preamble.
 * In capitals it counts at the start of any sentence; in another case only in the first two lines,
 * since "Blocked: 3 requests" further down is an ordinary line of a report.
 * In capitals at the start of a line it may also have a dash for its colon, or stand alone above its reason.
 */
export function readDirective(text: string, keywords: readonly Keyword[]): Answer | undefined {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !/^\s*(```|~~~)/.test(line));
  const pattern = new RegExp(
    `(?:^[ \\t>#*_\`]{0,12}|[.!:] [*_]{0,2})(${keywords.join('|')})[*_]{0,2} ?:[*_]{0,2}(.*)$`,
    'i',
  );
  const loose = new RegExp(
    `^[ \\t>#*_\`-]{0,12}(${keywords.join('|').toUpperCase()})[*_\`]{0,2}(?: ?:[*_\`]{0,2}| ?[—–]| --? |\\s*$)(.*)$`,
  );
  for (const [index, line] of lines.entries()) {
    // Further down, a bare BLOCKED is more likely something that the product prints.
    const mayBeLoose = index < 2 || !line.includes('BLOCKED');
    const [, word = '', rest = ''] = (mayBeLoose ? loose.exec(line) : null) ?? pattern.exec(line) ?? [];
    const said = rest.trim() || (lines[index + 1] ?? '').trim();
    if (QUOTED.exec(line)?.[0].includes(`\`${word}:`)) continue;
    if (word === '' || (word !== word.toUpperCase() && index > 1) || NOTHING.test(said)) continue;
    const kind = word.toLowerCase() as Keyword;
    const below = lines.slice(index + 1);
    if (kind === 'escalate') return readEscalation(rest.trim(), below);
    return { kind, reason: [rest, ...below].join('\n').trim() || 'No reason was given.' };
  }
  return undefined;
}

function readEscalation(first: string, below: string[]): Answer {
  // Lists above an "Options" line are findings.
  const heading = below.findIndex((line) => /^[\s#*_]*options\b[^.]{0,40}$/i.test(line));
  const start = heading >= 0 ? heading + 1 : below.findIndex((line) => OPTION.test(line));
  const reason = [first, ...(start < 0 ? below : below.slice(0, heading >= 0 ? heading : start))];
  const options: string[] = [];
  for (const line of start < 0 ? [] : below.slice(start)) {
    const option = /^\s{2}/.test(line) && options.length > 0 ? undefined : OPTION.exec(line)?.[1];
    if (option !== undefined) options.push(withoutUnpairedBold(option.trim()));
    else if (options.length > 0 && /^\s/.test(line)) options.push(`${options.pop()} ${line.trim()}`);
    else reason.push(line);
  }
  return { kind: 'escalate', reason: reason.join('\n').trim() || 'No reason was given.', options };
}

/** In `**1. Wait**` the bold opened before the number. */
function withoutUnpairedBold(option: string): string {
  return option.split('**').length % 2 === 0 ? option.replace('**', '') : option;
}
