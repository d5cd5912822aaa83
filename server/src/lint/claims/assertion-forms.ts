// The wordings of a claim that a search can decide. `#3` stands for a piece of code.

import { anyOf, HOST, PRODUCT } from './vocabulary';

/** `touches` is any other verb, such as "validates": only a name that is nowhere decides it. A `member` and a `topic` are named in plain words. */
export type Relation =
  | 'exists'
  | 'calls'
  | 'imports'
  | 'reads'
  | 'uses'
  | 'renders'
  | 'fires'
  | 'listens'
  | 'tested'
  | 'has-tests'
  | 'exports'
  | 'names'
  | 'touches'
  | 'member'
  | 'topic';

/** In `within` or `except`: "in the tests", "outside the tests". */
export const TESTS = '(tests)';

/** The relations in which other code makes use of a name. */
export const IS_USE = /^(?:calls|uses|imports|reads)$/;

const verbs = (list: string): RegExp => new RegExp(`^${anyOf(list)}$`);

export const VERB_RELATIONS: [RegExp, Relation][] = [
  [verbs('call(?:s|ed|ers?)? calls?_sites? invok(?:es?|ed) instantiate[sd]?'), 'calls'],
  [verbs('import(?:s|ed|ers?)?'), 'imports'],
  [verbs('reads? readers?'), 'reads'],
  [verbs('use[sd]? usages? users? consumers? reference[sd]? depends?_on unused unreferenced'), 'uses'],
  [verbs('render(?:s|ed)?'), 'renders'],
  [verbs('fire[sd]? emit(?:s|ted)?'), 'fires'],
  [verbs('listens?_(?:to|for|on) listeners? subscribes?_to subscribers? hooks?_into'), 'listens'],
  [verbs('tests? tested untested test_coverage covers?'), 'tested'],
  [verbs('export(?:s|ed)?'), 'exports'],
  [verbs('mention(?:s|ed)? appears? occurs? occurrences?'), 'names'],
  [verbs('exists? implement(?:s|ed)? define[sd]? declare[sd]? present ha(?:s|ve) contains?'), 'exists'],
];

const NOUN = anyOf(`
  files? modules? folder directory functions? methods? class component helper hook filter action event constant type interface enum
  model attribute property field script target dependency package entity service utility option setting key variable`);
const ONE = `(?:(?:the|an?|any) )?(?:${NOUN} (?:named |called |at )?)?#\\d+(?: (?:make |makefile |npm )?${NOUN})?`;
/** The group captures, since V8 would otherwise compile it three times. */
const LIST = `${ONE}( (?:or|and|nor) ${ONE}){0,3}`;
const NAMES = `(?<names>${LIST})`;
/** "the billing package" */
const FOLDER = 'the (?<folder>[a-z]+) (?:package|folder|directory)';
const WITHIN = `(?: (?:in|within|inside|under|from|by|on) (?<within>${LIST}|${FOLDER}|(?:the |any )?tests?|the test suite))?`;
const OWN_FILE = '(?<ownFile>its (?:own |defining )?(?:file|module)|the (?:file|module) that defines it)';
const EXCEPT = `(?: (?:outside(?: of)?|except(?: in| by| for| from)?|other than|apart from|besides) (?<except>${LIST}|(?:the |its )?(?:own )?tests?|${OWN_FILE}))?`;
const TAIL = `(?: else)?${WITHIN}${EXCEPT}`;
const NOTHING = `(?:nothing|nobody|no one|(?:no|none of the) (?:other |existing |production )?(?:code(?: paths?)?|part of the ${PRODUCT}|files?|modules?|components?|callers?|functions?|class(?:es)?))(?: else)?`;
const THE_PRODUCT = `(?<product>we|(?:the|this|our) (?:existing |current )?(?:${PRODUCT}|app|application))`;
/** A piece of code, the whole product, or a part of it that no search can find by that name: "the importer". */
const SUBJECT = `(?:(?<subject>${ONE})|${THE_PRODUCT}|(?<part>the (?!${HOST} )[a-z]+))`;
const VERB = '(?<verb>[a-z]+(?: (?:to|for|on|into))??)';
const USERS = anyOf(
  'callers? calls? call_sites? usages? uses users consumers? references? importers? imports listeners? subscribers? tests? test_coverage mentions? occurrences?',
);
const NO = '(?:no|zero|0)(?: other| remaining| existing| unit)?';
const THERE_IS = 'there (?:is|are)';
const TOPIC = '(?<topic>[a-z-]+(?: (?!in |within |inside |from |by )[a-z-]+){0,5})';
const ONLY = '(?:only|solely|exclusively)';
const USED = '(?<verb>called|invoked|used|referenced|imported|read|fired|emitted|instantiated)';

