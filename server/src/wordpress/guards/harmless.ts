import { ancestorsOf, fieldOf, membersOf, nodesIn, type SyntaxNode } from '../../languages/syntax';
import { argumentsOf, functionOf } from './calls';

const LITERAL = /^(string|nowdoc|integer|float|boolean|null|name|qualified_name|class_constant_access_expression)$/;
const GIVES_NUMBER_OR_TOKEN =
  /^(absint|intval|floatval|count|strlen|time|round|ceil|floor|number_format(_i18n)?|size_format|human_time_diff|md5|sha1|get_the_id|get_current_(user|blog)_id|wp_create_nonce|wp_unique_id|(wp_|gm)?date|date_i18n|wp_timezone_string|get_locale|get_edit_\w+_link)$/;
/** Their result is as harmless as their arguments. */
const PASSES_ON =
  /^(esc_\w+|sprintf|trim|ucfirst|strto(lower|upper)|(self_|network_)?admin_url|(home|site|rest|plugins|content|includes)_url|plugin_dir_url|wp_(nonce|login)_url)$/;
const TRANSLATES = /^(_[_xn]|_nx|esc_(html|attr)_[_x])$/;
const JOINS = /^(binary_expression|parenthesized_expression|encapsed_string)$/;
const DEEPEST = 8;

/** What a function gives its variable. Undefined where the value may come from elsewhere, as a parameter's does. */
function valuesOf(variable: SyntaxNode): SyntaxNode[] | undefined {
  const scope = ancestorsOf(variable).find(({ role, parent }) => role === 'function' || !parent);
  const uses = scope ? nodesIn(scope).filter(({ text, type }) => type === variable.type && text === variable.text) : [];
  const values = uses.map(({ field, parent }) =>
    field === 'left' && /assignment/.test(parent?.type ?? '') ? fieldOf(parent, 'right') : undefined,
  );
  return values[0] && values.filter((value) => value !== undefined);
}

/** Whether no user can put markup or SQL into this value, so that no check could see its guard dropped. */
export function isHarmless(node: SyntaxNode, depth = 0): boolean {
  const all = (nodes: SyntaxNode[] | undefined): boolean =>
    depth < DEEPEST && nodes !== undefined && nodes.every((one) => isHarmless(one, depth + 1));
  const { type, text } = node;
  const name = functionOf(node);
  if (type === 'variable_name') return all(valuesOf(node));
  if (type === 'cast_expression') return /^\(\s*(int|integer|float|bool)\s*\)/i.test(text);
  if (type === 'member_access_expression') return /->ID$|^\$wpdb->/.test(text);
  if (type === 'conditional_expression')
    return all([fieldOf(node, 'body') ?? fieldOf(node, 'condition') ?? node, ...node.children.slice(-1)]);
  if (JOINS.test(type))
    return all(membersOf(node).filter((one) => one.children.length > 0 || one.type === 'variable_name'));
  // The catalogue and the count choose among fixed texts.
  if (TRANSLATES.test(name)) return all(argumentsOf(node).slice(0, name.startsWith('_n') ? 2 : 1));
  // With no address given, it takes the request's.
  if (name === 'add_query_arg') return argumentsOf(node).at(-1)?.role === 'call' && all(argumentsOf(node));
  return LITERAL.test(type) || GIVES_NUMBER_OR_TOKEN.test(name) || (PASSES_ON.test(name) && all(argumentsOf(node)));
}
