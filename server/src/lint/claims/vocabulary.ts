// Word classes, as pieces of regular expressions over a clause's words.

/** A group that matches any of these space-separated words. An underscore joins the words of a phrase. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

/** A pattern over whole words: a hyphenated word, such as "read-only", never matches in part. */
export const phrase = (pattern: string): RegExp => new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`);

/** Patterns by name, each with a clause that it matches. */
export type PatternTable = Record<string, [example: string, pattern: string]>;

export const anyRowOf = (table: PatternTable): RegExp =>
  phrase(
    Object.values(table)
      .map(([, pattern]) => pattern)
      .join('|'),
  );

/** Up to so many words. Every gap is bounded, which keeps matching linear. */
export const gap = (words: number): string => `(?:[^ ]+ ){0,${words}}?`;

export const BE = anyOf('is are was were been remains? stays? go(?:es)? sits? gets? seems? appears? looks? left');
export const AUXILIARY = anyOf('is are was were has have had does do did can could');
// V8 unrolls a repeat of up to three, which makes the patterns that hold this much slower to compile.
export const ADVERBS = `(?:${anyOf('[a-z]+ly altogether therefore thus however long almost yet even ever still also just now all both today always often being to_be')} ){0,4}`;
export const DETERMINER = anyOf('the a an this these those each every all any its their our your some both');

export const PARTICIPLE = anyOf(`
  [a-z-]{2,}ed set reset unset read written rewritten overwritten run sent shown hidden kept built rebuilt found thrown
  caught bound held made taken given put split seen told torn hit met lost drawn chosen done`);

export const PEOPLE = anyOf(`
  users? customers? clients? requesters? reporters? agenc(?:y|ies) people owners? admins? administrators? merchants?
  editors? authors? members? subscribers? visitors? voters? commenters? stakeholders? maintainers? managers? teams? he she
  they someone somebody nobody everyone anyone support sales marketing legal product readers? teachers? buyers? folks`);

export const CODE_THINGS = anyOf(`
  CODE code codebase repo repository plugin theme host core source hooks? filters? actions? functions? methods? class(?:es)?
  modules? routes? endpoints? handlers? listeners? callers? callbacks? controllers? templates? columns? index(?:es)? schemas?
  migrations? options? settings? helpers? api sdk library app importer exporter adapters? shortcodes? cron quer(?:y|ies)
  tables? parser serializer middleware constants? meta`);

/** Verbs in the form that opens an order. Many are nouns too, so what follows them decides. */
export const VERBS = anyOf(`
  abort accept add adjust allow always analy[sz]e answer append apply approve ask attach avoid back bail begin block build bump
  cache call cancel cap catch change choose cite clean clear close collect commit compare configure consider continue convert
  copy cover create decide declare default defer define delete deploy describe design detect disable display do document
  drop edit emit enable end enforce enqueue escalate escape exclude exit explain export expose extend extract fail fall fetch
  fill filter find finish fire fix flag focus follow generate give go grep guard handle hide hook identify ignore implement
  import include insert inspect install introduce invoke keep label leave let limit link list load log look maintain make mark
  mention merge migrate mirror mock modify move name offer omit open output pass pick place point post prefer preserve prevent
  print proceed produce propose provide publish push put query queue quote raise read record redirect refactor refuse
  register reject release rely remove rename render replace reply report request require reset resolve respond restore
  restrict retry return reuse review rewrite run sanitize save scan search select send set ship show skip sort split start
  state stay stick stop store submit suggest support surface switch sync take tell think throw touch track treat trigger try
  turn update use validate wait warn watch wire work wrap write`);

/** Orders whose object is itself a clause, with or without "that". */
export const CHECKING_VERBS = anyOf(`
  ensure verify confirm assert check test expect prove make_sure make_certain be_sure double-check assume suppose imagine
  guarantee demonstrate`);

export const FIND = anyOf(
  'find found locate located spot spotted see seen identify discover trace come_across turn_up detect',
);

/** Words for the whole of the project's own code. */
export const PRODUCT = anyOf('codebase code_base repo repository project plugin theme product source_code source code');

/** Words for code that the project runs on. */
export const HOST = anyOf(
  'host core upstream library sdk dependency framework vendor platform api wordpress woocommerce',
);

/** Words that any code would hold, or that only carry the denial. */
const EMPTY_WORD = new RegExp(
  `^(?:${CODE_THINGS}|${PRODUCT}|${DETERMINER}|${AUXILIARY}|${VERBS}s?|${anyOf(`
    nothing never nowhere neither none only without anywhere there not and for been today currently existing exists? other
    else with from into lacks? missing absent unused zero single support tests? logic way one yet [a-z]+ly`)})$`,
);

/** The words that say what a claim is about. */
export const contentWords = (words: string[]): string[] =>
  words.filter((word) => /^[a-z]{3,}$/.test(word) && !EMPTY_WORD.test(word));

/** `expir` of "expiry", "expired" and "expiration". */
export const stemOf = (word: string): string => word.replace(/(?<=.{4})(?:ation|ing|ed|e?s|[ey])$/, '');

/** What a label or a table's first cell is the subject of: "`label()` — never called". */
export const VERDICT =
  /^(?:currently )?(?:does not exist|never (?:called|used|invoked)|unused(?! [a-z])|dead code|(?:has )?(?:no|zero) (?:callers|call sites))\b/i;
