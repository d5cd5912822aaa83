import type { Language } from './languages';
import { elementsOf, yamlUnits } from './parse-data';
import { statementsOf } from './statements';
import { groupOf, MAX_DEPTH, splitAt, unitOf, Unreadable, type Group, type Part } from './syntax';
import type { Token } from './tokens';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const BEFORE_OBJECT = /^([=(,[:?\\]|\|\||&&|\.\.\.|return|default|import|export|const|let|var|type)$/;
const LIST_CALL = /^(array|array_merge|dict|of|asList|listOf|mapOf|setOf|compose|pipe|concat|push|use|chain|import)$/i;

/** A file as nested statements and entries. Throws `Unreadable`. */
export function parse(source: string, tokens: readonly Token[], language: Language): Group {
  const code = tokens.filter(({ kind }) => kind !== 'comment');
  if (language === 'yaml') return groupOf('block', yamlUnits(source));
  if (language === 'markup') return groupOf('list', elementsOf(code));
  if (language === 'text')
    return groupOf(
      'block',
      code.map((token) => unitOf([token])),
    );
  const open: { opener?: Token; parts: Part[] }[] = [];
  let current: (typeof open)[number] = { parts: [] };
  for (const token of code) {
    if (token.kind === 'mark' && token.text in CLOSERS) {
      if (open.push(current) > MAX_DEPTH) throw new Unreadable(`it nests more than ${MAX_DEPTH} deep`, token.line);
      current = { opener: token, parts: [] };
    } else if (current.opener && token.kind === 'mark' && token.text === CLOSERS[current.opener.text]) {
      const outer = open.pop() ?? current;
      const { text, line } = current.opener;
      const kind = kindOf(current.opener, current.parts, outer, language);
      const byLine = kind === 'block' || (language === 'go' && outer.parts.at(-1)?.text === 'import');
      const units = byLine ? statementsOf(current.parts, language) : splitAt(current.parts, ',');
      const group: Group = { kind, text, units, line, lastLine: token.line };
      outer.parts.push(language === 'js' && current.parts[0]?.text === '<' ? withJsx(group, current.parts) : group);
      current = outer;
    } else current.parts.push(token);
  }
  if (current.opener) throw new Unreadable(`its \`${current.opener.text}\` is never closed`, current.opener.line);
  return groupOf('block', statementsOf(current.parts, language));
}

function kindOf(
  opener: Token,
  inside: Part[],
  outer: { opener?: Token; parts: Part[] },
  language: Language,
): Group['kind'] {
  const previous = outer.parts.at(-1) ?? outer.opener;
  const has = (text: string): boolean => inside.some((part) => part.text === text);
  if (opener.text === '[') return 'list';
  if (opener.text === '(') {
    if (LIST_CALL.test(previous?.text ?? '')) return 'list';
    const called = outer.parts.length > 0 && previous?.kind !== 'mark' && !/^(in|return)$/.test(previous?.text ?? '');
    return language === 'python' && !called && (has(',') || inside.length === 0) ? 'list' : 'arguments';
  }
  if (['json', 'python', 'ini'].includes(language)) return 'list';
  if (has(';')) return 'block';
  if (outer.parts.slice(-2).some(({ text }) => text === 'match' || text === 'enum')) return 'list';
  if (language === 'go' || language === 'c') return has(',') && !has(':=') ? 'list' : 'block';
  // A bracket group stands for its opener, so only a real mark or keyword counts here.
  return (previous?.kind === 'mark' || previous?.kind === 'word') && BEFORE_OBJECT.test(previous.text)
    ? 'list'
    : 'block';
}

/** JSX as a list with one entry for each line that starts an element or a `{…}`. */
function withJsx(group: Group, parts: Part[]): Group {
  const runs: Part[][] = [];
  parts.forEach((part, index) => {
    const previous = parts[index - 1];
    const starts =
      !previous || (part.line > previous.lastLine && /^[<{]$/.test(part.text) && /^[>{]$/.test(previous.text));
    if (starts) runs.push([]);
    runs.at(-1)?.push(part);
  });
  return { ...group, kind: 'list', units: runs.map(unitOf) };
}
