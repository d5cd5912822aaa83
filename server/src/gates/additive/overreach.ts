import type { Addition } from './compare';
import { overridden, type Surroundings } from './overrides';
import { isCase, isGroup, outline, tokensIn, unitOf, type Part, type Unit } from './syntax';

const LEAVES = /^(return|throw|raise|break|continue|goto|yield|assert)$/i;
const ENDS = /^(exit|quit|die|wp_die|wp_send_json(_success|_error)?|__halt_compiler)$/i;
const REMOVES =
  /^(delete|del|delattr|unset|remove_(all_)?(action|filter|shortcode)s?|remove_((sub)?menu_page|meta_box|theme_support)|wp_de(queue|register)_(script|style)|unregister_(post_type|taxonomy|block_type|widget|setting))$/;
const FUNCTION = /^(function|def|fn|func|lambda|=>)$/;
/** A callback in a registration may hand over to the new code, but not hold the feature. */
const CALLBACK_STATEMENTS = 3;

/** How one added statement or entry does more than register, if it does. */
export function overreach(addition: Addition, around: Surroundings): string | undefined {
  const { language } = around;
  const { unit, group } = addition;
  const siblings = group.units.filter((other) => other !== unit);
  if (group.kind === 'arguments' && !isOneOfMany(addition))
    return 'adds an argument to an existing call, signature or condition';
  if (
    group.kind === 'block' &&
    siblings.some((other) => isCode(other) && other.line <= unit.lastLine && other.lastLine >= unit.line)
  )
    return 'shares a line with old code, and needs one of its own';
  if (language === 'text' || language === 'markup') return undefined;
  const target = overridden(addition, around);
  if (target) return `overrides the existing \`${target}\``;
  if (language === 'yaml' && addition.within.length === 0 && siblings.length === 1)
    return 'starts a second document, which a reader of one refuses';
  if (['json', 'yaml', 'ini'].includes(language)) return undefined;
  if (unit.parts[0]?.text === '<' && !/\/ (\S+ )*>$/.test(outline(unit))) return 'wraps old markup';
  const stop = wordThatStops(unit.parts) ?? (isCase(unit) || isBranch(addition) ? undefined : wordThatLeaves(unit));
  if (stop) return `uses \`${stop}\`, which cuts off or removes old behaviour`;
  if (isCase(unit)) return fallsThrough(addition) ? 'falls through from or into an old case' : tooLong(unit, 2);
  if (group.kind !== 'block') return tooLong(unit, 1);
  if (
    language === 'js' &&
    !unit.key.startsWith('import') &&
    unit.parts.some(({ text }) => text === ',') &&
    !outline(unit).includes('<')
  )
    return 'joins several statements with a comma';
  if (
    /^(if|for|foreach|while|namespace|declare)\b/.test(unit.key) &&
    !unit.parts.some(isBlock) &&
    /(:|\()$|^namespace/.test(outline(unit)) &&
    unit.parts.length < 4
  )
    return 'governs the old code after it';
  if (/^['"]use strict/.test(group.units[group.units.indexOf(unit) + 1]?.key ?? ''))
    return "stands above 'use strict', which turns it off";
  return tooLong(unit, 1);
}

/** False for a line of a template around PHP. */
export function isCode({ parts }: Unit): boolean {
  return parts[0]?.kind !== 'text';
}

/** A word that ends the program or takes something away, however deep it lies. */
export function wordThatStops(parts: readonly Part[]): string | undefined {
  const tokens = tokensIn(parts);
  return tokens.find(({ kind, text }, index) => {
    if (kind !== 'word' || /^(:|=)$/.test(tokens[index + 1]?.text ?? '')) return false;
    const owner = /^(\.|->|::)$/.test(tokens[index - 1]?.text ?? '') ? tokens[index - 2]?.text : undefined;
    if (owner !== undefined) return /^(process|sys|os|System)$/.test(owner) && /^(_?exit|abort|kill)$/i.test(text);
    return ENDS.test(text) || REMOVES.test(text.replace(/^unset$/i, 'unset'));
  })?.text;
}

/** A `return` or the like that leaves the old function, as opposed to a new callback. */
export function wordThatLeaves({ parts }: Unit): string | undefined {
  // A method is a name, its parameters and a body.
  if (/^(?!(if|for|foreach|while|with|switch|try|do)\b)[\w$ ]+ \( (: [^{]+)?\{$/.test(outline(unitOf(parts))))
    return undefined;
  for (const [index, part] of parts.entries()) {
    if (FUNCTION.test(part.text)) return undefined;
    const isKeyword = part.kind === 'word' && parts[index - 1]?.text !== '.' && parts[index + 1]?.text !== ':';
    if (isKeyword && LEAVES.test(part.text)) return part.text;
    const inner = isGroup(part) ? part.units.map(wordThatLeaves).find(Boolean) : undefined;
    if (inner) return inner;
  }
  return undefined;
}

function tooLong({ parts }: Unit, own: number): string | undefined {
  const count = (some: readonly Part[]): number =>
    some
      .filter(isGroup)
      .reduce(
        (sum, group) =>
          sum + (isBlock(group) ? group.units.length : 0) + count(group.units.flatMap((unit) => unit.parts)),
        0,
      );
  const isCallback = parts.some(({ text }) => /^(=>|=|:)$/.test(text)) && parts.at(-1)?.text === '{';
  const direct = parts
    .filter(isGroup)
    .filter(isBlock)
    .flatMap(({ units }) => units).length;
  return (direct > own && !isCallback) || count(parts) > CALLBACK_STATEMENTS
    ? 'holds logic of its own, which belongs in a new file'
    : undefined;
}

function isBlock({ kind }: Part): boolean {
  return kind === 'block';
}

function fallsThrough({ unit, group }: Addition): boolean {
  const index = group.units.indexOf(unit);
  const ends = (one: Unit | undefined): boolean => {
    const body = one?.parts.at(-1);
    const last = isGroup(body) ? body.units.at(-1) : undefined;
    return last?.parts[0]?.text === '{' ? ends(last) : LEAVES.test(last?.parts[0]?.text ?? '');
  };
  // Go's cases end by themselves, and have no `break` to show it.
  if (!group.units.some(ends)) return false;
  return index > 0 && !ends(group.units[index - 1]);
}

/** One more in a run of `if (kind === 'a') return a();`, which is a `switch` by another name. */
function isBranch({ unit, group }: Addition): boolean {
  const testOf = ({ parts }: Unit): { subject: string; value?: string } => {
    const tokens = parts[0]?.text === 'if' ? tokensIn(parts) : [];
    const at = tokens.findIndex(({ text }) => /^===?$/.test(text));
    const compared = [tokens[at - 1], tokens[at + 1]];
    const isWhole = at > 0 && /^(return|:)$/.test(tokens[at + 2]?.text ?? '');
    const value = isWhole ? compared.find((token) => token?.kind === 'string') : undefined;
    const subject = tokens.slice(0, at + 2).flatMap((token) => (token === value ? [] : token.text));
    return { subject: subject.join(' '), value: value?.text.slice(1, -1) };
  };
  const own = testOf(unit);
  const others = group.units.filter((other) => other !== unit).map(testOf);
  const alike = others.filter(({ subject, value }) => value !== undefined && subject === own.subject);
  return own.value !== undefined && alike.length > 0 && alike.every(({ value }) => value !== own.value);
}

/** One more in a call whose arguments are a column of like things. */
function isOneOfMany({ unit, group, within }: Addition): boolean {
  const shape = ({ parts }: Unit): string => parts.map(({ kind, text }) => (kind === 'mark' ? text : kind)).join(' ');
  const declares = within.at(-1)?.parts.some(isBlock);
  return (
    !declares &&
    group.units.length > 2 &&
    group.units.every(
      (other, index) => shape(other) === shape(unit) && other.line > (group.units[index - 1]?.lastLine ?? group.line),
    )
  );
}
