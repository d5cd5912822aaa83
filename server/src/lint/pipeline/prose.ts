import type { Span } from '../../model/span';

/** A sentence of an agent's instructions, or a line of its code, with no emphasis marks and single spaces. */
export interface Statement {
  text: string;
  span: Span;
  isCode: boolean;
  /** The heading above it, or the line ending in a colon that opens its list. */
  under: string;
}

const MARKER = /^[\s>]*(?:(?:[-*+•]|\d+[.)])\s+(?:\[[ x]\]\s+)?|#{1,6}\s+|\|)/i;

/** Read line by line, since instructions often stand inside tags, where a Markdown parser sees only HTML. */
export function statementsOf(body: string, offset = 0): Statement[] {
  const shown = body.replace(/<!--[^]*?(?:-->|(?![^]))|~~[^~\n]+~~(?!~)|^[ \t]*<\/?[\w-]+>/gm, (hidden) =>
    hidden.replace(/./g, ' '),
  );
  const statements: Statement[] = [];
  let [heading, opener, fence] = ['', '', ''];
  let paragraph: Span | undefined;

  function close(): void {
    if (!paragraph) return;
    const { start, end } = paragraph;
    paragraph = undefined;
    const words = shown.slice(start, end);
    for (const { index, 0: sentence } of words.matchAll(/\S[^]*?(?:[.!?][*_"”)]{0,3}(?=\s)|$)/g)) {
      const span = { start: offset + start + index, end: offset + start + index + sentence.length };
      statements.push({ text: plainText(sentence), span, isCode: false, under: opener || heading });
    }
    if (/:[*_]{0,2}$/.test(words)) opener = statements.at(-1)?.text.slice(-200) ?? '';
  }

  for (const { index, 0: whole } of shown.matchAll(/^.*$/gm)) {
    if (whole === '' && shown[index - 1] === '\r') continue;
    const line = whole.trimEnd();
    const ticks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    const marker = MARKER.exec(line)?.[0] ?? '';
    if (ticks || marker || line === '') close();
    if (ticks && (!fence || ticks.startsWith(fence))) fence = fence ? '' : ticks;
    else if (line === '') continue;
    else if (fence) {
      const span = { start: offset + index, end: offset + index + line.length };
      statements.push({ text: line.trim(), span, isCode: true, under: opener || heading });
    } else if (marker.includes('#')) {
      [heading, opener] = [plainText(line.slice(marker.length, 300)), ''];
      statements.push({
        text: heading,
        span: { start: offset + index, end: offset + index + line.length },
        isCode: false,
        under: '',
      });
    } else {
      if (!marker && !paragraph) opener = '';
      paragraph = { start: paragraph?.start ?? index + marker.length, end: index + line.length };
    }
  }
  close();
  return statements;
}

function plainText(text: string): string {
  return text
    .replace(/\*|(?<!\w)_+|_(?![^\W_])/g, '')
    .replace(/’/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/^[^\p{L}\p{N}`"“]+/u, '')
    .trim();
}

/** Whether a heading or an opening line makes its list one of things not to do. */
export function forbidsList(under: string): boolean {
  return /\b(never|do not|don'?ts?|must not|may not|cannot|forbidden|prohibited|not allowed|avoid)(?: (?:do|ever|this|these|them|any|of|the|following|actions?|to))*:?$/i.test(
    under.slice(-80),
  );
}
