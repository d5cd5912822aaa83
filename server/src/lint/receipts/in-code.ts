import { countAlone } from './count';
import { isSearch, readCommand, type Mention } from './in-prose';

/** A line, with those that continue it after a backslash or a pipe. */
const LINE = /(?:[\\|]\r?\n|[^\r\n])+/g;

/** The commands of a code block. A count is on the command's line, or is the first or last line of its output. */
export function mentionsInCode(raw: string, offset: number): Mention[] {
  const commands: { mention: Mention; output: RegExpExecArray[] }[] = [];
  let output: RegExpExecArray[] = [];
  for (const line of raw.matchAll(LINE)) {
    const text = line[0].trim();
    if (text === '' || /^(?:```|~~~)/.test(text)) continue;
    const mention = readCommand(line[0], offset + line.index);
    if (isSearch(mention.command)) commands.push({ mention, output: (output = []) });
    else if (text.startsWith('$ ')) output = [];
    else output.push(line);
  }

  // Where the first command has its count in a comment above it, so has each.
  const above = (mention: Mention): Mention['count'] => {
    const end = raw.lastIndexOf('\n', mention.span.start - offset);
    const start = raw.lastIndexOf('\n', end - 1) + 1;
    const line = raw.slice(start, Math.max(end, 0));
    return /^\s*#.*[a-z]/i.test(line) ? countAlone(line, offset + start) : undefined;
  };
  const countsLead = commands[0] && above(commands[0].mention);

  return commands.map(({ mention, output }) => {
    const read = (line?: RegExpExecArray): Mention['count'] =>
      line && !/^\s*\d+[:-]/.test(line[0]) ? countAlone(line[0].replace('//', '# '), offset + line.index) : undefined;
    const last = /hit|match|result/i.test(output.at(-1)?.[0] ?? '') ? read(output.at(-1)) : undefined;
    mention.count ??= countsLead ? above(mention) : (read(output[0]) ?? last);
    return mention;
  });
}
