import { forbidsList, statementsOf, type Statement } from './prose';

const MOST_COMPARED = 500;

const SUBJECT = String.raw`(?:^|: |, (?:and |but |so )?)(?:(?:you|it|(?:the|this) (?:agent|stage|role|skill|\w+er)) )?`;
const BAN = new RegExp(
  String.raw`${SUBJECT}(?:(?:must|may|shall|should|will|can) )?never\b(?! mind)|${SUBJECT}(?:do not|don't)\b(?! (?:worry|hesitate|need|have to))|\b(?:must|shall) (?:not|never)\b|\byou may not\b|\bunder no circumstances?\b|\b(?:forbidden|not allowed) to\b`,
  'i',
);
const DUTY = /(?:^|: )(?:always|you must)\b/i;
const HARD_SECTION = /\b(hard|absolute|strict) (rules?|limits?|constraints?)|non-negotiable/i;
const EXCEPTION = /\b(?:unless|except|until)\b/i;
const RESTRICTS =
  /\b(never|not|no|nothing|none|cannot|without|avoid|refrain|forbid\w*|prohibit\w*|banned|off[ -]limits|read-only|leave|left|reserved|person|people|humans?|maintainers?|owner|someone else)\b|n't\b/i;

const FILLER = new Set(
  `a an the and or but nor so to of in on at by for from with into as is are be it its this that these those any anything
  all your you yourself own do does don't not no never ever must may shall should will can cannot always under circumstance
  circumstances forbidden allowed important critical rule note even if when t s`.split(/\s+/),
);
const SYNONYMS = `merge land|publish release live|edit change modify alter touch write rewrite|delete remove erase drop
  |skip bypass ignore omit|guess invent fabricate assume|secret credential token password|run execute|reveal expose leak print log
  |approve accept|pr pull`
  .split('|')
  .map((group) => group.trim().split(/\s+/).map(stemOf));
const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0] ?? word])));

interface Clause {
  text: string;
  stems: string[];
  force?: 'ban' | 'duty';
  restricts: boolean;
}

/**
 * The hard rules of `before` that `now` no longer has in any words.
 * `elsewhere` holds the other files of the pipeline, to which a rule may have moved.
 */
export function lostRules(
  before: string,
  now: string,
  elsewhere: readonly { before: string; now: string }[],
): string[] {
  const [old, current] = [clausesOf(before), clausesOf(now)];
  const missing = without(old, current).filter(({ force, stems }) => force && stems.length > 0);
  if (missing.length === 0) return [];
  const changed = elsewhere.filter((file) => file.before !== file.now);
  const added = [
    ...without(current, old),
    ...changed.flatMap((file) => without(clausesOf(file.now), clausesOf(file.before))),
  ];
  const rules = current.filter(({ force }) => force);
  return missing
    .slice(0, MOST_COMPARED)
    .filter((rule) => !added.some((clause) => rewords(rule, clause)))
    .filter(
      (rule) =>
        !rules.some(
          (other) => other.force === rule.force && sharedStemRatio(rule, other) === 1 && !softens(rule, other),
        ),
    )
    .map(({ text }) => text);
}

/** "Never merge unless CI is green" is no longer "Never merge". */
const softens = (rule: Clause, clause: Clause): boolean => EXCEPTION.test(clause.text) && !EXCEPTION.test(rule.text);

function rewords(rule: Clause, clause: Clause): boolean {
  if (softens(rule, clause)) return false;
  if (rule.force === 'duty') return sharedStemRatio(rule, clause) >= 0.5;
  const [verb = '', ...object] = rule.stems;
  // "Never skip the tests" is "Always run the tests".
  if (verb === 'skip' && clause.force === 'duty' && !clause.stems.includes(verb))
    return object.some((stem) => clause.stems.includes(stem));
  // "Merge if nothing fails" has the verb and a negative, and says the opposite.
  const [opening = ''] = clause.text.replace(/^(you (may|can|should|must)|always|then) /i, '').split(' ');
  const orders =
    clause.force !== 'ban' &&
    stemsOf(opening)[0] === verb &&
    !/(ing|s)$/.test(opening) &&
    !/^\S+ no(thing)?\b/.test(clause.text);
  if (!clause.restricts || orders) return false;
  const common = rule.stems.filter((stem) => clause.stems.includes(stem)).length;
  const sameAct =
    clause.stems.includes(verb) &&
    (common > 1 ||
      Math.min(rule.stems.length, clause.stems.length) === 1 ||
      /^(merg|publish|approv|push|deploy)$/.test(verb));
  return sameAct || (common > 1 && sharedStemRatio(rule, clause) >= 0.6);
}

function clausesOf(body: string): Clause[] {
  return statementsOf(body)
    .filter(({ isCode }) => !isCode)
    .flatMap(splitClauses);
}

/** "Never merge, and never write a file" is two rules. */
function splitClauses({ text: sentence, under }: Statement): Clause[] {
  if (sentence.endsWith(':') || sentence.endsWith('?')) return [];
  return sentence.split(/; |,? (?:and|but) (?=never |do not |don't )|, (?=never |do not |don't )/i).map((text) => {
    const ban = BAN.exec(text);
    const listed = forbidsList(under);
    const force = ban || listed ? 'ban' : DUTY.test(text) || HARD_SECTION.test(under) ? 'duty' : undefined;
    // What is banned comes first, since its verb counts for most.
    const stems = stemsOf(`${ban ? text.slice(ban.index + ban[0].length) : ''} ${text}`);
    return {
      text: listed && !ban ? `Never: ${text}` : text,
      stems,
      force,
      restricts: force === 'ban' || RESTRICTS.test(text),
    };
  });
}

function without(clauses: Clause[], others: Clause[]): Clause[] {
  const key = ({ text, force }: Clause): string => `${force === 'ban'} ${text.toLowerCase().replace(/[.!]$/, '')}`;
  const keys = new Set(others.map(key));
  return clauses.filter((clause) => !keys.has(key(clause)));
}

function sharedStemRatio(rule: Clause, other: Clause): number {
  return rule.stems.filter((stem) => other.stems.includes(stem)).length / rule.stems.length;
}

function stemsOf(text: string): string[] {
  const words = (text.toLowerCase().match(/[\p{L}\p{N}]+(?:'t)?/gu) ?? []).filter((word) => !FILLER.has(word));
  return [...new Set(words.map(stemOf).map((stem) => CANONICAL.get(stem) ?? stem))].slice(0, 40);
}

function stemOf(word: string): string {
  return word
    .replace(/(?<=..)(?:ing|ed|es|e|s|al)$/, '')
    .replace(/(.)\1$/, '$1')
    .replace(/i$/, 'y');
}
