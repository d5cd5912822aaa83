import type { Language } from '../../languages/language';
import { fieldOf, membersOf, nodesIn, tokensIn, isWord, type SyntaxNode } from '../../languages/syntax';

/** A statement or entry that the base did not have. */
export interface Addition {
  node: SyntaxNode;
  /** The block or list that it is in. */
  group: SyntaxNode;
  siblings: SyntaxNode[];
  isStatement: boolean;
  /** Every node that the file gained. */
  added: ReadonlySet<SyntaxNode>;
  holds: Language['holds'];
}

const LEAVES = /^(return|throw|raise|break|continue|goto|yield|assert)$/i;
const ENDS_PROGRAM = /^(exit|quit|die|wp_die|wp_send_json(_success|_error)?|__halt_compiler)$/i;
/** `process.exit` or `os._exit`, with a space after the owner. */
const ENDS_PROCESS = /^(process|sys|os|System) (_?exit|abort|kill)$/i;
const REMOVES =
  /^(delete|del|delattr|unset|remove_(all_)?(action|filter|shortcode)s?|remove_((sub)?menu_page|meta_box|theme_support)|wp_de(queue|register)_(script|style)|unregister_(post_type|taxonomy|block_type|widget|setting))$/;
/** `console.log(…)`, `print(…)` or `logger.info(…)`. */
const LOGS = /^(console\.|print\s*\(|error_log\s*\(|log(ger|ging)?\.)/;
export const MEMBER_ACCESS = /^(\??\.|\??->|::)$/;

/** A statement without what only wraps it: `a = 1` of `export const a = 1;`. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  const [only, other] = membersOf(node).filter(({ type, text }) => type !== text && !type.includes('modifier'));
  return only && !other && !node.role ? unwrap(only) : node;
}

/** The words that stand on their own, each with its owner if it is a member. A key or a variable that is set is none. */
function wordsIn(tokens: SyntaxNode[]): { text: string; owner?: string }[] {
  return tokens.flatMap((token, index) => {
    if (!isWord(token) || /^[:=]$/.test(tokens[index + 1]?.text ?? '')) return [];
    const isMember = MEMBER_ACCESS.test(tokens[index - 1]?.text ?? '');
    return { text: token.text, owner: isMember ? tokens[index - 2]?.text : undefined };
  });
}

/** A word that ends the program or takes something away. */
export function wordThatStops(tokens: SyntaxNode[]): string | undefined {
  return wordsIn(tokens).find(({ text, owner }) =>
    owner
      ? ENDS_PROCESS.test(`${owner} ${text}`)
      : ENDS_PROGRAM.test(text) || REMOVES.test(text) || /^unset$/i.test(text),
  )?.text;
}

/** A `return` or the like. */
export const wordThatLeaves = (tokens: SyntaxNode[]): string | undefined =>
  wordsIn(tokens).find(({ text, owner }) => !owner && LEAVES.test(text))?.text;

export const tokensOutsideFunctions = (node: SyntaxNode): SyntaxNode[] =>
  nodesIn(node, ({ role }) => role !== 'function' && role !== 'string').filter(({ children }) => children.length === 0);

/**
 * The tokens in which a statement must name the new code: what it does, without the condition that it does it under.
 * Else `if (Feature::on()) $limit = 0;` and `console.log('feature')` would count as registrations.
 */
export function statementEffects(statement: SyntaxNode): SyntaxNode[] {
  if (LOGS.test(statement.text)) return tokensIn(statement).filter(({ role }) => role !== 'string');
  const core = unwrap(statement);
  const parts = core.children.filter((part) => part !== fieldOf(core, 'condition'));
  const assigns = parts.some(({ text }) => text === '=');
  const guardEnd = assigns ? -1 : parts.findLastIndex(({ text }) => /^(&&|\|\||and|or|then)$/.test(text));
  return parts.length > 0 && core.role !== 'string' ? parts.slice(guardEnd + 1).flatMap(tokensIn) : [core];
}
