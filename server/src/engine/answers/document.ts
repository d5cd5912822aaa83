type StartsAt = (lines: string[], index: number) => boolean;

/**
 * The Markdown document in an answer: from its first line on, without the preamble above it,
 * or the fence around it and whatever follows that.
 */
export function documentIn(text: string, startsAt: StartsAt): string {
  return splitAnswer(text, startsAt).document;
}

/** That document, and what the agent said around it. */
export function splitAnswer(text: string, startsAt: StartsAt): { document: string; aside: string } {
  const lines = text.split('\n');
  const found = lines.findIndex((_, index) => startsAt(lines, index));
  const start = found >= 0 ? found : /^(```|~~~)/.test(text) ? 1 : 0;
  const above = lines.slice(0, start).filter((line) => line.trim() !== '');
  const isOpen = above.filter((line) => /^\s*(```|~~~)/.test(line)).length % 2 === 1;
  const fence = isOpen ? /^\s*(`{3,}|~{3,})/.exec(above.at(-1) ?? '')?.[1] : undefined;
  const body = lines.slice(start);
  const aside = isOpen && fence ? above.slice(0, -1) : above;
  if (fence !== undefined) {
    const closes = body.flatMap((line, index) => (line.trim() === fence ? index : []));
    const first = closes[0] ?? 0;
    // Some agents fence only the front matter. Otherwise the last fence closes it, whatever is fenced inside.
    if (body[0]?.trim() === '---' && body[first - 1]?.trim() === '---' && first > 1) body.splice(first, 1);
    else aside.push(...body.splice(closes.at(-1) ?? body.length).slice(1));
  }
  return { document: `${body.join('\n').trim()}\n`, aside: aside.join('\n').trim() };
}

export function opensFrontMatter(lines: string[], index: number): boolean {
  if (lines[index]?.trim() !== '---') return false;
  const next = lines.slice(index + 1, index + 6).find((line) => !/^\s*(#|$)/.test(line));
  return /^["']?[\w-]+["']?:(\s|$)/.test(next ?? '');
}

export const opensPage = (lines: string[], index: number): boolean =>
  index < 8 &&
  (/^#{1,2} /.test(lines[index] ?? '') || /^={3,}\s*$/.test(lines[index + 1] ?? '') || opensFrontMatter(lines, index));
