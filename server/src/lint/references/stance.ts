import type { Mention, Sentence } from './mentions';
import type { Zone } from './zones';

/** How a sentence speaks of something that it mentions. */
export type Stance =
  /** "Create `a.js`" */
  | 'made'
  /** "There is no `a.js`", "such as `a.js`" or "WordPress's `a.js`" */
  | 'aside'
  /** "the existing `a.js`" or "Modify: `a.js`" */
  | 'insisted'
  /** "`a.js` sorts the rows." */
  | 'stated'
  /** "Files: `a.js`" */
  | 'listed'
  /** "Sort the rows in `a.js`." */
  | 'planned';

const either = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
const pattern = (source: string): RegExp => new RegExp(source);

/** The rest of a list of mentions, as the `, PATH and ` of "Create PATH, PATH and ". */
const LIST = String.raw`(?:[A-Z]+(?: \([^()]{0,40}\))?(?:, |,? and |,? or | ?[+/&] ?))*`;
const MAKES = either(`create creating add adding new introduce introducing write writing generate scaffold implement
  implementing define extract extracting rename renaming move moving split produce expose build make port declare
  export name call_it named called`);
/** Not the noun of "the export path" or "each write". */
const AS_VERB = String.raw`(?!(?<=\b(?:the|each|every|its) )(?:export|build|write|port|name|create|add) [a-z]+ [a-z]+s |(?<=\b(?:each|every) )(?:export|build|write) |(?<=\bthe (?:[a-z]+ )?)build )`;
const MAKES_ANYTHING = pattern(
  String.raw`\b${AS_VERB}${MAKES}\b(?! (?:by|from|in|at|on|when|is|are)\b)|\b(?:adds|introduces|gains?|gets(?! (?:its|their) )|needs?|becomes?)\b|^\W*(?:added|created) |(?:→|->|=>) ?${LIST}$`,
);
const PUTS = either(`create creating new move extract split copy save write generate put place document be_\\w+`);
/** "Create a small helper, PATH", "moved to PATH" or "writes PATH"; not "add a check to PATH". */
const MAKES_FILE = pattern(
  String.raw`\b${AS_VERB}(?:${MAKES}|creates|created|adds|added|generates|generated|writes|produces|outputs?|emits|saves?|tests?(?=:))\b(?:(?! (?:to|in|into|inside|of|from|for|with|like|at|on|by|using) )[^.;]){0,60}$|` +
    String.raw`(?<!\b(?:is|are) )\b${PUTS}\b(?! is (?:stored|kept) in ).{0,120}(?:\b(?:to|into|as|at|in|under)|:) ${LIST}$|` +
    String.raw`\b(?:mov|renam|extract|cop[yi]|sav|writ|generat|output|compil|buil)\w*\b.{0,120}\b(?:to|into|as) ${LIST}$|[A-Z]\)? ?(?:→|->|=>) ?${LIST}$`,
);
/** "PATH has a test named ". */
const HAS_ONE_NAMED =
  /^(?:(?:PATH|NAME) (?:already )?(?:has|contains|defines|exports)|there is(?: already)?) an? (?:[a-z]+ ){1,2}(?:named|called) $/;
/** "rows with no date are sorted by ": whatever the subject says, this is what does the work. */
const DONE_BY =
  /\b(?:is|are) (?!replaced|superseded|added|created|introduced|provided)[a-z]+ed (?:by|through|via|using) (?:the )?$|(?<=[A-Za-z] )gets (?:its|the|their) [a-z ]{1,30} from (?:the )?$/;
