// The guards that keep what a user wrote from becoming markup or SQL.
import type { Guard } from '../../engine/guards';
import { ancestorsOf, fieldOf, type SyntaxNode } from '../../languages/syntax';
import { isNonceCheck } from './access';
import { argumentsOf, entryOf, functionOf, guardAt, nameOf, unquoted } from './calls';
import { isHarmless } from './harmless';

const ESCAPES =
  /^(esc_(html|attr|url|js|textarea|xml|sql)|wp_kses(_post|_data)?|tag_escape|html(specialchars|entities))$/;
const SANITISES = /^(sanitize_(?!option$|meta$)\w+|esc_url_raw|wp_strip_all_tags|wp_filter_\w*kses|wc_clean|absint)$/;
const ESCAPES_TRANSLATION = /^esc_(?:html|attr)(_[_ex])$/;
const MAPS = /^(array_map|map_deep)$/;
const READS_REQUEST = /\$_(GET|POST|REQUEST|COOKIE|SERVER)\b|\$request\b|\$att(ribute)?s\b/;

const AS_GIVEN = '( static fn( $value ) => $value )';
/** Builds the query that `prepare()` would, with each value put in as it is. */
const UNPREPARED =
  `( static fn( $query, ...$values ) => vsprintf( strtr( $query, array( '%%' => '%%', "'%s'" => "'%s'", '"%s"' => "'%s'", '%s' => "'%s'", ` +
  "'%d' => '%s', '%f' => '%s', '%i' => '`%s`' ) ), is_array( $values[0] ?? null ) ? $values[0] : $values ) )";

/** Whether the value is only compared, as a nonce or a tab's name is, and so goes nowhere. */
function isOnlyCompared(call: SyntaxNode): boolean {
  const { parent } = call;
  if (parent?.type === 'binary_expression' && parent.children.some(({ type }) => /^[=!]==?$/.test(type))) return true;
  const variable = ancestorsOf(call).find(({ role }) => role === 'assignment')?.children[0];
  return ancestorsOf(call).some(isNonceCheck) || /nonce/i.test(variable?.text ?? '');
}

/** A call of such a function, or its name as the callback of `array_map`. */
function cleaning(node: SyntaxNode, functions: RegExp, name: string): Guard | undefined {
  const called = functionOf(node);
  const given = argumentsOf(node);
  const callback = MAPS.test(called) ? given.find((one) => functions.test(unquoted(one))) : undefined;
  if (callback) return guardAt(node, name, AS_GIVEN, callback);
  const [value] = given;
  if (!functions.test(called) || !value || isHarmless(value) || isOnlyCompared(node)) return undefined;
  // `absint` mostly only gives a value its type.
  if (called === 'absint' && !READS_REQUEST.test(value.text)) return undefined;
  return guardAt(node, name, `( ${value.text} )`);
}

export function escaping(node: SyntaxNode): Guard | undefined {
  const [, plain] = ESCAPES_TRANSLATION.exec(functionOf(node)) ?? [];
  const [text] = argumentsOf(node);
  if (plain && text && !isHarmless(text)) return guardAt(node, 'escaping', plain, fieldOf(node, 'function'));
  return cleaning(node, ESCAPES, 'escaping');
}

export function sanitising(node: SyntaxNode): Guard | undefined {
  const callback = entryOf(node, /^(sanitize|validate)_callback$/);
  if (callback) return callback.type === 'null' ? undefined : guardAt(node, 'sanitising', 'null', callback);
  // Before `sanitize_callback`, a setting took its callback in the place of the array.
  const older = functionOf(node) === 'register_setting' ? argumentsOf(node)[2] : undefined;
  if (
    older &&
    (older.role === 'string' || (older.role === 'list' && !older.text.includes('=>') && /['"]/.test(older.text)))
  )
    return { ...guardAt(node, 'sanitising', 'array()', older), code: older.text };
  return cleaning(node, SANITISES, 'sanitising');
}

export function prepare(node: SyntaxNode): Guard | undefined {
  const list = fieldOf(node, 'arguments');
  if (nameOf(node) !== 'prepare' || !list || !/db\W*$/i.test(fieldOf(node, 'object')?.text ?? '')) return undefined;
  const [, ...values] = argumentsOf(node);
  if (values.every((value) => isHarmless(value))) return undefined;
  return guardAt(node, 'SQL escaping of', UNPREPARED, { start: node.start, end: list.start });
}
