import { ancestorsOf, isWord, nodesIn, tokensIn, type SyntaxNode } from '../../languages/syntax';
import { MEMBER_ACCESS, unwrap, type Addition } from './statement';

/** The parts of an import that say where it comes from. */
const ORIGIN = /^(module_name|source|value|path)$/;
/** These run a file, and bring in no name of their own. */
const RUNS_FILE = /^(require|include|source|[.#@])/;

/** Whether this addition is an import, or one more name in one. */
export const isImport = ({ node, isStatement }: Addition): boolean =>
  (isStatement ? [unwrap(node)] : [node, ...ancestorsOf(node)]).some(({ role }) => role === 'import');

/** The names that an added import brings into the file: `b` and `d` of `import { a as b, d } from 'e'`. */
export function namesBoundBy(addition: SyntaxNode): string[] {
  if (unwrap(addition).role === 'import' && RUNS_FILE.test(addition.text)) return [];
  const tokens = nodesIn(addition, ({ field = '', role }) => !ORIGIN.test(field) && role !== 'string').filter(
    ({ field = '', children }) => !ORIGIN.test(field) && children.length === 0,
  );
  const isBound = (token: SyntaxNode, index: number): boolean =>
    isWord(token) && token.type !== token.text && !/^([.\\:]|::|as|\w+)$/.test(qualifier(tokens[index + 1]));
  return tokens.filter(isBound).map(({ text }) => text);
}

/** `from` ends a list of names. Any other word after a name shows that it was a keyword. */
const qualifier = (next?: SyntaxNode): string => (next?.text === 'from' ? '' : (next?.text ?? ''));

/** Whether code refers to this name, other than as a member, a key or a part of a longer name. */
export function isInUse(name: string, root: SyntaxNode): boolean {
  return tokensIn(root).some(({ text }, index, tokens) => {
    const [before = '', after = ''] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    return (
      text === name && !MEMBER_ACCESS.test(before) && !/^(\\|namespace|from)$/.test(before) && !/^[:\\]$/.test(after)
    );
  });
}
