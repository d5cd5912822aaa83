/** A fence longer than any run of backticks in the text, so that nothing in the text can close it. */
export function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}text\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** A name or a command as inline code, kept on one line. */
export function code(text: string): string {
  const ticks = '`'.repeat(longestRun(text) + 1);
  const pad = ticks.length > 1 ? ' ' : '';
  return `${ticks}${pad}${text.trim().replace(/[\r\n\u2028\u2029]+/g, ' ')}${pad}${ticks}`;
}

export function codeList(texts: readonly string[]): string {
  return texts.map(code).join(', ');
}

export function bullets(lines: readonly (string | false | undefined)[]): string {
  return lines.flatMap((line) => (line ? [`- ${line}`] : [])).join('\n');
}

/** Fenced text under a heading; nothing when there is no text. */
export function fencedSection(title: string, text: string | undefined, lead = ''): string {
  return text ? section(`### ${title}`, lead, fenced(text)) : '';
}

export function section(heading: string, ...parts: string[]): string {
  return parts.some(Boolean) ? joinParagraphs([heading, ...parts]) : '';
}

export function joinParagraphs(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
