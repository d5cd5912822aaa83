// Reads a claim as something that a search can decide. A clause must match a form from its first word to its last:
// a word that is not understood may narrow the claim, as "on the error path" narrows "`hide()` is never called".

import { ASSERTION_FORMS, IS_USE, TESTS, VERB_RELATIONS, type Relation } from './assertion-forms';
import type { Clause } from './clauses';
import type { Claim } from './find';
import { isAboutToday } from './mood';
import { isPath } from './places';
import { subjectOf } from './sections';
import { anyOf, phrase, PRODUCT, VERDICT } from './vocabulary';

export interface Assertion {
  /** What is denied of the names. */
  relation: Relation;
  /** Symbols or paths, as written. For a `topic` or a `member`, plain words. */
  names: string[];
  /** What the claim calls them: "method", "file", "script". */
  noun?: string;
  /** The file that the claim says defines the name. */
  home?: string;
  /** The files, folders or symbols that the claim is about. Empty for the whole project. */
  within: string[];
  /** "The frontend": a part that a folder of that name would hold. Only a hit in that folder refutes the claim. */
  part?: string;
  /** Where it allows the name: "only in `Y`", "outside `Y`". */
  except: string[];
  /** "Has a single caller" allows one. */
  allowed: number;
  /** It says in words that it is about the project's own code, and so not about a host or a dependency. */
  isAboutProduct: boolean;
  /** For "nothing else" and "no other": the page in lower case. The uses that it speaks of are allowed. */
  besides?: string;
  /** False if a hit may be one that the claim allows: "no longer", or a condition nearby. */
  isRefutable: boolean;
  /** False if the sentence denies more than was read: "`a`, `b` or `c`". */
  isWhole: boolean;
}

const globally = (pattern: string): RegExp => new RegExp(phrase(pattern).source, 'g');

/** "`x` is currently not used at all" is "`x` is not used". */
const FILLER = globally(
  anyOf(`
    currently today actually ever yet still now presently at_all at_present at_the_moment any_more anymore right_now so_far really even also
    simply completely entirely apparently as_of_now as_things_stand at_this_point as_of_this_commit`),
);
/** "anywhere", "in the whole codebase" */
const WHOLE_PROJECT = globally(
  `(?<!is not )(?:in|across|throughout|within|from|by) (?:(?:the|this|our) )?(?:entire |whole |current |present |existing |production )?${PRODUCT}(?= |$)(?! (?:root|files?|folder|directory))`,
);
const ANYWHERE = globally(
  '(?:from )?anywhere(?! else)|by anything|(?:by|from|in) any (?:code|file|module|component|function)',
);
/** Other ways to say what the forms say. */
const REWORDINGS: [RegExp, string][] = [
  [/\bno longer\b/, 'never'],
  [/ (?:appears|seems) to be /, ' is '],
  [/ outside (?:of )?its (?:own )?definition$/, ''],
  [/ by the app(?:lication)?$/, ''],
  [
    /^(?:(?:i|we) (?:found|see)|(?:an? |the )?(?:search|grep) (?:finds|found|shows|showed|returns)) no /,
    'there is no ',
  ],
  [/^there is not (?:a single|one|any) /, 'there is no '],
  [/^there is (no [a-z]+|nothing) that /, '$1 '],
  [/ is not in (?:the|this|our) (?:repo|repository|project|codebase)$/, ' does not exist'],
  // What follows from a claim does not narrow it.
  [/ and (?:(?:can|could|needs to) be (?:safely )?[a-z]+ed|safe to (?:delete|remove))$/, ''],
];
/** These tell of a change, so the claim may be about the code after it: "`x` is now unused". */
const AFTER_CHANGE = phrase('now(?<!right now)|remaining');
/** So do these, except among findings, where the change is in the past. */
const NO_LONGER = phrase('no longer|anymore|any more');
const OTHERS = phrase('else|other(?! than)');
/** "Apart from `a.js`, nothing imports it" */
const OPENING_EXCEPTION = /^(?:apart from|other than|except for|besides|outside(?: of)?) CODE$/;
/** A neighbouring clause that narrows the claim: ", except in tests", "For guests, …". */
const NARROWS = phrase(
  `^(?:except|apart|aside|other than|besides|beyond|outside|excluding|unless|only|after|before|once|during|for|in|on|at|under|within|inside|from|with(?! no (?:callers|users|references)$)|without|by)`,
);
/** Earlier words that set up one case: "When the cache is cold, the lookup returns early. `load()` is never called." */
const ONE_CASE =
  /\b(?:if|when(?:ever)?|unless|once|after|early|path|branch|case|scenario|throws?|fails?|crash\w*|mock\w*|expect\w*|assert\w*|verif\w+)\b/i;
