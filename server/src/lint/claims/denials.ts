import {
  ADVERBS,
  anyOf,
  AUXILIARY,
  BE,
  FIND,
  gap,
  PARTICIPLE,
  PEOPLE,
  anyRowOf,
  type PatternTable,
} from './vocabulary';

/** These name something that is done, or that a plan leaves alone, and nothing absent. */
const NOT_ABSENCE = anyOf(`
  changed touched affected modified altered expected related decided resolved needed wanted intended published installed
  scheduled linked subscribed locked packed seriali[sz]ed slashed wrapped mounted zipped loaded blocked quoted pinned ified ited
  derlined ticked selected assigned`);
/** "missing", "unused", "a stub" */
const ABSENT = anyOf(`
  absent missing lacking non-?existent orphaned dead inaccessible hookless gone a_stub a_no-op(?!_(?!in|for|on|and|that|today|here|at)[a-z]) write-only
  un(?!${NOT_ABSENCE}(?:_|$))[a-z]+ed un(?:reachable|available|set|read|written|caught|filterable|hookable|configurable)`);
/** Participles and adjectives that judge or prescribe, and so describe no code. */
const OPINION = anyOf(`
  needed required allowed permitted recommended expected intended supposed meant planned wanted desired warranted decided
  acceptable desirable advisable reasonable feasible viable suitable applicable negotiable interested concerned worried
  convinced affected impacted changed touched modified complicated related requested justified bothered reliable`);
/** "We do not need it" says nothing of the code. */
const MENTAL = anyOf(`
  need want wish mind matter think believe mean make_sense like agree feel hurt help intend plan
  recommend justify warrant belong be_sure exceed afford decide judge promise guarantee`);
/** What follows "is not" in a claim: "validated", "filterable", "present". */
const STATE = `(?!${OPINION}(?: |$))${anyOf(`
  ${PARTICIPLE} [a-z-]+[ai]ble present public there in on among behind under inside within part_of anywhere aware in_use thread-safe idempotent atomic
  [a-z]+-aware`)}`;
/** "Without touching the base class" is a plan. */
const CHANGING = `(?:any |a )?${anyOf('touching changing modifying editing affecting breaking needing requiring having forking patching changes? edits? modifications?')}`;
const USES = anyOf(`
  hits matches results callers call_sites references usages uses tests coverage listeners subscribers importers consumers
  dependents hooks filters`);
const SOLE = anyOf('only sole single one lone');
const FEW = anyOf('one a_single once two twice three four \\d+');

