import type { Addition } from './compare';
import type { Language } from './languages';
import { isCase, isGroup, tokensIn, type Group, type Part, type Unit } from './syntax';

const MODIFIER = /^(export|default|async|public|static)$/;
const DECLARER = /^(const|let|var|function|def|class)$/;
/** What the whole program shares, whether or not this file mentions it. */
const BUILT_IN = /^(console|process|Array|Object|String|Promise|JSON|Math|Date|builtins|os \. environ) \./;
/** An import of a whole module, whose members are then patched for all who use it. */
const WHOLE_MODULE = /^import (?:\* as (\w+) from|\W{1,2}(\w+)\W$)/;
/** Calls that put their next argument in place of whatever had the key. */
const SETTER = /^(set|put|add_shortcode)$/;

export interface Surroundings {
  language: Language;
  /** The whole file at the base. */
  old: Group;
  /** All that the file gained. */
  additions: readonly Addition[];
}

/** The old name, key or member that this addition takes over, if there is one. */
export function overridden(addition: Addition, around: Surroundings): string | undefined {
  const { unit, group, within } = addition;
  const isStatement = group.kind === 'block' && !isCase(unit);
  // In JavaScript an entry with an arrow is a function, and has no key.
  if (!isStatement && around.language === 'js' && unit.parts[1]?.text === '=>') return undefined;
  const isPairs = within.some(({ parts }) => parts.some(({ text }) => text === 'Map'));
  const keyIn = (one: Unit): string | undefined => (isStatement ? slotOf(one) : keyOf(one, isPairs));
  const key = keyIn(unit);
  if (key && group.units.some((other) => other !== unit && keyIn(other) === key)) return dotted(key);
  const target = isStatement && around.language !== 'ini' ? targetOf(unit) : undefined;
  return target && isTaken(target, addition, around) ? dotted(target) : undefined;
}

function isTaken(target: string, { unit, group, within }: Addition, { old, additions }: Surroundings): boolean {
  const path = dotted(target);
  const added = new Set(additions.flatMap((addition) => unitsIn(addition.unit)));
  const oldUnitsIn = (node: Group | Unit): Unit[] => unitsIn(node).filter((other) => !added.has(other));
  const uses = ({ parts }: Unit): boolean =>
    dotted(spell(parts.slice(parts[1]?.text === ':' ? 2 : 0), false))
      .split(' ')
      .some((other) => other === path || other.startsWith(`${path}.`));
  // A method or a field is reached through its object, so only its siblings can be hidden.
  if (within.at(-1)?.parts.some(({ text }) => text === 'class')) return false;
  if (unit.parts.some(({ text }) => DECLARER.test(text))) return oldUnitsIn(group).some(uses);
  const modules = old.units.map(({ key }) => WHOLE_MODULE.exec(key)?.slice(1).find(Boolean));
  if (BUILT_IN.test(target) || modules.includes(/^(\w+)\.\w+$/.exec(path)?.[1] ?? '')) return true;
  const holder = within.findLast(({ parts }) => parts.some(({ text }) => /^(function|def)$/.test(text)));
  const isLocal = holder && (!path.includes('.') || /^\$(?!this\b)/.test(path));
  const scope = oldUnitsIn(isLocal ? holder : old);
  // Each case of a `switch` may set the same variable.
  if (scope.some(uses)) return !within.some(isCase) || path.includes('.');
  const at = target.lastIndexOf(' . ');
  return scope.some((other) => {
    const value = other.parts.at(-1);
    return (
      isGroup(value) &&
      targetOf(other) === target.slice(0, at) &&
      value.units.some((entry) => keyOf(entry, false) === target.slice(at + 3))
    );
  });
}

function unitsIn(node: Group | Unit): Unit[] {
  return 'units' in node ? node.units.flatMap(unitsIn) : [node, ...node.parts.filter(isGroup).flatMap(unitsIn)];
}

const unquoted = (text: string): string => text.replace(/^(['"])(.*)\1$/, '$2');
const dotted = (spelled: string): string => spelled.replaceAll(' . ', '.');

/** One spelling for `a['b']`, `a.b` and `a->b`. Without `deep`, what other brackets hold is left out. */
function spell(parts: readonly Part[], deep = true): string {
  return parts
    .map((part, index) => {
      if (!isGroup(part)) return /^(->|::)$/.test(part.text) ? '.' : part.text;
      const inside = tokensIn([part]);
      const isKey = index > 0 && part.text === '[' && inside.length === 1 && inside[0]?.kind === 'string';
      if (isKey && parts[index - 1]?.kind !== 'mark') return `. ${unquoted(inside[0]?.text ?? '')}`;
      return deep ? `${part.text} ${part.units.map((unit) => spell(unit.parts)).join(' , ')} )` : part.text;
    })
    .join(' ')
    .replace(/^module \. exports\b/, 'exports');
}

/** What a statement declares or sets, unless it appends to the old value or builds on it. */
function targetOf({ parts }: Unit): string | undefined {
  const own = parts.filter(({ text }) => !MODIFIER.test(text));
  if (/^(function|def|class)$/.test(own[0]?.text ?? '')) return own[1]?.kind === 'word' ? own[1].text : undefined;
  const at = own.findIndex(({ text }) => text === '=');
  const typed = own.findIndex(({ text }) => text === ':');
  const left = own
    .slice(0, Math.max(0, typed > 0 ? Math.min(at, typed) : at))
    .filter(({ text }) => !DECLARER.test(text));
  const last = left.at(-1);
  if (!last || (isGroup(last) && last.units.length === 0) || /^(if|for|foreach|while)$/.test(left[0]?.text ?? ''))
    return undefined;
  const target = spell(left);
  const value = spell(own.slice(at + 1)).replaceAll('module . exports', 'exports');
  return ` ${value} `.includes(` ${target} `) ? undefined : target;
}

/** What a statement fills: its target, or the key that it gives to a setter. */
function slotOf(unit: Unit): string | undefined {
  const [name, call] = unit.parts.slice(-2);
  const key = isGroup(call) && call.units.length > 1 && SETTER.test(name?.text ?? '') ? call.units[0] : undefined;
  return key ? `${spell(unit.parts.slice(0, -1))}(${unquoted(key.key)})` : targetOf(unit);
}

/** The key of an entry or a case: `a`, `a: …`, `'a' => …`, `a() {…}`, or the first of a pair. */
function keyOf({ parts }: Unit, isPair: boolean): string | undefined {
  const [first, second, third] = parts;
  if (isPair && isGroup(first) && first.units.length === 2) return unquoted(first.units[0]?.key ?? '');
  const isMethod = second?.text === '(' && third?.kind === 'block';
  if (parts.length === 1 || isMethod) return first?.kind === 'word' ? first.text : undefined;
  const at = parts.findIndex(({ text }) => /^(:|=>|=)$/.test(text));
  const words = tokensIn(parts.slice(0, Math.max(at, 0))).map(({ text }) => unquoted(text));
  // `() => …` is a function in a list.
  return parts[at - 1]?.text === '(' ? undefined : words.join(' ');
}