/** "`x` is defined in `a.js`", before "but never called". */
const INTRODUCES_NAME =
  /^((?:the )?(?:[a-z]+ )?#\d+(?: [a-z]+)?) (?:is (?:only )?(?:defined|declared|exported|implemented)|exists)(?: in #\d+)?$/;

/** "`label` in `src/a.js` is unused" */
const SAYS_HOME = /^([^#]{0,30}#\d+(?: [a-z]+)?) (?:in|from) (#\d+)(?= (?:is|has) )/;
/** "`label` is not defined" is said of one file more often than of the project. */
const USUALLY_LOCAL = / (?:is|are) (?:missing|absent|not (?:present|defined|declared|there|imported))$/;
/** A heading such as "### `src/a.js`" */
const NAMES_FILE = /\w\.[a-z]{2,4}\b/;

/** The clause with each piece of code as `#` and its place in `words`. */
function numbered({ start, end }: Clause, { words }: Claim): string {
  return words
    .flatMap((word, at) => (word.start < start || word.end > end ? [] : word.text === 'CODE' ? `#${at}` : word.text))
    .join(' ');
}

/** "`a.js` (does not exist yet)" or "`label()` — never called" */
const isVerdictOnLabel = ({ clauses: [label, second], clause }: Claim): boolean =>
  label?.text === 'CODE' && second === clause && VERDICT.test(clause.text);

/** The clause as `numbered` gives it, with a subject that stands before a bracket or in the clause before. */
function withSubject(claim: Claim, at: number): string {
  const text = numbered(claim.clause, claim);
  const isAfterBracket = claim.clause.opener === ')';
  const previous = claim.clauses[isAfterBracket ? at - 2 : at - 1];
  const earlier = previous ? numbered(previous, claim).replace(FILLER, '').replace(/ +/g, ' ') : '';
  if (isAfterBracket) return `${earlier} ${text}`;
  if (OPENING_EXCEPTION.test(previous?.text ?? '')) return `${text} ${earlier}`;
  if (isVerdictOnLabel(claim))
    return `${earlier} ${text.replace(/\b(?:never|unused)/, 'is $&').replace(/^no /, 'has no ')}`;
  const subject = INTRODUCES_NAME.exec(earlier)?.[1];
  if (subject && /^(?:it )?has no /.test(text)) return text.replace(/^(?:it )?/, `${subject} `);
  const predicate = /^(?:it )?(?:is )?((?:never|not|unused)\b.*)/.exec(text)?.[1];
  if (subject && /^nothing (?:else )?[a-z]+ it\b/.test(text)) return text.replace(/\bit\b/, subject);
  return subject && predicate ? `${subject} is ${predicate}` : text;
}

function hasNarrowingClause(claim: Claim, at: number): boolean {
  const { clauses, clause } = claim;
  const narrows = ({ link, text }: Clause): boolean =>
    link === 'condition' ||
    (NARROWS.test(text) &&
      !isAboutToday(text) &&
      !(at === 1 && clauses[0]?.text === text && OPENING_EXCEPTION.test(text)));
  const isLabelledWithCode = /^[:—–-]/.test(clause.opener) && (clauses[at - 1]?.text.includes('CODE') ?? false);
  return (
    (isLabelledWithCode && !isVerdictOnLabel(claim)) ||
    /^(?:so|then)$/.test(clause.opener) ||
    clauses.some((other, index) => index !== at && index <= at + 1 && narrows(other))
  );
}

/** Whether a claim that names no place may take one from the text above it. */
function dependsOnContext({ block, clause }: Claim, text: string): boolean {
  const before = block.raw.slice(Math.max(0, clause.start - 400), clause.start);
  return USUALLY_LOCAL.test(text) || ONE_CASE.test(before) || NAMES_FILE.test(block.headings.at(-1) ?? '');
}

const isAmongFindings = ({ block }: Claim): boolean =>
  subjectOf(block.headings.at(-1) ?? '') === 'findings' && !block.headings.slice(1).map(subjectOf).includes('plans');

export function assertionOf(claim: Claim): Assertion | undefined {
  const { block, words, clauses, clause } = claim;
  const at = clauses.indexOf(clause);
  const written = withSubject(claim, at);
  const [, , home] = SAYS_HOME.exec(written) ?? [];
  const bare = written
    .replace(SAYS_HOME, '$1')
    .replace(FILLER, '')
    .replace(/ +/g, ' ')
    .replace(WHOLE_PROJECT, '')
    .replace(ANYWHERE, '')
    .replace(/ +/g, ' ')
    .trim();
  const text = REWORDINGS.reduce((said, [wording, plain]) => said.replace(wording, plain), bare);
  const termsIn = (part = ''): string[] =>
    (part.match(/(?<=#)\d+/g) ?? []).map((index) => {
      const { start = 0, end = 0 } = words[Number(index)] ?? {};
      return block.raw.slice(start, end).replaceAll('`', '').trim();
    });
  const placesIn = (part = ''): string[] => [...termsIn(part), ...(/\btests?\b/.test(part) ? [TESTS] : [])];
  for (const form of Object.values(ASSERTION_FORMS)) {
    const found = form.pattern.exec(text)?.groups;
    if (!found) continue;
    const { names = '', verb = '', within, subject, except, product, part, topic, member, folder, ownFile } = found;
    const saysWhere = written.search(WHOLE_PROJECT) >= 0;
    const isPassive = /^[^#]*#\d+[^#]* (?:is|are|gets?|never)\b/.test(text);
    const next = clauses[at + 1];
    const folderOfPart = /^the (cli|frontend|backend)$/.exec(part ?? '')?.[1];
    const relation = form.relation ?? VERB_RELATIONS.find(([verbs]) => verbs.test(verb))?.[1] ?? 'touches';
    const isPlaced =
      saysWhere ||
      within !== undefined ||
      except !== undefined ||
      written.search(ANYWHERE) >= 0 ||
      termsIn(names).every(isPath);
    return {
      relation,
      names: (topic ?? member)?.split(' ') ?? termsIn(names),
      home: termsIn(home)[0],
      noun: form.noun ?? names.split(' ').findLast((word) => /^(?!named|called)[a-z]{4,}$/.test(word)),
      within: part === 'the makefile' ? ['Makefile'] : folder && !subject ? [folder] : placesIn(subject ?? within),
      part: folderOfPart,
      except: placesIn(ownFile ? names : except),
      allowed: form.allowed ?? 0,
      besides: OTHERS.test(written) ? claim.page.text.toLowerCase() : undefined,
      isAboutProduct: saysWhere || product !== undefined,
      isRefutable:
        (!part || part === 'the makefile' || (folderOfPart !== undefined && !within)) &&
        !(subject && within) &&
        // "Not rendered", or "never rendered" with a reason, tells of what happens at run time.
        (!verb.startsWith('render') || (clauses.length === 1 && text.includes('never'))) &&
        !AFTER_CHANGE.test(written) &&
        (!OTHERS.test(written) || (IS_USE.test(relation) && !termsIn(names).some(isPath))) &&
        (!NO_LONGER.test(written) || (isAmongFindings(claim) && !dependsOnContext(claim, text))) &&
        !hasNarrowingClause(claim, at) &&
        (isPlaced || !isPassive || !dependsOnContext(claim, text)),
      isWhole: !(next && /^(?:,|and|or)$/.test(next.opener) && /^(?:nor |CODE(?: or| and|$))/.test(next.text)),
    };
  }
  return undefined;
}