/** Words that, in any order, say that nothing uses a name, unless the name, or some "it", is the one that calls. */
const OF_DISUSE = anyOf(`
  is are has have goes exists remains? left over an? any single one no not never nothing nobody zero there it and but by to of code file
  function method helper export class (?:un)?call(?:s|ed|ers?)? sites? invoke[sd] (?:un)?use[sd]? users usages? (?:un)?reference[sd]? dead orphan(?:ed)? in_use`);
const NEGATIVE = String.raw`\b(?:no|not|never|nothing|nobody|zero|un[a-z]+ed|dead|orphan(?:ed)?)\b`;
const ONE_NEGATIVE = `(?=.*${NEGATIVE})(?!.*${NEGATIVE}.*${NEGATIVE})`;
const IN_WORDS_OF_DISUSE = `${ONE_NEGATIVE}(?!.*#\\d+.* (?:calls|invokes|uses|references)\\b)(?!.*\\bit .*#)(?:${OF_DISUSE} )*(?<names>#\\d+)(?: ${OF_DISUSE})*`;

interface Form {
  pattern: RegExp;
  example: string;
  /** Unset where the verb decides. */
  relation?: Relation;
  allowed?: number;
  /** What the names are, where the wording says so. */
  noun?: string;
}

const form = (example: string, pattern: string, more?: Partial<Form>): Form => ({
  pattern: new RegExp(`^(?:${pattern})$`),
  example,
  ...more,
});
const DEPENDS = { relation: 'exists', noun: 'dependency' } as const;
const EXISTS = { relation: 'exists' } as const;

