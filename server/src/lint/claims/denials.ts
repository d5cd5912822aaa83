import { ADVERBS, anyOf, AUXILIARY, BE, gap, PARTICIPLE, phrase } from './vocabulary';

const FIND = anyOf(
  'find found locate located spot spotted see seen identify discover trace come_across turn_up detect',
);
const ABSENT = anyOf(`
  absent missing lacking non-?existent orphaned dead unreachable unavailable undefined unset unread unwritten inaccessible
  hookless gone a_stub a_no-op write-only
  un(?:used|referenced|tested|called|authenticated|implemented|documented|validated|checked|handled|escaped|saniti[sz]ed)
  un(?:filtered|guarded|protected|supported|bounded|indexed|cached|covered|registered|wired|hooked|encrypted|limited|typed)
  un(?:translated|logged|paginated|throttled|exported|exercised|enforced|consumed|versioned|signed|monitored|verified)
  un(?:caught|populated|imported|restricted|filterable|hookable|configurable|declared|initiali[sz]ed|mapped|prepared|gated)`);
/** Participles and adjectives that judge or prescribe, and so describe no code. */
const OPINION = anyOf(`
  needed required allowed permitted recommended expected intended supposed meant planned wanted desired warranted decided
  acceptable desirable advisable reasonable feasible viable suitable applicable negotiable interested concerned worried
  convinced affected impacted changed touched modified complicated related requested justified bothered reliable`);
const MENTAL = anyOf(`
  need want wish care mind matter know think believe mean make_sense like understand agree feel hurt help intend plan
  recommend justify warrant belong count say tell be_sure wait afford decide judge promise guarantee`);
const STATE = `(?!${OPINION}(?: |$))${anyOf(`
  ${PARTICIPLE} [a-z-]+[ai]ble present public there in on among part_of anywhere aware in_use thread-safe idempotent atomic
  [a-z]+-aware`)}`;
const SOLE = anyOf('only sole single one lone');
const FEW = anyOf('one a_single once two twice three four \\d+');

/** The ways to say that something is absent, never happens or is the only one. */
const DENIALS = [
  'never|nowhere|no longer|at no (?:point|time|stage)',
  // Absence as a subject or an object.
  `^${ADVERBS}(?:no|zero|nothing|none|neither|nobody|not (?:one|a single|any|even one)) [^ ]+ [^ ]+`,
  `^(?:no|zero) [^ ]+ (?:exists?|found)|^nothing [^ ]+s`,
  `(?<!^)(?<!(?:with|for|to|of|at|than|or|defaults?|returns?|from|be) )(?:no|zero|neither) [^ ]+`,
  `(?<!^)(?<!(?:for|than|or|returns?) )(?:nothing|none of|nobody)|(?:has|have|are|is|found|defines|by|in) none`,
  `(?:has|have|with|are|found|finds|shows|returns|returned|gives) (?:0|no|zero) ${gap(1)}(?:hits|matches|results|callers|references|usages|uses|tests|coverage|listeners)`,
  `(?:ships?|shipped|comes?|runs?) with no|${AUXILIARY} not (?:a single|one|any)`,
  // A negated verb.
  `(?<!^)(?:does|do|did) ${ADVERBS}not (?!only )(?!${ADVERBS}${MENTAL}(?: |$))[^ ]+|^does not (?!${MENTAL} )[^ ]+|^nor ${AUXILIARY}`,
  `(?:is|are|was|were|has|have|had) ${ADVERBS}not ${ADVERBS}(?:been )?${ADVERBS}${STATE}`,
  `there (?:is|are) not|(?:has|have) yet to|^not ${ADVERBS}(?:implemented|used|called|exposed|tested|supported|referenced|found)`,
  `(?:can|could) ${ADVERBS}not (?!${ADVERBS}${MENTAL}(?: |$))[^ ]+|(?:unable|impossible|fails|failed|neglects|forgets) to`,
  `(?:am|have|did|was) not ${gap(3)}${FIND}|(?:not|without) ${gap(6)}anywhere`,
  // Absence in a verb, an adjective or a preposition.
  `lacks?|lacked|lacking|omits|leaves out|devoid of|(?:lack|absence) of|ignores|stops short of`,
  `${BE} ${ADVERBS}${ABSENT}|${BE} ${gap(3)}and ${ADVERBS}${ABSENT}|(?:leaves|left) ${gap(4)}${ABSENT}`,
  `(?:is|are) (?:an? )?${ADVERBS}(?:orphan|orphaned|unused|dead|leftover|vestigial)|dead (?:code|weight)|^missing (?:from|in)`,
  `${BE} (?:omitted|left out) (?:from|of|in)`,
  `(?:[a-z]+[^s ]s|${PARTICIPLE}|run|ship|come|go) ${gap(7)}without [^ ]+`,
  `(?:comes?|came|turns?|turned) (?:up|back) (?:empty|empty-handed|blank|dry)|(?:drew|draws) a blank`,
  // Being the only one.
  `(?:the|its|their|our|[^ ]+'s|CODE s) (?:only|sole|lone|one and only)|(?:is|are) the ${SOLE} (?:place|caller|point|spot|consumer|entry|writer|reader)`,
  `^${ADVERBS}only [^ ]+ [^ ]+|(?<!not )(?:only|solely|exclusively)(?! (?:$|needs?|wants?|takes a|a matter))|CODE alone|alone in`,
  `(?:just|exactly|precisely) ${FEW} ${gap(1)}(?:places?|callers?|sites?|files?|spots?|locations?|consumers?|references?|uses?|usages?|hooks?|filters?|class|module|function|listener|handler|template|test)`,
  `(?:called|used|referenced|read|fired|appears|occurs|invoked|written|set) ${gap(1)}(?:just|exactly) (?:once|one)`,
  `(?:has|have|from|in) (?:a single|one) (?:caller|call site|place|consumer|reference|usage)|^(?:just|exactly) one`,
].map(phrase);

/** Set phrases in which a negative word denies nothing about code. */
const IDIOMS = new RegExp(
  phrase(
    `not (?:only|just|null)|no (?:matter|doubt|problem|wonder|worries|more than|less than|later than|fewer than|longer than|big deal)|` +
      `(?:there is )?no (?:need|reason|point in|harm|rush|objections?|preference|opinion|idea|plans? to|risk|deadline|consensus)|` +
      `nothing (?:but|more than|special|fancy|wrong|to do with|to worry)|or not|yes or no|never mind|no longer (?:needed|necessary)|` +
      `(?:only|sole) (?:[^ ]+ )?(?:question|risk|downside|drawback|concern|catch|cost|change|changes|choice|alternative|difference|thing left|decision)|` +
      `without (?:a doubt|delay|issues?|problems?|errors?|trouble)|read only|(?:from|at|to|is|of|than) zero$|` +
      `can not be (?:done|built|delivered|added|implemented|achieved|met|satisfied|made|scoped|shipped)`,
  ).source,
  'g',
);

export interface Denial {
  /** The clause's words up to the denial, and from it on. */
  before: string;
  after: string;
}

/** The first wording of absence in a clause. */
export function denialIn(clause: string): Denial | undefined {
  const text = clause.replace(IDIOMS, 'IDIOM');
  const starts = DENIALS.map((pattern) => pattern.exec(text)).flatMap((found) => {
    if (!found) return [];
    // "Runs without" is matched from its verb, but what stands before "without" sets the mood.
    return found.index + Math.max(0, found[0].indexOf('without'));
  });
  const at = Math.min(...starts);
  return starts.length > 0 ? { before: text.slice(0, at).trimEnd(), after: text.slice(at) } : undefined;
}