/** "the existing " is there, even where the sentence removes or replaces it. */
const THE_EXISTING = /\b(?:the|our|its) existing (?:[a-z-]+ )?$/;
const IS_ALREADY = /^ (?:is|are) already /;
const IS_NEW =
  /^[^.;A-Z]{0,25}[(|—–:-] ?(?:an? )?(?:new|create|created|add|added|to (?:be )?(?:create|add|write)\w*|planned|proposed|todo|generated|optional)\b(?! (?:[A-Z]|an? |the ))|^(?:(?! (?:before|after|when|until) )[^.;]){0,40}\b(?:(?:is|are) (?:an? )?new|(?:is|are|be|gets?) (?:created|added|generated|written|built|introduced)(?! by [A-Z]))\b/;

const DENIES =
  either(`no not never nothing nobody none neither nor without lacks? lacking missing absent instead_of rather_than
  unlike remove[ds]? delete[ds]? dropped deprecated former(?:ly)? previous(?:ly)? old legacy was were had used_to
  replace[ds] renamed moved avoid grep search(?:ing)?_for nonexistent non-existent stale obsolete wrong incorrect(?:ly)? typo`);
const DENIED_BEFORE = pattern(String.raw`(?:\b${DENIES}|n't)\b(?:(?! but )[^;])*$`);
const DENIED_AFTER =
  /^(?:(?! but | and (?![A-Z])| which | that )[^;]){0,80}?(?:(?:(?<!, )\bnot|n't|\bno longer|\bnever)(?: \w+)? (?:exists?|found|present|there|defined|available|implemented|created|installed|used|called|needed|in|yet|committed|tracked|fired?)\b|\b(?:missing|absent|removed|deleted|gone|renamed|moved|replaced|dropped|nowhere|unused|dead code|ignored|gitignored|untracked|(?:0|no|zero) (?:hits|matches|results|call\w+|call sites))\b|[|:] ?(?:no|none|❌))/;
/** "duplicates are dropped in " tells what a file does, and denies nothing. */
const DROPPED_IN = /^[a-z]+s are (?:dropped|removed|deleted) in $/;
/** These put what follows them in doubt, and not what went before: "`a()` checks if it is there". */
const EXAMPLE_BEFORE = /\b(?:e\.g|eg\b|such as|(?<!just )like (?![a-z])|say\b|imagine|suppose|if\b|whether|unless)/;
const EXAMPLE =
  /\b(?:for (?:example|instance)|examples?\b|something like|hypothetical|(?<!\b(?:checks?|tests?|determines?|decides?|returns?(?: [a-zA-Z]+)?|throws?|raises?|fails?|skips?) )(?:if|unless)\b|or similar|or wherever|or equivalent|maybe|perhaps|probably|likely|assum\w+|unverified)|\?$/;
const PLACEHOLDER = /(?:^|[^a-z])(?:foo(?!t)|^bar\b|baz|yyyy|nnn|your|my(?![a-z])|example|something)|path\/to|xxx/i;
const SOMEONE_ELSES = pattern(
  String.raw`\b${either(`wordpress woocommerce (?<!the_)core(?!.*[—–]) upstream library libraries framework built-?in native stdlib sdk
    third-party browser's reference_implementation (?<!the_|this_|our_)repo(?:sitory)?'s other_(?:repo|project|plugin)\\w* user's users'`)}\b|\b(?!(?:project|plugin|app|it|that|there|today)')[a-z]+'s (?:[a-z]+ )?(?:api|service)\b|(?<!\b(?:the|this|our|an?|each|every) (?:[a-z]+ )?)\b(?!(?:it|that|there|here|today)')[a-z]+'s $`,
);

const INSISTS = pattern(
  String.raw`\b(?:(?:existing|current)(?: [a-z-]+){0,2}|reus(?:es?|ing)(?: [a-z-]+){0,3}):? \(?${LIST}$|\balready(?: (?!so |and |but )[a-z-]+){1,7},? ${LIST}$`,
);
const INSISTS_AFTER =
  /^(?: [a-z]+)?(?: (?:in|from) PATH| \(PATH\))?,? (?:which )?(?:is |are )?(?:already|currently|an existing|we can reuse)\b/;
const INSISTS_ON_FILE = pattern(
  String.raw`(?:^|[^a-z] ?)(?:modify|edit|update|change|see|read|open|(?:files? )?(?:to modify|modified)):? ${LIST}$|\b(?:pattern|convention|style|approach)s? (?:\w+ )?(?:in|of|from) ${LIST}$`,
);

const FUTURE = pattern(
  String.raw`\b${either(`will would should shall must could may might needs? needed going_to to_be plan(?:ned|s)_to
    propos\\w+ recommend\\w* consider later eventually afterwards todo let's i'd can_be(?!_found)`)}\b|'ll\b|\b(?:after|once) (?:this|that|the change|phase|task|step)\b|(?<!right )\bnow\b`,
);
const COMMAND = pattern(
  String.raw`(?:^|[:|;—–] ?|\bthen |, )[^a-zA-Z]{0,9}${either(`${MAKES} use call update change modify edit replace remove
    delete run test verify check ensure confirm wire import register pass set put keep return append insert extend
    follow mock wrap convert refactor switch apply store render show handle include copy place install configure
    document assert expect commit hook fire emit read load send give let try start open fix swap inject thread`)} (?!(?:is|are|was|of|has|by|via|through)\b)`,
);
/** Any other verb at the start, as in "sort the rows". */
const OPENS_WITH_VERB = pattern(
  String.raw`^[^a-zA-Z]{0,9}(?!${either(`in on at for from with by of to as and but so then when while where since because after
    before during inside under through via without once until today here there only also both all now see note per like`)} )[a-z]+(?<![^s]s|ed|ing|ly) (?:the|an?|each|every|all) `,
);
/** A verb of the present tense, after its subject. */
const PRESENT_VERB =
  /\b(?:is|are|has|have|does|there's)\b|(?:[A-Z](?: [a-z]+)?|\)|\bit|\bwhich|\bthat|\b(?:the|this|each|every)(?: [a-z-]+){1,3})\)? (?:[a-z]+-)?[a-z]{2,}s\b|^(?:[a-z]+s|we) (?:come|go|live|pass|run|use|get|call|rely|depend)\b|^(?:(?:currently|today),? )?[a-z]+ [a-z]+s (?:in|at|on|through|from) |[A-Z], [a-z]{2,}s (?:the|an?|each|every|all) /;

/** A whole sentence, whatever its verb: words of its own, and a full stop. */
const WHOLE_SENTENCE = /^[a-z]+(?<!ing),? (?:[a-zA-Z'-]+,? ){3}.*\.$/;
/** The first row of a table that lays out work. */
const TABLE_OF_WORK =
  /\b(?:change|action|after|new|to|target|purpose|responsibilit|role|description|test|task|step|phase|expected|scenario|case|mitigation|decision|choice|option|approach|fix|plan|propos)/i;

/** Whether the mention's cell says something of it in words, in a table that lays out no work. */
function isToldInCell({ before, after, sentence }: Mention): boolean {
  const cell = `${before.split('|').at(-1)} ${after.split('|', 1)[0]}`;
  return /[a-z]{2} .*[a-z]{2}/.test(cell) && !TABLE_OF_WORK.test(sentence.block.header ?? '');
}

/** Tests each sentence once, however many mentions it has. */
function oncePerSentence(test: (words: string) => boolean): (sentence: Sentence) => boolean {
  const known = new WeakMap<Sentence, boolean>();
  return (sentence) => {
    const result = known.get(sentence) ?? test(sentence.words);
    known.set(sentence, result);
    return result;
  };
}

const plans = (words: string): boolean => FUTURE.test(words) || COMMAND.test(words) || OPENS_WITH_VERB.test(words);
export const isPlanned = oncePerSentence(plans);
/** "It is in PATH; read that first": what a later clause plans leaves the first one a statement. */
const LATER_CLAUSE = /; |, so |(?<=^(?:because|since) [^,]+), /;
/** Where the page describes the code, neither does "PATH has it, which will help" or "and should stay". */
const LATER_PLAN = /, which | and (?=will |should |must )/;
const opensWithPlan = oncePerSentence((words) => plans(words.split(LATER_CLAUSE, 1)[0] ?? ''));
/** The words around a mention, as far as a semicolon on each side. */
export const clauseOf = ({ before, after, kind }: Mention): string =>
  before.slice(before.lastIndexOf(';') + 1) + kind.toUpperCase() + after.split(';', 1)[0];
/** Whether its own clause says that it tells of the code as it is, whatever section it is in. */
export const isMarkedAsToday = (mention: Mention): boolean =>
  /^[^a-zA-Z]*(?:the )?existing |\b(?:today(?!')|currently|at present|right now|at the moment)\b/.test(
    clauseOf(mention),
  );
const givesExample = oncePerSentence((words) => EXAMPLE.test(words));
const isDeclarative = oncePerSentence((words) => PRESENT_VERB.test(words) || WHOLE_SENTENCE.test(words));

/** Whether the sentence says that this is to be made. A name is made by any such verb, since its object is hard to tell. */
export function isMade({ kind, before, after }: Mention): boolean {
  if (IS_NEW.test(after)) return true;
  if (kind === 'citation' && /(?:→|->) $/.test(before)) return false;
  if (INSISTS.test(before) || IS_ALREADY.test(after) || HAS_ONE_NAMED.test(before) || DONE_BY.test(before))
    return false;
  return (kind === 'path' || kind === 'citation' ? MAKES_FILE : MAKES_ANYTHING).test(before);
}

export const isSomeoneElses = ({ before }: Mention): boolean => SOMEONE_ELSES.test(before);

export const isDenied = ({ before, after }: Mention): boolean =>
  (DENIED_BEFORE.test(before) &&
    !DROPPED_IN.test(before) &&
    !DONE_BY.test(before) &&
    !THE_EXISTING.test(before) &&
    !IS_ALREADY.test(after)) ||
  DENIED_AFTER.test(after);

export function stanceOf(mention: Mention, zone: Zone): Stance {
  const { kind, text, before, after, sentence } = mention;
  if (isMade(mention)) return 'made';
  const isExample =
    zone === 'elsewhere' ||
    givesExample(sentence) ||
    EXAMPLE_BEFORE.test(before) ||
    PLACEHOLDER.test(text.replace(/^(?!.*path\/to).*\/(?=.)/, ''));
  if (isExample || isDenied(mention) || isSomeoneElses(mention)) return 'aside';
  if (INSISTS.test(before) || INSISTS_AFTER.test(after)) return 'insisted';
  if (kind === 'path' && INSISTS_ON_FILE.test(before)) return 'insisted';
  // A clause in the present tense stands, whatever the rest of the sentence plans.
  const isSubject =
    /^ (?:has|contains|defines|exports|holds|calls|uses|is (?:defined|declared|implemented) in) /.test(after) &&
    /^(?:[a-z ]+: )?$/.test(before);
  const isObject = /^PATH (?:defines|declares|exports) $/.test(before);
  const isInPlan = LATER_CLAUSE.test(before) ? isPlanned(sentence) : opensWithPlan(sentence);
  const isBeforePlan =
    zone === 'today' && !plans(`${before}NAME${after.split(LATER_PLAN, 1)[0]}`) && LATER_PLAN.test(after);
  if (isInPlan && !isBeforePlan && !isSubject && !isObject) return 'planned';
  if (/^(?: (?!table|column|index|row)[a-z]+)? exists\b/.test(after)) return zone === 'outcome' ? 'stated' : 'insisted';
  if (isMarkedAsToday(mention) && sentence.block.kind !== 'row') return 'stated';
  // Among steps, "PATH — tests that it stops" tells what is to be written there.
  if (zone === 'steps' && kind === 'path' && before === '' && /^(?::| [—–-]) /.test(after)) return 'listed';
  if (sentence.block.kind === 'row') return isToldInCell(mention) ? 'stated' : 'listed';
  return sentence.block.kind !== 'heading' && isDeclarative(sentence) ? 'stated' : 'listed';
}
