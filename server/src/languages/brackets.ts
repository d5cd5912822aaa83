import { checkDepth, nodeMaker, Unreadable, type Role, type Syntax, type SyntaxNode } from './syntax';

const STRING = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|`[^`]*`/;
const WORD_OR_MARK = /[\w$\u0080-\uffff]+|=>|->|::|\+\+|--|&&|\|\||[-+*/.|&?<>:=!]==?|\S/;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** A statement goes on over a line break after one of the first, or before one of the second. */
const [NEEDS_MORE, CONTINUES] = [/^([-+*/.,=?&|:]+|=>|->|else)$/, /^([.?:{=+]|&&|\|\||else|catch|finally)$/];
const CONTROL = /^(if|for|foreach|while|switch|when|try|do|using|lock)$/;

/**
 * A reader for a language that has no grammar here. It knows brackets, strings and comments, and ends a statement at a
 * semicolon or a line break. In `data`, braces hold entries, and `[section]` heads the lines below it.
 */
export function byBrackets(comment: RegExp, holds?: 'data'): (source: string) => Syntax {
  const pattern = new RegExp(`(${comment.source})|(${STRING.source})|${WORD_OR_MARK.source}`, 'g');
  return (source) => {
    const make = nodeMaker(source);
    const join = (nodes: SyntaxNode[], role?: Role): SyntaxNode =>
      make('member', nodes[0]?.start ?? 0, nodes.at(-1)?.end ?? 0, role, nodes);

    function membersIn(nodes: SyntaxNode[], role: Role): SyntaxNode[] {
      const runs: SyntaxNode[][] = [[]];
      for (const node of nodes) {
        if (node.type === (role === 'block' ? ';' : ',')) runs.push([]);
        else if (role === 'block' && endsBefore(runs.at(-1) ?? [], node, holds)) runs.push([node]);
        else runs.at(-1)?.push(node);
      }
      const sections: SyntaxNode[][] = [[]];
      for (const run of runs.filter(({ length }) => length > 0)) {
        const isHead = role === 'block' && (holds ? run[0]?.type === '[]' : isLabel(run));
        if (isHead) sections.push(run);
        else sections.at(-1)?.push(join(run, holds ? undefined : roleOf(run)));
      }
      return sections.flatMap((section, index) => (index === 0 ? section : join(section, holds ? 'block' : 'case')));
    }

    const comments: SyntaxNode[] = [];
    const open: SyntaxNode[][] = [];
    let nodes: SyntaxNode[] = [];
    for (const { 0: text, 1: isComment, 2: isString, index } of source.matchAll(pattern)) {
      const type = isString ? 'string' : /^[\w$]/.test(text) ? 'word' : text;
      const token = make(type, index, index + text.length, isString ? 'string' : undefined);
      const opener = open.length > 0 ? nodes[0] : undefined;
      if (isComment) comments.push(token);
      else if (Object.hasOwn(CLOSERS, text)) {
        checkDepth(2 * open.push(nodes), token);
        nodes = [token];
      } else if (opener && text === CLOSERS[opener.text]) {
        const has = (type: string): boolean => nodes.some((node) => node.type === type);
        const isList = text === ']' || holds || (has(',') && !has(';'));
        const role = text === ')' ? 'arguments' : isList ? 'list' : 'block';
        const children = [opener, ...membersIn(nodes.slice(1), role), token];
        nodes = open.pop() ?? [];
        const group = make(opener.text + text, opener.start, token.end, role, children);
        if (nodes.at(-1)?.text === 'if') group.field = 'condition';
        nodes.push(group);
      } else nodes.push(token);
    }
    if (open.length > 0) throw new Unreadable(`its \`${nodes[0]?.text}\` is never closed`, nodes[0]?.line ?? 1);
    return { root: make('file', 0, source.length, 'block', membersIn(nodes, 'block')), comments, errors: [] };
  };
}

/** For code in any language, where its grammar fails. */
export const readByBrackets = byBrackets(/(?<!\S)(?:\/\/|#[ !]).*|(?<![\w/"}])\/\*[^]*?\*\//);

const isLabel = (run: SyntaxNode[]): boolean => /^(case|default)$/.test(run[0]?.text ?? '') && run.at(-1)?.type === ':';

function endsBefore(run: SyntaxNode[], next: SyntaxNode, holds?: 'data'): boolean {
  const last = run.at(-1);
  if (!last || isLabel(run)) return last !== undefined;
  if (next.line === last.lastLine) return false;
  const awaitsBody = last.type === '()' && CONTROL.test(run.at(-2)?.text ?? '');
  const goesOn = NEEDS_MORE.test(last.text) || CONTINUES.test((next.children[0] ?? next).text);
  return holds !== undefined || !(awaitsBody || goesOn || (run[0]?.type === '@' && run.length < 4 && !isImport(run)));
}

const isImport = (run: SyntaxNode[]): boolean =>
  /^([#@] )?(import|include|using|use|require) [^(]/.test(run.map(({ text }) => text.slice(0, 9)).join(' '));

function roleOf(run: SyntaxNode[]): Role | undefined {
  if (isImport(run)) return 'import';
  if (run.some(({ text }) => text === 'class')) return 'class';
  const hasBody = run.at(-1)?.type === '{}' && run.some(({ type }) => type === '()' || type === '=>');
  return hasBody && !CONTROL.test(run[0]?.text ?? '') ? 'function' : undefined;
}
