import type { Denial } from './denials';
import {
  ADVERBS,
  anyOf,
  anyRowOf,
  type PatternTable,
  AUXILIARY,
  CHECKING_VERBS,
  CODE_THINGS,
  DETERMINER,
  FIND,
  gap,
  PARTICIPLE,
  PEOPLE,
  phrase,
  VERBS,
} from './vocabulary';

/** "Please", "First", "Then also" */
const BEFORE_ORDER = `^(?:${anyOf('please first then next finally also now just simply instead always only carefully do \\d+')} ){0,4}`;
/** "Do not edit it", "Verify that it is not sent" */
const FORBIDS_OR_CHECKS = phrase(
  `${BEFORE_ORDER}(?:do not|never(?! (?:once )?(?:[a-z]+(?:[^s ]s|ed)|is|was|has)(?: |$))(?! (?:read|set|written|run|sent)(?:$| by| in| anywhere))|under no|on no account|in no case|let us|be|try not|feel free|remember|not to|no need)|${BEFORE_ORDER}${CHECKING_VERBS}(?! (?:${AUXILIARY}|coverage|data|[a-z]+[^su ]s (?:for|do|are|have|never|lack)|files?|suites?|cases?|fixtures?|helpers?|runner|for [^ ]+ is)(?: |$))`,
);
/** "Add a guard" */
const OPENS_WITH_VERB = phrase(`${BEFORE_ORDER}${VERBS}`);
/** An order with a verb that is not listed: "Debounce the input" */
const TAKES_OBJECT = phrase(
  `${BEFORE_ORDER}(?!${anyOf(`
    [a-z]+(?:[^s ]s|ed|ing|ly) ${AUXILIARY} ${DETERMINER} CODE NAME in on at of for from with without by to across within inside outside under
    over after before among unlike like despite beyond throughout through that today here there now not no none neither nor only
    just nowhere nothing never even yet still also which what how why perhaps maybe however thus hence per about except and first
    i we it they between against via worse`)} )[a-z-]+ (?:${DETERMINER}|it|them)|${BEFORE_ORDER}${VERBS} (?:CODE|NAME|no|nothing|only|that)`,
);
/** "is", "lacks", "exposes no" */
const FINITE_VERB = phrase(
  `${AUXILIARY}|never|lacks?|omits|ignores|exists?|only [a-z]+s|[a-z]+s (?:no|only|without|nothing)`,
);
const RELATIVE_PRONOUN = phrase('that|which|who|whose|where|what|whatever|anything');
/** These participles are spelt as orders are. */
const PASSIVE = /^(?:read|set|reset|run|put|split) (?:nowhere|only by|by)\b/;

export function isOrder(clause: string): boolean {
  if (FORBIDS_OR_CHECKS.test(clause) || TAKES_OBJECT.test(clause)) return true;
  if (!OPENS_WITH_VERB.test(clause) || PASSIVE.test(clause)) return false;
  // "Export is not supported" opens with a noun: a verb of its own follows.
  const verb = FINITE_VERB.exec(clause.replace(OPENS_WITH_VERB, '').split(RELATIVE_PRONOUN)[0] ?? '');
  return verb === null;
}

/** "will", "must", "is going to" */
const MODAL = anyOf(`
  will would shall should must may might ought (?:is_|are_)?going_to needs?_to ha(?:s|ve)_to (?:is|are)_(?:not_|never_)?to
  (?:is|are|am)_(?:not_|never_)?(?:required|expected|supposed|meant|allowed|permitted|intended|designed|forbidden|planned)`);
/** "It needs a timeout", "The goal is" */
const HAS_MODAL = phrase(
  `${MODAL}|needs?|(?:requirement|goal|aim|plan|idea|intent|intention|rule|target) is|it is (?:essential|important|critical|vital|mandatory)`,
);
const WORK = anyOf(`
  plan change pr pull_request proposal design spec feature patch work approach phase step option solution fix iteration task
  request refactor story ticket milestone addition`);
