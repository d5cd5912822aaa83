import { clausesOf, type Clause } from './clauses';
import { denialIn, type Denial } from './denials';
import {
  hasOwnVerb,
  isAboutToday,
  isGeneralFact,
  isIntent,
  isOrder,
  isInRelativeClause,
  hasIntentAfterDenial,
} from './mood';
import { subjectOf } from './sections';
import { anyOf, CODE_THINGS, phrase, VERDICT } from './vocabulary';
import type { Word } from './words';

/** Only a `fact` can be a claim. An `intent` is a plan, a requirement or a wish. */
export type Mood = 'fact' | 'order' | 'intent' | 'condition';

export interface Setting {
  /** The mood that the section, the lead-in or the sentence before has set. */
  mood: Mood;
  /** An agent file is mostly rules of conduct, so there a claim must be a whole statement that names some code. */
  isAgentFile: boolean;
}

/** A clause that makes a negative claim. */
export interface DenyingClause {
  clause: Clause;
  denial: Denial;
  /** All of its sentence's clauses. */
  clauses: Clause[];
}

/** The label of "AC-4: …" or "Expected result: …". */
const INTENT_LABEL = phrase(
  `^(?:[^ ]+ ){0,2}${anyOf(`
    (?:ac|fr|nfr|sc|req|r|us|tc)-?\\d+ acceptance criteri(?:a|on) expected expect expectation goals? non-goals? requirements?
    constraints? rules? invariants? success done scenario test check verify verification outcome postcondition limits? limitations?
    options? alternatives? scope todo plan proposal design decision recommendation questions? example pros? cons? trade-?offs?
    must-have wish quote mitigation fix edge_case happy_path error_path request feedback ask wrong bad good`)}(?: [^ ]+){0,2}$`,
);
/** "It", or no subject at all, carries on about whatever was being planned. */
const SAME_SUBJECT = /^(?:it|its|they|their|this|that|which|never|does|do|is|are|has|have|not|only|with|without)\b/;
/** "No caching: …" is a claim, and no label. */
const BARE_NO = /^(?:no|zero|none|nothing|only|not|never|without)\b/;
const CREATES = phrase('add|adds|create|write|introduce|build|implement|define|new|make|register');
/** "We need our own helper: the project has none" */
const NECESSITY = phrase('needs?|needed|ha(?:ve|s) to|must|required?|our own|ourselves|from scratch|will|should');
/** As in "Delete it (no other callers)". */
const NO_USERS = /^(?:no|zero) (?:(?:remaining|other|existing) |callers|importers|usages|references)|^unused\b/;
const NAMES_CODE = phrase(CODE_THINGS);

/** Whether a clause gives the reason for the order or the plan before it: "Write a helper; the project has none". */
function givesReason({ link, opener, text }: Clause, earlier: string, previous: Mood): boolean {
  if (previous === 'condition' || opener === '') return false;
  if (text.startsWith('which ')) return !CREATES.test(earlier);
  if (!hasOwnVerb(text)) return link !== 'sequel' && NO_USERS.test(text);
  if (link === 'sequel' && opener !== 'but') return false;
  if (previous === 'order') return !(SAME_SUBJECT.test(text) && CREATES.test(earlier));
  return !SAME_SUBJECT.test(text) && (opener !== ':' || NECESSITY.test(earlier));
}

/** The denial's first words still belong to the verb group: "is not going to", "are not adding". */
function wordsUpToVerb({ before, after }: Denial): string {
  const verbs = /^(?:(?:is|are|am|do|does|can|not|never|only) ){1,3}[^ ]+(?: to)?/.exec(after)?.[0];
  return before && verbs ? `${before} ${verbs}` : before;
}