/** The ways to say that something is absent, never happens or is the only one. */
export const DENIALS: PatternTable = {
  never: ['the importer never saves', 'never|nowhere|no longer|at no (?:point|time|stage)'],
  noAsSubject: [
    'no code reads it',
    `^${ADVERBS}(?:no|zero|nothing|none|neither|nobody|not (?:one|a single|any|even one)) [^ ]+ [^ ]+`,
  ],
  noneExists: [
    'no hook exists',
    `^(?:no|zero) [^ ]+ (?:exists?|found)|^nothing [^ ]+s|^(?:no|zero) ${USES}$|(?:appears?|seems?) to be no`,
  ],
  noAsObject: [
    'the plugin has no hook',
    `(?<!^)(?<!(?:with|for|to|of|at|than|or|defaults?|from|be) )(?:no|zero|neither) [^ ]+`,
  ],
  nothingAsObject: [
    'the handler does nothing',
    `(?<!^)(?<!(?:for|than|or) )(?:nothing|none of|nobody)|(?:has|have|are|is|found|defines|by|in) none`,
  ],
  zeroUses: [
    'it has 0 callers',
    `(?:has|have|with|are|found|finds|shows|returns|returned|gives) (?:0|no|zero) ${gap(1)}${USES}|(?:has|have|there are|found|contains?) 0 [^ ]+`,
  ],
  zeroCoverage: [
    'its coverage is zero',
    `(?:coverage|usage|count) ${gap(6)}(?:is|at) (?:0|nil|zero|IDIOM$)|^(?:with no|without (?!${CHANGING})(?:any|an?)|without (?!${CHANGING})[^ ]+$) ?[^ ]*|(?:is|are) ${ADVERBS}not ${ADVERBS}(?:a thing|a concept|something)`,
  ],
  withNo: [
    'it ships with no tests',
    `(?=with no )(?<=${PARTICIPLE} ${gap(5)})with no [^ ]+|(?:ships?|shipped|comes?|runs?) with no|${AUXILIARY} not (?:a single|one|any)`,
  ],
  doesNot: [
    'the sorter does not check it',
    `(?<!^)(?:does|do|did) ${ADVERBS}not (?!only )(?!${ADVERBS}${MENTAL}(?: |$))[^ ]+|^does not (?!${MENTAL} )[^ ]+|^nor ${AUXILIARY}|(?:does|[^ ]+ do|did|could) not$`,
  ],
  isNot: [
    'the id is not validated',
    `(?:is|are|was|were|has|have|had) ${ADVERBS}not ${ADVERBS}(?:been )?${ADVERBS}${STATE}`,
  ],
  notADependency: ['CODE is not a dependency', `is ${ADVERBS}not ${ADVERBS}a dependency`],
  thereIsNot: [
    'there is not one today',
    `there (?:is|are) not|(?:has|have) (?:yet to|not got)|^not ${ADVERBS}(?!${OPINION}(?: |$))(?:${PARTICIPLE}|present|available|filterable)`,
  ],
  canNot: [
    'themes can not replace it',
    `(?:can|could) ${ADVERBS}not (?!${ADVERBS}${MENTAL}(?: |$))[^ ]+|(?:unable|impossible|fails|failed|neglects|forgets) to`,
  ],
  notFound: ['i did not find a test', `(?:am|have|did|was) not ${gap(3)}${FIND}|(?:not|without) ${gap(6)}anywhere`],
  lacks: [
    'the adapter lacks retries',
    `lacks?|lacked|lacking|omits|leaves out|devoid of|(?:lack|absence) of|ignores|stops short of`,
  ],
  isAbsent: [
    'the method is missing',
    `${BE} ${ADVERBS}${ABSENT}|${BE} ${gap(3)}and ${ADVERBS}${ABSENT}|(?:leaves|left) ${gap(4)}${ABSENT}`,
  ],
  isLeftover: [
    'it is dead code',
    `(?:is|are) (?:an? )?${ADVERBS}(?:orphan|orphaned|un(?:used|referenced|tested|called|documented)|dead|leftover|vestigial)|(?<!(?:the|any|removes|deletes) )dead (?:code|weight)|^missing (?:from|in)`,
  ],
  isOmitted: ['the field is omitted from the response', `${BE} (?:omitted|left out) (?:from|of|in)`],
  searchCameUpEmpty: [
    'the search came up empty',
    `(?:comes?|came|turns?|turned) (?:up|back|away) (?:empty|empty-handed|blank|dry)|(?:drew|draws) a blank`,
  ],
  noTrace: [
    'no trace of it',
    `^not a (?:[^ ]+ )(?:of|in) [^ ]+ [^ ]+|^no (?:sign|trace|mention) of|(?:is|are) (?:free|short) of (?:any|the|an?)`,
  ],
  theOnly: [
    'it is the only caller',
    `(?:the|its|their|our|[^ ]+'s|CODE s) (?:only|sole|lone|one and only)|(?:is|are) the ${SOLE} (?:place|caller|point|spot|consumer|entry|writer|reader|${gap(2)}(?:that|which|where))`,
  ],
  exactlyOnePlace: [
    'it is read in just one place',
    `(?:just|exactly|precisely) ${FEW} ${gap(1)}(?:places?|callers?|sites?|files?|spots?|locations?|consumers?|references?|uses?|usages?|hooks?|filters?|class|module|function|listener|handler|template|test)`,
  ],
  exactlyOnce: [
    'it is called exactly once',
    `(?:called|used|referenced|read|fired|appears|occurs|invoked|written|set) ${gap(1)}(?:just|exactly) (?:once|one)`,
  ],
  singleCaller: [
    'it has a single caller',
    `(?:has|have|from|in) (?:a single|one) (?:caller|call site|place|consumer|reference|usage)|^(?:just|exactly) one`,
  ],
  onlyAsSubject: ['only the job writes it', `^${ADVERBS}only (?!after|before|for|then)[^ ]+ [^ ]+|CODE alone|alone in`],
  skipsEntirely: [
    'it skips the cache entirely',
    `(?:skips|bypasses) ${gap(5)}(?:entirely|altogether|completely)|(?:silently|simply) (?:drops|ignored|dropped|discards|discarded|swallows)`,
  ],
  hasUnused: [
    'it contains three unused exports',
    `(?:has|have|contains?|there (?:is|are)|found) ${gap(2)}(?:unused|unreferenced|dead|untested) [^ ]+`,
  ],
  unchecked: [
    'the value is echoed unescaped',
    `un(?:escaped|saniti[sz]ed|validated|checked|filtered|encrypted|used|read|tested)(?:$| in| into| to| by| on| from)`,
  ],
};