/** Subjects and openings that are about the work to come. */
export const PLAN_WORDINGS: PatternTable = {
  newThing: [
    'the new class',
    `^(?:a|the) (?:passing|successful|green|clean) (?:run|test|build|check)|(?:^|^(?:in|with|for|under|after|by) )(?:(?:the|a|an|our|each|every|all|any|this|these|both|its|no) )?(?:new|proposed|planned|upcoming|future|resulting)`,
  ],
  thisWork: [
    'this change',
    `(?:^|(?:in|with|for|under|after|by|of) )(?:this|our|my|that) ${WORK}(?:'s)?|^(?:with|after|following) the (?:${WORK}|migration runs|merge)|^the (?:plan|change|proposal|design|spec|patch|approach|solution|fix|mvp|first (?:version|release))`,
  ],
  laterPhase: [
    'phase 2',
    `the (?:new|proposed|planned)|^(?:phase|step|option|stage) (?:\\d+|[a-e]|one|two)|^v1|going forward|from now on|afterwards|out of scope|in scope`,
  ],
  ourIntent: [
    'we propose',
    `(?:we|i) (?:are|am) (?:not )?(?!(?:see|find|miss)ing)[a-z]+ing|(?:we|i) ${ADVERBS}(?:do not )?(?:plan|propose|intend|recommend|suggest|add|keep|leave|change|touch|modify|aim|expect|chose|decided)`,
  ],
  successCriterion: [
    'success means',
    `^(?:success|done|complete|acceptance|passing) (?:means|is|looks|requires)|^(?:given|adding|keeping|using|doing)|(?:tests?|checks?) (?:asserts?|proves?|verif(?:y|ies)|confirms?|pass(?:es)?)|^(?:this|that|which) (?:keeps|avoids|ensures|guarantees|lets|way)`,
  ],
};
const PLANNED = anyRowOf(PLAN_WORDINGS);
/** "Customers want", "The ticket says" */
const WISH = phrase(
  `wants?|wanted|wish(?:es|ed)?|asks?|asked|asking|prefers?|preferred|hopes?|hoping|complain(?:s|ed|ing)?|insists?|insisted|would (?:like|rather|love)|` +
    `(?:${PEOPLE}|request|ticket|thread|post|feedback|vote) ${gap(4)}(?:says?|said|told|writes|wrote|reports?|reported|requests?|requested|expects?|feels?|felt|thinks?|claims?|mentions?|mentioned|suggested|likes?|cares?|minds?)|according to`,
);
/** "The handler asks for" is no wish. */
const CODE_AS_SUBJECT = phrase(`^(?:the )?(?:existing |current )?${CODE_THINGS}(?! ${gap(1)}${PEOPLE})`);
/** "I can not change it", "The reporter" */
const PERSON = phrase(
  `i can not (?!${FIND})[^ ]+|^(?:you|your|he|she)|^(?:the|this|that|one) (?:original )?(?:requester|reporter|customer|agency|reviewer|implementer|verifier|scoper|maintainers?|request(?= (?:does|is|has)))`,
);
/** A state of affairs that is set up, as a test would set it up. */
const SCENARIO = phrase(
  `^with ${gap(6)}(?:on|off|enabled|disabled|active|inactive|unchecked|checked|applied|in place)$`,
);
/** "Maybe", "I am not sure" */
const DOUBT = phrase('^(?:maybe|perhaps|unclear|not sure)|(?:wonder|unsure|not sure|not clear|not know)');

/** Whether words that lead up to a denial make it a plan, a requirement, a wish or a guess. */
export function isIntent(words: string): boolean {
  if (/^you will not find/.test(words)) return false;
  if (WISH.test(words) && !CODE_AS_SUBJECT.test(words)) return true;
  return [HAS_MODAL, PLANNED, PERSON, SCENARIO, DOUBT].some((pattern) => pattern.test(words));
}

const MODAL_VERB = phrase(MODAL);
const HAS_VERB_OR_CLAUSE = phrase(`${AUXILIARY}|never|lacks?|exists?|[a-z]+s no|that|which|we|i|you`);
/** "No migration is needed", "No bundle size impact" */
const NOT_NEEDED = phrase(
  `^(?:no|nothing|none|only|zero|neither) ${gap(7)}(?:needed|required|necessary|planned|allowed|permitted|wanted|wants?|asked|changes|changed|touched|modified|added|introduced|affected|needs?)|` +
    `^(?:[^ ]+ ){0,2}(?:no|not (?:need|require)|without) ${gap(3)}(?:new|changes?|edits?|modifications?|additional|extra|breaking|impact|risk|regressions?|overhead|research|gamble)|^nothing to [a-z]+$|^(?:no|nothing|none|only) ${gap(2)}(?:the new|this ${WORK})`,
);

/** Whether it is a plan or a requirement where the denial is the subject and the verb comes after it: "Nothing may be written". */
export function hasIntentAfterDenial({ before, after }: Denial): boolean {
  if (NOT_NEEDED.test(after)) return true;
  if (before === '' && /^(?:[^ ]+ ){0,5}(?:want|wish|ask|prefer|care)(?:s|es|ed)?\b/.test(after)) return true;
  const modal = MODAL_VERB.exec(after);
  if (!modal) return false;
  const lead = `${before} ${after.slice(0, modal.index)}`;
  return !HAS_VERB_OR_CLAUSE.test(lead);
}

