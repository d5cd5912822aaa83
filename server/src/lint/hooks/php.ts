import { LimitError } from '../../model/limits';
import { ANY, kindOf, PHP_FIRING, type HookCall } from './call';

/** The parts of php-parser's nodes that are read here. */
interface Node {
  kind: string;
  loc?: { start: { offset: number }; end: { offset: number } };
  name?: string | Node;
  value?: string | Node | Node[];
  type?: string;
  what?: Node;
  offset?: Node;
  left?: Node;
  right?: Node;
  expression?: Node;
  source?: Node;
  arguments?: Node[];
}

const FIRING = new RegExp(`^\\\\?${PHP_FIRING.source}$`, 'i');
/** These call the function that their first argument names. */
const CALLERS = /^\\?(?:call_user_func|forward_static_call|array_map|register_shutdown_function)(?:_array)?$/i;

const nameOf = (node?: Node): string => (typeof node?.name === 'object' ? nameOf(node.name) : (node?.name ?? ''));
const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'kind' in value;

/** A string's value as far as the file shows it. `known` holds its variables and constants. */
function textOf(node: Node | undefined, known: ReadonlyMap<string, string>): string {
  if (!node) return ANY;
  const { kind, value } = node;
  if (kind === 'string' || kind === 'nowdoc') return typeof value === 'string' ? value : ANY;
  if (kind === 'encapsed' && Array.isArray(value)) return value.map((part) => textOf(part.expression, known)).join('');
  if (kind === 'bin' && node.type === '.') return textOf(node.left, known) + textOf(node.right, known);
  if (kind === 'namedargument' && isNode(value)) return textOf(value, known);
  if (kind === 'variable') return known.get(`$${nameOf(node)}`) ?? ANY;
  if (kind === 'name') return known.get(nameOf(node)) ?? ANY;
  if (kind === 'staticlookup' && /^(?:self|static)reference$/.test(node.what?.kind ?? ''))
    return known.get(nameOf(node.offset)) ?? ANY;
  if (kind !== 'call' || nameOf(node.what) !== 'sprintf') return ANY;
  return textOf(node.arguments?.[0], known).replace(/%(?:\d\$)?[sd]/g, ANY);
}

/** The function that a call ends up in, and the argument that names the hook. */
function targetOf({ what, arguments: given = [] }: Node, known: ReadonlyMap<string, string>): [string, Node?] {
  // `$wp_filter['init']->do_action()` fires the hook too; any other object's method is its own affair.
  if (what?.kind === 'propertylookup')
    return what.what?.kind === 'offsetlookup' ? [nameOf(what.offset), what.what.offset] : [''];
  const callee = what?.kind === 'name' ? nameOf(what) : textOf(what, known);
  return CALLERS.test(callee) ? [textOf(given[0], known), given[1]] : [callee, given[0]];
}

type Stepping = Record<'next' | 'raiseError', (...args: unknown[]) => unknown>;

/** After some syntax errors php-parser goes round for ever, and so reads more tokens or raises more errors than can be there. */
function limitSteps(parser: Stepping, most: number): void {
  let steps = 0;
  for (const name of ['next', 'raiseError'] as const) {
    const step = parser[name].bind(parser);
    parser[name] = (...args) => {
      if (++steps > most) throw new Error('The parser makes no progress.');
      return step(...args);
    };
  }
}

/** Where PHP source fires hooks. What can be read of a file with a syntax error still counts. Throws `LimitError`. */
export async function phpHookCalls(source: string): Promise<HookCall[]> {
  const { Engine } = (await import('php-parser')).default;
  const engine = new Engine({ parser: { suppressErrors: true }, ast: { withPositions: true } });
  limitSteps(engine.parser, 1000 + 10 * source.length);
  const calls: HookCall[] = [];
  const known = new Map<string, string>();
  const remember = (name: string, value?: Node): unknown => known.set(name, textOf(value, known).slice(0, 2000));

  function visit(node: unknown): void {
    if (Array.isArray(node)) return node.forEach(visit);
    if (!isNode(node)) return;
    const span = { start: node.loc?.start.offset ?? 0, end: node.what?.loc?.end.offset ?? node.loc?.end.offset ?? 0 };
    if (node.kind === 'function' || node.kind === 'method') {
      // A stand-in for WordPress's own function fires nothing until it is called.
      if (FIRING.test(nameOf(node))) return;
      for (const name of known.keys()) if (name.startsWith('$') && node.kind === 'method') known.delete(name);
    } else if (node.kind === 'parameter') known.delete(`$${nameOf(node)}`);
    else if (node.kind === 'assign' && node.left?.kind === 'variable') {
      visit(node.right);
      const appends = 'operator' in node && node.operator === '.=';
      remember(`$${nameOf(node.left)}`, appends ? { ...node, kind: 'bin', type: '.' } : node.right);
      return;
    } else if (node.kind === 'constant' && isNode(node.value)) remember(nameOf(node), node.value);
    else if (node.kind === 'eval') {
      const [, callee] = new RegExp(`\\b(${PHP_FIRING.source})\\s*\\(`).exec(textOf(node.source, known)) ?? [];
      if (callee) calls.push({ kind: kindOf(callee), name: ANY, span: { ...span, end: span.start + 'eval'.length } });
    } else if (node.kind === 'call') {
      const [callee, name] = targetOf(node, known);
      if (FIRING.test(callee)) calls.push({ kind: kindOf(callee), name: textOf(name, known), span });
    }
    for (const child of Object.values(node)) visit(child);
  }

  try {
    visit(engine.parseCode(source, 'source.php'));
  } catch (error) {
    if (!(error instanceof RangeError))
      throw new LimitError('This PHP cannot be read past a syntax error. `php -l` shows where.');
    throw new LimitError('This PHP nests or chains too deep to be read. Split its longest expression.');
  }
  return calls;
}
