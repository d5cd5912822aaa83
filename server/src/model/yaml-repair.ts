import type { Flaw } from './span';

/** A value that YAML takes only in quotes. Claude Code and OpenCode read it as text, and so do we. */
interface Unquoted extends Flaw {
  kind: 'colon' | 'unquoted';
  key: string;
  value: string;
  replacement: string;
}

interface Line {
  index: number;
  text: string;
  indent: number;
}

const KNOWN_KEY = /^(name|description|model|color|tools|allowed-tools|metadata|blast_radius|files):/i;

/** `tools: Read, Grep` has no mark that could break it. */
const ONLY_WORDS = /^ *\w[\w-]{0,100}: +\w[\w ,.-]*$/;

/** The values that break their own `key: value` entry. */
export function unquotedValues(source: string, isBroken: (entry: string) => boolean): Unquoted[] {
  const lines = [...source.matchAll(/^.*\S/gm)].map(({ index, 0: text }) => ({
    index,
    text,
    indent: text.search(/\S/),
  }));
  const found: Unquoted[] = [];
  let end = 0;
  for (const [number, line] of lines.entries()) {
    const head = line.index < end ? null : /^ *([\w-]+):[ \t]+(?=[^\s#&])/.exec(line.text);
    if (!head) continue;
    const last = (/^description:/i.test(line.text) ? lastOfDescription : lastOfValue)(lines, number) ?? line;
    end = last.index + last.text.length;
    const entry = source.slice(line.index, end);
    if (ONLY_WORDS.test(entry) || !isBroken(entry)) continue;
    const span = { start: line.index + head[0].length, end };
    const value = source
      .slice(span.start, end)
      .split('\n')
      .map((part) => part.trim())
      .join('\n');
    const kind = /^[^[{"']/.test(value) && /:(\s|$)/.test(value) ? 'colon' : 'unquoted';
    const [cause, advice] =
      kind === 'colon'
        ? ['has a colon in it', 'Put it']
        : ['is not valid as it stands', 'Close its brackets and quotes, or put all of it'];
    const message = `The value of \`${head[1]}\` ${cause}, so a strict YAML reader rejects this file. ${advice} in quotes.`;
    found.push({ kind, span, key: head[1] ?? '', value, message, replacement: JSON.stringify(value) });
  }
  return found;
}

/** The last line that is indented under a key, or that closes its bracket. */
function lastOfValue(lines: Line[], number: number): Line | undefined {
  const { text = '', indent = 0 } = lines[number] ?? {};
  // A key under a finished value is wrongly indented, and must not vanish into that value.
  if (/^\s*[a-z_-]+:(\s|$)/.test(lines[number + 1]?.text ?? '') && !/^[^:]*:\s+[|>{[]/.test(text)) return undefined;
  let last: Line | undefined;
  for (
    let line = lines[++number];
    line && (line.indent > indent || /^\s*[\]}]/.test(line.text));
    line = lines[++number]
  )
    last = line;
  return last;
}

/** Many a description runs on with examples that are not indented, up to the agent's next key. */
function lastOfDescription(lines: Line[], number: number): Line | undefined {
  let last: Line | undefined;
  let underKey = false;
  for (let line = lines[++number]; line && !KNOWN_KEY.test(line.text.trim()); line = lines[++number]) {
    if (line.indent === 0 && !/^[#-]/.test(line.text)) underKey = /^[a-z][\w-]*:(\s|$)/.test(line.text);
    if (!underKey && !line.text.startsWith('#')) last = line;
  }
  return last;
}

/** Puts plain text of the same length in each value's place, so that every offset holds. */
export function maskValues(source: string, values: readonly Flaw[]): string {
  let masked = '';
  for (const { span } of values) masked += source.slice(masked.length, span.start) + 'x'.repeat(span.end - span.start);
  return masked + source.slice(masked.length);
}