/** These as often qualify a positive statement, so they count only in a whole clause. */
export const WEAK_DENIALS: PatternTable = {
  without: [
    'it runs without a nonce',
    `(?=without)(?<=(?:[a-z][^s ]s|${PARTICIPLE}|run|ship|come|go|is|are) ${gap(7)})(?<!(?:can|lets?|allows?) ${gap(9)})(?<!^(?:the |all )?[a-z]+s )without (?!${CHANGING})[^ ]+`,
  ],
  only: [
    'it is used only by the table',
    `(?:only|solely|exclusively)(?! (?:needs?|wants?|takes a|a matter|after|before|once)(?: |$))(?: [^ ]+|(?<=${PARTICIPLE} (?:by|in|from|on) ${gap(4)}only)$)`,
  ],
};

const [DENIAL, WEAK_DENIAL] = [anyRowOf(DENIALS), anyRowOf(WEAK_DENIALS)];

/** Set phrases in which a negative word denies nothing about code. */
export const IDIOMS: PatternTable = {
  notOnly: [
    'not only',
    `not (?:only|just|null)|no (?:matter|doubt|problem|wonder|surprise|secret|accident|coincidence|worries|more than|less than|later than|fewer than|longer than|big deal)`,
  ],
  isNoSuchThing: ['it is no test of that', `(?<=(?:CODE|it|this|that) )is no (?!longer|more)[^ ]+`],
  noNeed: [
    'there is no need',
    `(?:there is )?no (?:need|reason|point in|harm|rush|objections?|preference|opinion|idea|budget|appetite|interest in|desire|intention|time to|choice but|plans? to|risk|deadline|consensus)`,
  ],
  doNotKnow: [
    'we do not know',
    `(?:i|we|they|${PEOPLE}) (?:does|do|did|can|could) not ${ADVERBS}(?:know|care|understand|say|tell|wait)`,
  ],
  nothingSpecial: [
    'nothing special',
    `(?:is|are) nothing but|none of (?:this|that) (?:is|matters)|(?:took|takes|costs?) only|nothing (?:more than|special|fancy|wrong|to do with|to worry)|or not|yes or no|never mind|no longer (?:needed|necessary)`,
  ],
  onlyRisk: [
    'only risk',
    `(?:only|sole) (?:[^ ]+ )?(?:question|risk|downside|drawback|concern|catch|cost|change|changes|choice|alternative|difference|thing left|decision)`,
  ],
  withoutTrouble: [
    'without trouble',
    `without (?:a doubt|delay|issues?|problems?|errors?|trouble)|read only|(?:from|at|to|of|than) zero$`,
  ],
  canNotProceed: ['can not proceed', `can not (?:proceed|continue|deliver|ship|waive|approve)|no additive`],
  canNotDoIt: [
    'can not build it',
    `can not (?:do|make|build|implement|meet|fulfill?|scope) (?:it|this|that|the (?:change|request|feature))`,
  ],
  canNotBeDone: [
    'can not be done',
    `can not be (?:done|built|delivered|added|implemented|achieved|met|satisfied|fulfilled|completed|honou?red|made|scoped|shipped)`,
  ],
};
const IDIOM = new RegExp(anyRowOf(IDIOMS).source, 'g');

export interface Denial {
  /** The clause's words up to the denial, and from it on. */
  before: string;
  after: string;
  /** It is one of `WEAK_DENIALS`. */
  isWeak: boolean;
}

/** The first wording of absence in a clause. */
export function denialIn(clause: string, opener: string): Denial | undefined {
  // As in "It is in the docs but not in the model".
  if (opener === 'but' && /^not (?:in|by|from|on|for|to|[a-z]+ed)\b/.test(clause))
    return { before: '', after: clause, isWeak: false };
  const text = clause.replace(IDIOM, 'IDIOM');
  const plain = DENIAL.exec(text);
  const at = (plain ?? WEAK_DENIAL.exec(text))?.index;
  return at === undefined ? undefined : { before: text.slice(0, at).trimEnd(), after: text.slice(at), isWeak: !plain };
}
