import type { Span } from '../../model/span';
import { ARROWS, countAfter, countAtStart, countBefore, leadsToCondition, type Count } from './count';

/** A search command on a page, with its count if it has one. */
export interface Mention {
  command: string;
  span: Span;
  count?: Count;
}

const SEARCHER = String.raw`(?:\S{0,20}/bin/)?(?:[efzg]?grep|rg|ripgrep|ugrep|ag|ack|fd|find|findstr|Select-String|awk|sed -\w*n\w*|git(?: -\S+(?: [^-\s]\S*)?){0,3} (?:grep|ls-files|log .{0,80}-[SG]))`;
const STARTS = new RegExp(String.raw`^(?:\w+=\S* |sudo |command |xargs ){0,3}${SEARCHER}\s+[^\s=(]`);
const LATER = new RegExp(
  String.raw`^[a-z.][\w./-]* .*(?:\||&&|;) ?(?:xargs (?:-\S+ )?)?(?:${SEARCHER} [^\s=(]|wc -l)`,
  's',
);

export function isSearch(command: string): boolean {
  const head = command.slice(0, 1000);
  return STARTS.test(head) || LATER.test(head);
}

/** Each code span, backticks included. */
export function codeSpans(text: string): Span[] {
  const runs = [...text.matchAll(/`+/g)];
  const closers = new Map<number, number>();
  const nextOfLength = new Map<number, number>();
  for (let index = runs.length - 1; index >= 0; index--) {
    const length = runs[index]?.[0].length ?? 0;
    closers.set(index, nextOfLength.get(length) ?? -1);
    nextOfLength.set(length, index);
  }
  const spans: Span[] = [];
  for (let index = 0; index < runs.length; index++) {
    const closer = closers.get(index) ?? -1;
    const [open, close] = [runs[index], runs[closer]];
    if (!open || !close || text[open.index - 1] === '\\') continue;
    spans.push({ start: open.index, end: close.index + close[0].length });
    index = closer;
  }
  return spans;
}

const QUOTED_OR_TAIL = new RegExp(
  String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?<tail>(?<=\s)(?:#|// |${ARROWS.source}|[—–]|\((?=\w+ \w+\))|(?:gives|returns) (?=\d|no))|→)`,
  'gsu',
);

/** Reads a line such as `$ grep -c foo a.php  # 0`. */
export function readCommand(line: string, offset: number): Mention {
  const start = /^\s*(?:[$%>❯] +)?/.exec(line)?.[0].length ?? 0;
  const tail = [...line.matchAll(QUOTED_OR_TAIL)].find(({ groups, index }) => groups?.tail && index > start)?.index;
  const command = line.slice(start, tail).trimEnd();
  const span = { start: offset + start, end: offset + start + command.length };
  if (tail === undefined) return { command, span };
  return {
    command,
    span,
    count: countAfter(line.slice(tail).replace(/^\/\//, '# '), offset + tail, LISTS_FILES.test(command)),
  };
}

/** Whatever the program, "→ 0 hits" offers it as a search. */
function offeredAsSearch(command: string, after: string): boolean {
  const count = /^[a-z][\w.-]* +[^\s=]/.test(command) && ARROWS.test(after.slice(0, 5)) && countAtStart(after, 0);
  return !!count && /^ (?:hits?|match(?:es)?)\b/.test(after.slice(count.span.end, count.span.end + 10));
}

/** With no backticks, a command starts with an option and ends at an arrow. */
const UNTICKED = new RegExp(
  String.raw`<code>[^<\x60]{1,500}</code>|(?<![\w/-])(?:(?:git )?grep|rg) -[a-zA-Z]{1,6} (?:(?:'[^'\x60]{0,200}'|"[^"\x60]{0,200}"|[^\s'"\x60]){1,200} ){1,12}?(?=(?:${ARROWS.source}) )`,
  'gu',
);
const LISTS_FILES = /^find |\s-[a-zA-Z]*[lL]|--files|--name-only/;

/** The places that may hold a command: code spans, and what is plainly a search between them. */
function commandSpans(text: string): Span[] {
  const spans = codeSpans(text);
  return [...spans, { start: text.length, end: text.length }].flatMap((span, at) => {
    const from = spans[at - 1]?.end ?? 0;
    const unticked = [...text.slice(from, span.start).matchAll(UNTICKED)].map(({ 0: command, index }) => ({
      start: from + index,
      end: from + index + command.length,
    }));
    return at < spans.length ? [...unticked, span] : unticked;
  });
}

export function mentionsInProse(text: string, offset: number): Mention[] {
  const found = commandSpans(text).flatMap(({ start, end }) => {
    const opening = /^(?:`+|<code>)?/.exec(text.slice(start, end))?.[0] ?? '';
    const closing = opening === '<code>' ? '</code>' : opening;
    const mention = readCommand(
      text.slice(start + opening.length, end - closing.length),
      offset + start + opening.length,
    );
    mention.command = mention.command.replace(/\\?\r?\n[ \t]*/g, ' ');
    const wanted = isSearch(mention.command) || offeredAsSearch(mention.command, text.slice(end, end + 80));
    return wanted && !leadsToCondition(text.slice(0, start)) ? [{ mention, start, end }] : [];
  });

  let taken = -1;
  found.forEach(({ mention, start, end }, index) => {
    const from = found[index - 1]?.end ?? 0;
    const before = countBefore(text.slice(from, start), offset + from);
    const leading = before && before.span.start !== taken ? before : undefined;
    const after = text.slice(end, found[index + 1]?.start);
    // In "0 hits for A, 3 hits for B", the count after A is B's.
    const belongsToNext = leading && found[index + 1] && countBefore(after, 0);
    mention.count ??= belongsToNext
      ? leading
      : (countAfter(after, offset + end, LISTS_FILES.test(mention.command)) ?? leading);
    taken = mention.count?.span.start ?? -1;
  });

  // "A and B both give 0 hits" speaks of each.
  for (let index = found.length - 2; index >= 0; index--) {
    const [one, next] = [found[index], found[index + 1]];
    if (!one || !next?.mention.count || next.mention.count.span.start < offset + next.end) continue;
    if (!/^,?\s{0,9}(?:and\s{1,9})?$/.test(text.slice(one.end, next.start))) continue;
    const { value, span } = next.mention.count;
    const each = value === 0 || /\b(?:both|each|all)\b/.test(text.slice(next.end, span.end - offset + 12));
    if (each) one.mention.count ??= next.mention.count;
  }
  return found.map(({ mention }) => mention);
}