/** The words before the denial in "Rows that have no date". */
const RELATIVE_CLAUSE = phrase(
  `(?<!(?:found|confirmed|shows?|showed|means|is|out|verified|noticed|appears|seems|of|in|to|and|for|on|from) )(?:that|which|who|whose|where)(?: ${gap(3)}[^ ]+)?$`,
);
/** "It is a helper", "It exports `label`" */
const DEFINES = phrase(`${AUXILIARY}|[a-z]+s (?:an?|CODE)|${PARTICIPLE} (?:an?|CODE)`);
/** "that the RFC assumes" */
const WHOLE_RELATIVE_CLAUSE = new RegExp(
  `^[a-z]+ (?:${DETERMINER} |(?!${DETERMINER} ))(?!${AUXILIARY} )[^ ]+ (?!${AUXILIARY}$)[^ ]+`,
);
/** "nothing calls", "is never read" */
const EMPHATIC = /^(?:[^ ]+ ){0,2}(?:never|nothing|nowhere|nobody|no (?:code|other|caller|one))|anywhere/;

/** "Rows that have no date stay listed" picks out a kind of row; "It is a helper that nothing calls" is a claim. */
export function isInRelativeClause({ before, after }: Denial): boolean {
  const relative = RELATIVE_CLAUSE.exec(before);
  if (!relative || relative.index === 0) return false;
  // In "The table that the RFC assumes does not exist", the relative clause has ended before the denial.
  if (WHOLE_RELATIVE_CLAUSE.test(relative[0]) && !/^(?:no|nothing|without|only) /.test(after)) return false;
  return !(EMPHATIC.test(after) && DEFINES.test(before.slice(0, relative.index)));
}

/** "PHP has no generics", "Browsers do not send it" */
const ABOUT_THE_WORLD = phrase(
  `^(?:most |some |many |older |modern )?${anyOf('php javascript typescript python java ruby sql mysql sqlite postgres(?:ql)? json yaml css html http git browsers safari chrome firefox ios android macos windows linux users people')}`,
);
/** "File I/O is not atomic": a property of a kind of thing, with no "the". */
const PROPERTY_OF_A_KIND = phrase(
  `^(?!${DETERMINER} |it |they )${gap(4)}(?:is|are) not (?:atomic|thread-safe|idempotent|guaranteed|deterministic|portable|reliable|officially documented)`,
);
/** "An empty list means no restriction" */
const DEFINITION = phrase('(?:means?|implies|indicates|signifies)$');
/** "Compilation produces no errors" */
const PASSING_CHECK = phrase(
  `(?:compil[a-z]+|builds?|lint[a-z]*|type-?check[a-z]*|tests?|suite|console|tsc|ci) ${gap(4)}(?:no|without|zero) ${gap(2)}(?:errors?|warnings?|failures?)`,
);

/** Whether a clause is a definition, a success criterion or a fact about the world, and so not about this code. */
export function isGeneralFact(clause: string, { before }: Denial): boolean {
  if (PASSING_CHECK.test(clause) || (DEFINITION.test(before) && !/^(?:this|that|which) /.test(before))) return true;
  if (isAboutToday(clause) || (clause.includes('CODE') && !ABOUT_THE_WORLD.test(clause))) return false;
  const subject = ABOUT_THE_WORLD.exec(clause)?.[0];
  return (
    PROPERTY_OF_A_KIND.test(clause) ||
    (subject !== undefined &&
      subject === before.replace(/ (?:has|have|is|are|typically have)$/, '') &&
      !/^(?:users|people) can/.test(clause))
  );
}

/** "currently", "the existing", "in the codebase" */
const TODAY = phrase(
  `currently|today|presently|at present|right now|at the moment|as it stands|as things stand|so far|yet$|as of now|(?:the|our) (?:existing|current)|codebase|^(?:the )?(?:host|core|upstream|repo|repository)|nothing (?:else )?in (?:CODE|the (?:plugin|repo|code))|anywhere in`,
);

/** Whether the words themselves say that they are about the code as it is. */
export const isAboutToday = (words: string): boolean => TODAY.test(words);

export const hasOwnVerb = (clause: string): boolean =>
  FINITE_VERB.test(clause) ||
  /^(?:today |currently |at present )?(?:nothing|none|neither|(?:no|only) [^ ]+) (?:[^ ]+ ){0,4}[a-z]+s /.test(clause);