function moodOf(clause: Clause, denial: Denial | undefined, earlier: string, previous: Mood, setting: Mood): Mood {
  const { link, opener, text } = clause;
  if (link === 'condition') return 'condition';
  if (link === 'purpose') return 'intent';
  // In "They load it and never save", the second verb shares its subject.
  const sharesSubject = previous === 'fact' && /^(?:and|but|or|yet)$/.test(opener) && /^(?:never|do not)/.test(text);
  if (link !== 'reason' && !sharesSubject && isOrder(text)) return 'order';
  if (isIntent(denial ? wordsUpToVerb(denial) : text) || (denial && hasIntentAfterDenial(denial))) return 'intent';
  if (link === 'reason' || previous === 'fact') return 'fact';
  if (opener !== 'so' && isAboutToday(text) && (hasOwnVerb(text) || VERDICT.test(text))) return 'fact';
  return setting === 'fact' && givesReason(clause, earlier, previous) ? 'fact' : previous;
}

const isWholeAndOfCode = (clause: string): boolean => NAMES_CODE.test(clause) && hasOwnVerb(clause);

function isClaim({ text, link, opener }: Clause, denial: Denial, isAgentFile: boolean): boolean {
  if (isInRelativeClause(denial) || isGeneralFact(text, denial)) return false;
  if (isAgentFile) {
    const hasSubject = denial.before !== '' || !/^(?:never|does|do|can|is|not|only)\b/.test(text);
    return isWholeAndOfCode(text) && hasSubject && !denial.isWeak && !/^[a-z]+[^s ]s (?:the|an?|CODE) /.test(text);
  }
  const { length } = text.split(' ');
  if (hasOwnVerb(text)) return length > 1;
  // A fragment such as "(admins only)" or "For orders without an email" qualifies its neighbour.
  if (/^(?:for|on|in|with|without|to|from|at|as) /.test(text) && denial.isWeak) return false;
  return (
    length > 3 ||
    !(
      denial.isWeak ||
      (link === 'aside' && !/never|no |unused/.test(text)) ||
      (opener === ',' && !text.startsWith('with'))
    )
  );
}

/** "With no key, show a notice" is a condition of what follows. */
const isOpeningCondition = ({ text, link }: Clause, next?: Clause): boolean =>
  link === 'break' &&
  next?.opener === ',' &&
  /^(?:for|on|with|without) /.test(text) &&
  !/ (?:is|are|does|do|has) /.test(text);

/** A quick test that every sentence with a claim passes. */
export const mayHoldClaim = (sentence: Word[], isAgentFile: boolean): boolean =>
  clausesOf(sentence).some(({ text, opener }) => (!isAgentFile || isWholeAndOfCode(text)) && denialIn(text, opener));

/** The clauses of a sentence that make a negative claim, and the mood in which the sentence ends. */
export function readSentence(sentence: Word[], setting: Setting): { claims: DenyingClause[]; mood: Mood } {
  let { mood } = setting;
  if (sentence.at(-1)?.text.includes('?')) return { claims: [], mood };
  // As in "Given …, when …, then …".
  if (sentence[0]?.text === 'then') mood = 'intent';
  // "Expected: it fails because there is no such file" tells of a step that is still to come.
  if (sentence[0]?.text === 'expected' && sentence[1]?.text === ':') return { claims: [], mood: 'intent' };
  const clauses = clausesOf(sentence);
  let outer = mood;
  let base = mood;
  const claims: DenyingClause[] = [];
  for (const [at, clause] of clauses.entries()) {
    if (clause.opener === '(') outer = mood;
    if (clause.opener === ')') mood = outer;
    const { text } = clause;
    const denial = denialIn(text, clause.opener);
    mood = moodOf(clause, denial, clauses[at - 1]?.text ?? '', mood, base);
    const isLabel = at === 0 && /^[:—–-]/.test(clauses[1]?.opener ?? '') && !hasOwnVerb(text) && !BARE_NO.test(text);
    if (isLabel && INTENT_LABEL.test(text)) base = mood = 'intent';
    else if (isLabel && (text === 'escalate' || subjectOf(text) === 'findings')) base = mood = 'fact';
    else if (isOpeningCondition(clause, clauses[at + 1])) continue;
    else if (mood === 'fact' && denial && isClaim(clause, denial, setting.isAgentFile))
      claims.push({ clause, denial, clauses });
  }
  return { claims, mood };
}
