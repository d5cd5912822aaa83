import { calleeOf, fieldOf, membersOf, type SyntaxNode } from '../../../languages/syntax';
import { quote, replaced, type Edit, type Fault } from '../mutant';

/** Calls that give a value of the kind that they took, so that the code goes on without them. */
const REFINES =
  /^(mb_)?([lr]?trim\w*|[lr]?strip|(str)?to(locale)?(lower|upper)(case)?|lower|upper|casefold|capitalize|ucfirst|normalize|(to)?(sort|reverse)(e?d)?|filter|slice|substr(ing)?|replace(all)?|pad(start|end)|round|floor|ceil|trunc|abs|array_(filter|unique|reverse|slice|values)|escape|encodeuri(component)?|htmlspecialchars)$/i;
/** These hold functions, so the value is the first argument. */
const NAMESPACE = /^(Math|math|strings|html|_)$/;

function editOf(call: SyntaxNode): Edit[] {
  const callee = calleeOf(call);
  const name = /\w+$/.exec(callee?.text ?? '')?.[0] ?? '';
  if (!REFINES.test(name) || call.parent?.type === 'expression_statement') return [];
  const owner = fieldOf(call, 'object') ?? fieldOf(callee, 'object', 'operand');
  if (owner && !NAMESPACE.test(owner.text)) {
    const words = `without ${quote(call.text.slice(owner.text.length))}`;
    const about = { start: owner.end, end: call.end };
    return [{ ...replaced(call, owner.text, words), line: callee?.lastLine ?? call.line, about }];
  }
  const list = fieldOf(call, 'arguments');
  const [first] = list ? membersOf(list) : [];
  return first ? [replaced(call, `(${first.text})`, `without the call of \`${name}\``)] : [];
}

/** `name.trim()` as `name`. In a chain over several lines, the call starts before its own line. */
export const call: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    nodes
      .filter(({ role, parent }) => role === 'arguments' && parent?.role === 'call')
      .flatMap(({ parent }) => (parent ? editOf(parent) : [])),
};
