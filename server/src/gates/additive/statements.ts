import type { Language } from './languages';
import { groupOf, isGroup, splitAt, unitOf, type Part, type Unit } from './syntax';

const GOES_ON = /^(else|elseif|elif|catch|except|finally)$/;
const NEEDS_MORE = /^(else|do|new|await|typeof|void|extends|implements|in|of|instanceof|as|export|const|let|var)$/;
const CONTROL = /^(if|for|foreach|while|with|switch)$/;

/** The statements of one block. A statement takes in all that it governs, so that capturing old code changes it. */
export function statementsOf(parts: readonly Part[], language: Language): Unit[] {
  if (language === 'python') return indented(runsOf(parts, language));
  const runs = runsOf(parts, language);
  if (language === 'ini') return headed(runs, (run) => run[0]?.text === '[');
  return headed(language === 'js' ? runs.map(withUnion) : runs, isLabel);
}

/** `type Kind = 'a' | 'b'` holds a list. */
function withUnion(run: Part[]): Part[] {
  const isAlias = run.slice(0, 2).some(({ text }, index) => text === 'type' && run[index + 1]?.kind === 'word');
  const at = run.findIndex(({ text }) => text === '=') + 1;
  if (!isAlias || at === 0) return run;
  const members = splitAt(run.slice(at), '|').filter(({ parts }) => parts.length > 0);
  return [...run.slice(0, at), groupOf('list', members)];
}

function isLabel(run: readonly Part[]): boolean {
  return /^(case|default)$/.test(run[0]?.text ?? '') && run.at(-1)?.text === ':';
}

function runsOf(parts: readonly Part[], language: Language): Part[][] {
  const runs: Part[][] = [];
  let run: Part[] | undefined;
  for (const part of parts) {
    if (part.kind === 'mark' && /^(;|\?>|<\?(php)?)$/i.test(part.text)) {
      run = undefined;
      continue;
    }
    if (language !== 'python' && part.kind === 'word' && GOES_ON.test(part.text) && language !== 'script')
      run ??= runs.at(-1);
    else if (run && endsBefore(run, part, language)) run = undefined;
    if (!run) runs.push((run = []));
    run.push(part);
  }
  return runs;
}

function endsBefore(run: readonly Part[], next: Part, language: Language): boolean {
  const last = run.at(-1);
  if (!last || last.kind === 'text' || next.kind === 'text' || isLabel(run)) return true;
  const newLine = next.line > last.lastLine;
  if (language === 'python' || language === 'ini') return newLine;
  if (language === 'script')
    return newLine && !/^(&&|\|\|?|,|\.)$/.test(last.text) && !(next.kind === 'mark' && next.text === '.');
  const startsOne = next.kind === 'word' || next.kind === 'string' || /^[@#]$/.test(next.text);
  if (last.kind === 'block')
    return startsOne && !(run[0]?.text === 'do' && next.text === 'while') && !/^(from|as)$/.test(next.text);
  if (language === 'php') return last.text === ':' && newLine && CONTROL.test(run[0]?.text ?? '');
  if (language === 'c') return newLine && (last.text === '{' || (run[0]?.text === '#' && run[1]?.text !== '['));
  // No semicolon: the line ends the statement unless either side of the break asks for more.
  if (!newLine || !startsOne || next.text.startsWith('`')) return false;
  if (last.kind === 'mark') return /^(\+\+|--|>)$/.test(last.text);
  if (last.text === '(' && CONTROL.test(run.at(-2)?.text ?? '') && run.at(-3)?.text !== '.') return false;
  const decorator = run.slice(-3).some(({ text, line }) => text === '@' && line === (run.at(-2) ?? last).line);
  return !decorator && !(last.kind === 'word' && NEEDS_MORE.test(last.text));
}

/** Puts what follows a `case` label or a `[section]` under it. */
function headed(runs: readonly Part[][], isHead: (run: Part[]) => boolean): Unit[] {
  const sections: { head?: Part[]; body: Unit[] }[] = [{ body: [] }];
  for (const run of runs) {
    if (isHead(run)) sections.push({ head: run, body: [] });
    else sections.at(-1)?.body.push(unitOf(run));
  }
  return sections.flatMap(({ head, body }) =>
    head ? [unitOf([...head, groupOf('block', body, head[0]?.line)])] : body,
  );
}

function indented(runs: readonly Part[][]): Unit[] {
  // A statement that starts with a bracket, or after a semicolon, stays in the block of the one before it.
  const columns: number[] = [];
  runs.forEach(([first], index) => {
    const sameLine = first?.line === runs[index - 1]?.at(-1)?.lastLine;
    columns.push(!first || isGroup(first) || sameLine ? (columns.at(-1) ?? 0) : first.column);
  });
  let at = 0;
  function block(column: number): Unit[] {
    const statements: Part[][] = [];
    let decorated = false;
    while (at < runs.length && (columns[at] ?? 0) >= column) {
      const own = columns[at] ?? 0;
      const run = withImportList(runs[at++] ?? []);
      if ((columns[at] ?? 0) > own) run.push(groupOf('block', block(own + 1)));
      const previous = statements.at(-1);
      if (previous && (decorated || GOES_ON.test(run[0]?.text ?? ''))) previous.push(...run);
      else statements.push(run);
      decorated = run[0]?.text === '@';
    }
    return statements.map(unitOf);
  }
  return block(0);
}

/** `from a import b, c` holds a list, with or without brackets. */
function withImportList(run: readonly Part[]): Part[] {
  const at = run.findIndex(({ text }) => text === 'import') + 1;
  if (at === 0) return withTuple(run);
  const first = run[at];
  const names = isGroup(first) ? { ...first, text: '' } : groupOf('list', splitAt(run.slice(at), ','));
  return [...run.slice(0, at), names];
}

/** So does `ALL = a, b`. */
function withTuple(run: readonly Part[]): Part[] {
  const at = run.findIndex(({ text }) => text === '=') + 1;
  const entries = splitAt(run.slice(at), ',');
  return at > 0 && entries.length > 1 ? [...run.slice(0, at), groupOf('list', entries)] : [...run];
}
