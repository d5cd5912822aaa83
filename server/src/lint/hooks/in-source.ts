import { languageOf } from '../../languages';
import { php } from '../../languages/php';
import { targetOf } from '../../languages/symbols';
import { fieldOf, membersOf, nodesIn, type Syntax, type SyntaxNode } from '../../languages/syntax';
import { ANY, JS_FIRING, kindOf, PHP_FIRING, type HookCall } from './call';

const FIRES_IN_PHP = new RegExp(`^\\\\?${PHP_FIRING.source}$`, 'i');
/** `doAction(…)`, `wp.hooks.doAction(…)`, or `(0, hooks.doAction)(…)` as a bundler writes it. */
const FIRES_IN_JS = new RegExp(`(?<![\\w$])${JS_FIRING.source}(?=\\)?(\\.call|\\.apply)?$)`);
/** Without one of these, a script's `applyFilters()` is its own. */
const USES_JS_HOOKS = /@wordpress\/hooks|wp\??\.hooks|\bhooks\.(?:doAction|applyFilters)|createHooks/;
/** These call the function that their first argument names. */
const CALLERS = /^\\?(?:call_user_func|forward_static_call|array_map|register_shutdown_function)(?:_array)?$/i;

/** The source with a space for each character of its comments, so that offsets carry over. */
export function withoutComments(source: string, { comments }: Syntax): string {
  const blanked = comments.map(
    ({ start, text }, index) => source.slice(comments[index - 1]?.end ?? 0, start) + text.replace(/[^\n]/g, ' '),
  );
  return blanked.join('') + source.slice(comments.at(-1)?.end ?? 0);
}

/** Where a file fires hooks. What can be read of one with a syntax error still counts. Throws `Unreadable`. */
export async function hookCallsIn(path: string, source: string): Promise<HookCall[]> {
  const { read } = languageOf(path);
  const isPhp = read === php.read;
  if (!isPhp && !USES_JS_HOOKS.test(source)) return [];
  const syntax = await read(source);
  if (!isPhp && !USES_JS_HOOKS.test(withoutComments(source, syntax))) return [];
  const known = new Map<string, string>();
  const calls: HookCall[] = [];
  // A project may define its own `do_action`, as tests do. Calls inside that definition fire no hook.
  const isStandIn = (node: SyntaxNode): boolean =>
    node.role === 'function' && FIRES_IN_PHP.test(targetOf(node)?.text ?? '');
  // In `$a = f($a)`, the call comes before the assignment.
  const when = ({ role, start, end }: SyntaxNode): number => (role === 'assignment' ? end : start);
  for (const node of nodesIn(syntax.root, (one) => !isStandIn(one)).sort((a, b) => when(a) - when(b))) {
    remember(node, known);
    const call = node.role === 'call' && (isPhp ? phpHookCall : jsHookCall)(node, known);
    if (call) calls.push(call);
  }
  return calls;
}

/** Notes the value that a node gives to a variable or a constant. */
function remember(node: SyntaxNode, known: Map<string, string>): void {
  if (node.type === 'method_declaration') for (const name of known.keys()) if (name.startsWith('$')) known.delete(name);
  const [name, operator, value] = node.children;
  if (/(_parameter|_pattern)$/.test(node.type)) known.delete((fieldOf(node, 'name') ?? name)?.text ?? '');
  else if (name && value && /^\.?=$/.test(operator?.type ?? ''))
    known.set(
      name.text,
      ((operator?.type === '.=' ? valueOf(name, known) : '') + valueOf(value, known)).slice(0, 2000),
    );
}

const argumentsOf = (call: SyntaxNode): SyntaxNode[] => membersOf(fieldOf(call, 'arguments') ?? call);

/** A string's value as far as the file shows it, with `*` for the rest. */
function valueOf(node: SyntaxNode | undefined, known: ReadonlyMap<string, string>): string {
  if (!node) return ANY;
  const { type, role, text, children } = node;
  // Punctuation, such as a quote mark or an operator, is a node whose type is its own text.
  const joined = (parts: SyntaxNode[]): string =>
    parts.map((part) => (part.type === part.text ? '' : valueOf(part, known))).join('');
  if (/^string_(content|fragment)$/.test(type)) return text;
  if (role === 'string' || type === 'template_substitution') return joined(children);
  if (type === 'binary_expression' && /^[.+]$/.test(children[1]?.type ?? '')) return joined(children);
  if (type === 'argument') return valueOf(children.at(-1), known);
  if (role === 'call' && children[0]?.text === 'sprintf')
    return valueOf(argumentsOf(node)[0], known).replace(/%(?:\d\$)?[sd]/g, ANY);
  return known.get(text.replace(/^(?:self|static)::/, '')) ?? ANY;
}

function phpHookCall(call: SyntaxNode, known: ReadonlyMap<string, string>): HookCall | undefined {
  const [callee, object, method] = ['function', 'object', 'name'].map((field) => fieldOf(call, field));
  const [first, second] = argumentsOf(call);
  const span = { start: call.start, end: (callee ?? method ?? call).end };
  const fired = (by = '', name?: SyntaxNode): HookCall | undefined =>
    FIRES_IN_PHP.test(by) ? { kind: kindOf(by), name: valueOf(name, known), span } : undefined;
  // `$wp_filter['init']->do_action()` fires the hook too. A method of any other object does not.
  if (!callee) return object?.type === 'subscript_expression' ? fired(method?.text, object.children[2]) : undefined;
  const name = callee.type.endsWith('name') && !callee.text.startsWith('$') ? callee.text : valueOf(callee, known);
  if (name === 'eval') return fired(new RegExp(`\\b${PHP_FIRING.source}(?=\\s*\\()`).exec(valueOf(first, known))?.[0]);
  return CALLERS.test(name) ? fired(valueOf(first, known), second) : fired(name, first);
}

function jsHookCall(call: SyntaxNode, known: ReadonlyMap<string, string>): HookCall | undefined {
  const callee = fieldOf(call, 'function');
  const found = callee && FIRES_IN_JS.exec(callee.text.slice(-40));
  if (!found) return undefined;
  const start = callee.end - found.input.length + found.index;
  const span = { start, end: start + found[0].length };
  return { kind: kindOf(found[0]), name: valueOf(argumentsOf(call)[0], known), span };
}