/** The first that matches is taken. */
export const ASSERTION_FORMS: Record<string, Form> = {
  doesNotExist: form(
    '`src/a.js` does not exist',
    `${NAMES} (?:(?:does|do) not exist|never exists|(?:is|are) (?:missing|absent|not (?:present|defined|declared|there)|never defined|defined nowhere)|(?:has|have) not been (?:created|written|added|implemented|defined))${WITHIN}`,
    EXISTS,
  ),
  notADependency: form(
    '`lodash` is not a dependency',
    `(?<names>#\\d+)(?: package| library)? is not (?:an? (?:direct |project |dev )?dependency(?: of ${THE_PRODUCT})?|(?:listed )?(?:among|in) (?:the |our )?(?:project's )?dependencies|listed in (?<within>#\\d+))`,
    DEPENDS,
  ),
  dependsNot: form(
    'The project does not depend on `lodash`',
    `${THE_PRODUCT} (?:(?:does|do) not depend|ha(?:s|ve) no dependency) on (?:the )?(?<names>#\\d+)(?: package| library)?`,
    DEPENDS,
  ),
  isNotIn: form('`label` is not in `src/a.js`', `${NAMES} is not(?: found| in| in (?<within>${ONE}))`, EXISTS),
  thereIsNo: form(
    'There is no `save()` method in `Cart`',
    `${THERE_IS} (?:no|not)(?: existing| such)? ${NAMES}(?: defined)?${WITHIN}`,
    EXISTS,
  ),
  noneExists: form(
    'No `Cart` class exists',
    `no(?: existing| such ${NOUN} as)? ${NAMES} (?:exists?|(?:is|are) (?:defined|present))${WITHIN}`,
    EXISTS,
  ),
  noneIn: form('No `save()` method in `Cart`', `no ${NAMES}(?: defined)? (?:in|on) (?<within>${ONE})`, EXISTS),
  hasNoMember: form(
    '`Cart` has no gift note field',
    `(?<subject>${ONE}) (?:has no|does not have an?) (?<member>[a-z]+(?: [a-z]+){0,2}) (?:field|property|attribute|method|reference)`,
    { relation: 'member' },
  ),
  hasNo: form(
    '`Cart` has no `save()` method',
    `${SUBJECT} (?:(?:has|have|defines|declares|contains) no|lacks|is missing|(?:does|do) not (?:have|define|declare|contain)) ${NAMES}`,
    EXISTS,
  ),
  hasNoTests: form(
    'The project has no tests',
    `(?:${THE_PRODUCT} has no|${THERE_IS} no) (?:automated )?tests|no (?:automated )?tests exist`,
    { relation: 'has-tests' },
  ),
  hasNoUsers: form('`label` has no callers', `${NAMES} (?:has|have) ${NO} (?<verb>${USERS})${TAIL}`),
  holdsNoUse: form(
    '`src/a.js` makes no call to `label`',
    `${SUBJECT} (?:has|have|makes|contains) no (?<verb>${USERS}) (?:to|of) ${NAMES}`,
  ),
  noUsersOf: form(
    'There are no calls to `label`',
    `(?:${THERE_IS} )?${NO} (?<verb>${USERS}) (?:exist )?(?:to|of|for) ${NAMES}(?: exists?| remains?| left| (?:was|were) found)?${TAIL}`,
  ),
  noTestCovers: form('No test covers `label`', `no tests? (?:covers?|exercises?) ${NAMES}`, { relation: 'tested' }),
  isUnused: form('`label` is unused', `${NAMES} (?:is|are) (?<verb>unused|unreferenced|untested)${TAIL}`),
  nothingDoes: form('Nothing calls `label`', `${NOTHING}(?: in (?<subject>${LIST}))? ${VERB} ${NAMES}${TAIL}`),
  nothingOutside: form('Nothing outside `src/a.js` calls `label`', `${NOTHING}${EXCEPT} ${VERB} ${NAMES}`),
  appearsNowhere: form(
    '`label` does not appear in `src/a.js`',
    `${NAMES} (?:(?:does not|never) (?:appear|occur)s?|(?:appears|occurs) nowhere)${TAIL}`,
    { relation: 'names' },
  ),
  isNeverDone: form(
    '`label` is never called',
    `${NAMES} (?:is|are|gets?) (?:never|not)(?: being)? (?<verb>[a-z]+)${TAIL}`,
  ),
  isDoneNowhere: form('`label` is called nowhere', `${NAMES} (?:is|are) (?<verb>[a-z]+) (?:from )?nowhere${TAIL}`),
  neverFires: form('`cart_saved` never fires', `${NAMES} (?:never fires|does not fire)`, { relation: 'fires' }),
  doesNot: form('`src/a.js` never calls `label`', `${SUBJECT} (?:never|(?:does|do) not) ${VERB} ${NAMES}${TAIL}`),
  onlyUsedIn: form(
    '`label` is only used in `src/a.js`',
    `${NAMES} (?:is|are) (?:${ONLY} |(?=[a-z]+ ${ONLY} |.* only$))${USED}(?: ${ONLY})? (?:in|by|from|within|inside) (?<except>${LIST}|(?:the )?tests|${OWN_FILE})(?: only| itself)?`,
  ),
  onlyOneDoes: form('Only `src/a.js` calls `label`', `only (?<except>${LIST}|(?:the )?tests) ${VERB} ${NAMES}`),
  isOnlyUser: form(
    '`render()` is the only caller of `label`',
    `(?<except>${ONE}) is the (?:only|sole) (?:(?:place|file|module|function|component|class) that (?=[a-z]+s #))?(?<verb>[a-z]+)(?: of)? ${NAMES}`,
  ),
  onlyUserIs: form(
    'The only caller of `label` is `render()`',
    `the (?:only|sole) (?<verb>${USERS}) (?:of|to) ${NAMES} is (?:in )?(?<except>${ONE})`,
  ),
  oneCaller: form(
    '`label` has a single caller',
    `${NAMES} (?:has (?:a single|(?:only|just|exactly) one) (?:caller|call site)|is (?:only )?called (?:(?:only|just|exactly) )?(?:from|in) (?:only |just |exactly )?one place)`,
    { relation: 'calls', allowed: 1 },
  ),
  neverCalled: form('Not one file calls `label`', `(?=.*\\b(?:un)?(?:call|invo))${IN_WORDS_OF_DISUSE}`, {
    relation: 'calls',
  }),
  neverUsed: form('`label` is dead code', `(?=.*\\b(?:(?:un)?(?:use|referenc)|dead|orphan))${IN_WORDS_OF_DISUSE}`, {
    relation: 'uses',
  }),
  noTopic: form(
    'Nothing reads an expiry date',
    `(?:${NOTHING} (?:[a-z]+s (?=[a-z]))?|(?:${THERE_IS}|${THE_PRODUCT} has|(?<subject>${ONE}) has) no )${TOPIC}${WITHIN}`,
    { relation: 'topic' },
  ),
};
