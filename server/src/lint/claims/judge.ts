import type { Span } from '../../model/span';
import { clausesOf, type Clause } from './clauses';
import { denialIn, type Denial } from './denials';
import { hasOwnVerb, isAboutToday, isIntent, isOrder, picksOut, turnsToIntent } from './mood';
import { anyOf, phrase } from './vocabulary';
import type { Word } from './words';

/** Only a `fact` can be a claim. An `intent` is a plan, a requirement or a wish. */
export type Mood = 'fact' | 'order' | 'intent' | 'condition';

const INTENT_LABEL = phrase(
  `^(?:[^ ]+ ){0,2}${anyOf(`
    (?:ac|fr|nfr|sc|req|r|us|tc)-?\\d+ acceptance criteri(?:a|on) expected expect expectation goals? non-goals? requirements? constraints? rules?
    invariants? success done scenario test verify verification outcome postcondition limits? limitations? options? alternatives? scope
    todo plan proposal design decision recommendation questions? example pros? cons? trade-?offs? must-have wish quote mitigation`)}(?: [^ ]+){0,2}$`,
);
/** "It", or no subject at all, carries on about whatever was being planned. */
const SAME_SUBJECT = /^(?:it|its|they|their|this|that|which|never|does|do|is|are|has|have|not|only|with|without)\b/;
const BARE_NO = /^(?:no|zero|none|nothing|only|not|never|without)\b/;

function moodOf(clause: Clause, lead: string, previous: Mood): Mood {
  const { link, opener, text } = clause;
  if (link === 'condition') return 'condition';
  if (link === 'purpose') return 'intent';
  if (
    link !== 'reason' &&
    isOrder(text) &&
    !(previous === 'fact' && /^(?:and|but|or)$/.test(opener) && /^(?:never|do not)/.test(text))
  )
    return 'order';
  if (isIntent(lead)) return 'intent';
  if (link === 'reason' || previous === 'fact') return 'fact';
  if (opener !== 'so' && isAboutToday(text) && hasOwnVerb(text)) return 'fact';
  if (link === 'sequel' && opener !== 'but') return previous;
  // After an order, a full statement is the ground for it: "Write a helper; the project has none".
  const standsAlone = hasOwnVerb(text) && (previous === 'order' || !SAME_SUBJECT.test(text));
  return standsAlone && opener !== '' && !(opener === ':' && previous !== 'order') ? 'fact' : previous;
}

function isClaim(clause: Clause, denial: Denial): boolean {
  if (turnsToIntent(denial) || picksOut(denial)) return false;
  // A fragment such as "(admins only)" or ", not the title" qualifies its neighbour.
  const fragment = !hasOwnVerb(clause.text) && clause.text.split(' ').length < 4;
  return !(
    fragment &&
    (clause.link === 'aside' || /(?:^| )only(?: |$)/.test(clause.text)) &&
    !/^only CODE [a-z]/.test(clause.text)
  );
}

/** The clause of a sentence that makes a negative claim, if one does, and the mood in which the sentence ends. */
export function judge(sentence: Word[], setting: Mood): { claim?: Span; mood: Mood } {
  if (sentence.at(-1)?.text.includes('?')) return { mood: setting };
  const clauses = clausesOf(sentence);
  let mood = setting;
  let outer = setting;
  let claim: Span | undefined;
  for (const [at, clause] of clauses.entries()) {
    if (clause.opener === '(') outer = mood;
    if (clause.opener === ')') mood = outer;
    const denial = denialIn(clause.text);
    const next = clauses[at + 1];
    const ownMood = moodOf(clause, denial ? `${denial.before} ${leadOf(denial)}`.trim() : clause.text, mood);
    const isLabel = at === 0 && next?.opener === ':' && !hasOwnVerb(clause.text) && !BARE_NO.test(clause.text);
    if (isLabel) mood = INTENT_LABEL.test(clause.text) || isIntent(clause.text) ? 'intent' : ownMood;
    else mood = ownMood === 'fact' && denial && turnsToIntent(denial) ? 'intent' : ownMood;
    if (mood === 'fact' && denial && !isLabel && isClaim(clause, denial)) claim ??= clause;
  }
  return { claim, mood };
}

/** The denial's first words still belong to the verb group: "is not going to", "are not adding". */
function leadOf({ before, after }: Denial): string {
  return before === '' ? '' : (/^(?:(?:is|are|am|do|does|not|never|only) ){1,3}[^ ]+(?: to)?/.exec(after)?.[0] ?? '');
}
