import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { codeSpans } from '../receipts/in-prose';
import { ANY, kindOf, type HookKind } from './call';

/** A place where a page says what kind a hook is. */
export interface HookMention {
  name: string;
  kind: HookKind;
  nameSpan: Span;
  /** The word or the function that says so. */
  kindSpan: Span;
}

const KIND = '(?<kind>action|filter)';
const PLATFORM = '(?:(?:WordPress|WP|PHP|JS|JavaScript|core|existing|plain|real|dynamic|custom|public) )?';
const OTHER_NAMES = '(?:(?:, |,? and |,? or )`[^`]+`)';
const AFTER = new RegExp(
  `^[*_]*(?:${OTHER_NAMES}+ (?=(?:are )?(?:both |all )?(?:action|filter)(?:s| hooks)))?` +
    `(?: hook)?(?: \\(\`?[^()]+:[\\d–-]+\`?\\))?[*_]*(?:,? (?:which )?is an? |,? as an? |, an? |: an? | [—–-] an? | ?are | \\((?:an? )?| |)` +
    `(?:both |all )?${PLATFORM}[*_]*${KIND}s?(?![a-z-]| (?:links?|buttons?|names?|param|dropdown|bar))`,
  'di',
);
/** After "filters" as a noun comes a verb, a small word or nothing. After the verb comes what it filters. */
const AFTER_NOUN =
  /^[*_]*(?:$|[^\w *]| [^\w`*"'“$]| $| (?:are|were|have|do|can|could|will|would|may|must|should|run|ran|fire|exist|let|allow|give|take|get|receive|pass|return|apply|change|control|cover|both|and|or|but|that|which|in|on|at|from|for|to|of|with|as|so|here|there|above|below|already|too|\w+ed(?! [a-z]+s\b))\b(?!-))/i;
const BEFORE = new RegExp(
  `(?<![\\w-])${KIND}(?:s? hooks?|s)?(?:ed(?= (?:through|by|via|with) ) \\w+)?[*_]*(?: (?:named|called))?:?[*_]* \\(?(?:\`[^\`]+\`(?:, |,? and |,? or ))*[*_]*$`,
  'di',
);
/** Other things that go by these words. */
const NO_HOOK = /\b(?:ajax|bulk|row|form|admin-post|redux|github|nonce|scheduled|search|dropdown|cron|rest) $/i;
const DENIED =
  /(?:\b(?:no|not|cannot|never|neither|nor|without|if|whether|were|than|of)|n['’]t) (?:(?:have|has|offer|expose|provide|an?|any|the|such|\w+ed) ){0,3}[*_]*$/i;
const NAME = /^['"]?([\w{$<][\w./{}$<>*:[\]-]{1,150})['"]?$/;
const CALL =
  /\b(?<kind>(?:add|has|did|do|apply)_(?:action|filters?)(?:_ref_array|_deprecated)?|(?:add|do|apply)(?:Action|Filters?))\s?\(\s{0,9}(['"])(?<name>[^'"]{2,150})\2\s{0,9}(?<joined>[.+])?/dg;

/** `column_{$name}` and `column_<name>` are spelt as the code's own names are. */
const spelt = (name: string): string => name.replace(/\$?\{[^}]*\}|<[^>]*>|\$\w+/g, ANY);

/** In a table of hooks, one cell holds the name and another the kind. */
function kindCell({ kind, raw, header = '' }: Block): RegExpExecArray | null {
  const ofHooks = kind === 'row' && /\b(?:hooks?|kind|type)\b/i.test(header);
  return ofHooks ? /\|[\s*_`]{0,40}(?<kind>action|filter)(?: hook)?[\s*_`]{0,40}(?:\||$)/di.exec(raw) : null;
}

/** Code, and names in snake case that were typed without backticks. */
function termsIn(raw: string): Span[] {
  const spans = codeSpans(raw);
  const bare = [...spans, { start: raw.length, end: raw.length }].flatMap(({ start }, at) => {
    const from = spans[at - 1]?.end ?? 0;
    return [...raw.slice(from, start).matchAll(/(?<![\w/.$-])(['"]?)[a-z][a-z\d]*(?:_[a-z\d]+)+\1(?![\w(/])/g)].map(
      ({ 0: name, index }) => ({ start: from + index, end: from + index + name.length }),
    );
  });
  return [...spans, ...bare];
}

/** In "`init` filters the list" the word says what happens on the hook, not what kind it is. */
function isVerb({ 0: said, input }: RegExpExecArray, lead: string): boolean {
  const [, between = '', plural] = /^(.*?)[*_]*(?:action|filter)(s?)$/i.exec(said) ?? [];
  if (!/(?:^|`|\)| hook| both| all)[*_]* $/.test(between) || /\bare\b/.test(between)) return false;
  const rest = input.slice(said.length);
  // "Callbacks on `init` filter the list", but "give the `init` filter the list".
  if (!plural)
    return (
      !/\b(?:the|an?|its|this) [*_]*$/i.test(lead) &&
      /^ (?:the|an?|its|their|each|every|all|out)\b/i.test(rest) &&
      /filter$/i.test(said)
    );
  const isOneName = !between.includes('`') && !/`(?:, |,? and |,? or )[*_]*$/.test(lead);
  return !AFTER_NOUN.test(rest) || (isOneName && /^ \w/.test(rest) && !/\bthe [*_]*$/i.test(lead));
}

export function hookMentionsIn(block: Block): HookMention[] {
  if (!/action|filter/i.test(block.raw)) return [];
  const raw = block.raw.replace(/\s/g, ' ');
  const mentions: HookMention[] = [];
  const place = (from: number, [start, end] = [0, 0]): Span => ({
    start: block.span.start + from + start,
    end: block.span.start + from + end,
  });
  const add = (name: string, nameSpan: Span, said: RegExpExecArray, from: number): void => {
    const kindSpan = place(from, said.indices?.groups?.kind);
    mentions.push({ name: spelt(name), kind: kindOf(said.groups?.kind ?? ''), nameSpan, kindSpan });
  };
  let cell = kindCell(block);
  for (const { start, end } of termsIn(raw)) {
    const code = raw.slice(start, end);
    const from = Math.max(0, start - 200);
    const lead = raw.slice(from, start);
    if (DENIED.test(lead.replace(/\bof (?=the )/, ''))) continue;
    for (const call of code.matchAll(CALL)) {
      const name = `${call.groups?.name}${call.groups?.joined ? ANY : ''}`;
      if (!/^`+(?:grep|rg|git) /.test(code)) add(name, place(start, call.indices?.groups?.name), call, start);
    }
    const name = NAME.exec(code.replaceAll('`', '').trim())?.[1];
    if (name === undefined) continue;
    const nameSpan = place(0, [start, end]);
    const after = AFTER.exec(raw.slice(end, end + 200));
    const before = BEFORE.exec(lead);
    const ahead = lead.slice(0, before?.index);
    if (after && !isVerb(after, lead)) add(name, nameSpan, after, end);
    else if (before && !NO_HOOK.test(ahead) && !DENIED.test(ahead)) add(name, nameSpan, before, from);
    else if (cell && /(?:^|\|) *$/.test(lead)) {
      add(name, nameSpan, cell, 0);
      cell = null;
    }
  }
  return mentions;
}
