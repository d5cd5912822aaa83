// Decides a claim by searching the code. A verdict is given only where every reading of the claim agrees.

import { posix } from 'node:path';
import { isTestCode } from '../../repo/source';
import type { Tree } from '../../repo/tree';
import { definitionsIn, filesNaming } from '../references/occurrences';
import type { Context } from '../rule';
import { assertionOf, type Assertion } from './assertion';
import { checkSymbol } from './check-symbol';
import { checkManifest, manifestEntryIn } from './check-manifest';
import type { Claim } from './find';
import { isPath, pathIn, pathsEndingIn, placeOf, symbolIn } from './places';
import { confirmed, refuted, undecided, type ClaimCheck, type Question } from './question';
import { contentWords, stemOf } from './vocabulary';

/** Many folders have one, so the bare name may mean another that is absent. */
const COMMON_FILE_NAME =
  /^(?:\.|(?:index|main|mod|lib|types?|utils?|config|readme|package|tsconfig|__init__|page|route|layout)\.)|^[^.]*$|\.(?:json|ya?ml|toml|md|txt)$/i;

async function checkFileExists(term: string, { tree, within }: Question): Promise<ClaimCheck> {
  const path = pathIn(term).replace(/\/$/, '');
  const [place] = within;
  if (place?.symbol || within.length > 1 || /^@|\.\./.test(path)) return undecided('It names no one place to look in.');
  const folder = place?.path.replace(/^@[^/]+\//, '');
  const all = await pathsEndingIn(tree, posix.join(folder ?? '', path));
  const isExact = all[0] === posix.join(folder ?? '', path);
  const [top = ''] = path.split('/');
  const isOnlyReading = path.includes('/')
    ? !(await pathsEndingIn(tree, top)).includes(top)
    : !COMMON_FILE_NAME.test(path);
  if (isExact || (all.length === 1 && isOnlyReading)) return refuted(`${all[0]} exists.`);
  if (all.length > 0) return undecided(`It may or may not mean ${all[0]}, which exists.`);
  const test = path.includes('/') ? `-path '*/${path.replace(/[[\]]/g, '\\$&')}'` : `-name '${path}'`;
  return confirmed(`Git tracks no ${path}.`, { command: `find ${place?.path ?? '.'} ${test}` });
}

async function checkName(term: string, question: Question, context: Context): Promise<ClaimCheck> {
  const { relation, within } = question.assertion;
  if (term.includes("'")) return undecided(`\`${term}\` is no name to search for.`);
  const entry = manifestEntryIn(term, question);
  if (entry) return checkManifest(entry, question);
  if (relation === 'exists' && isPath(term)) return checkFileExists(term, question);
  const name = symbolIn(term)?.name;
  // A claim that does not say whose code it is about may be about a host.
  if (name && within.length === 0 && !question.assertion.isAboutProduct && /^(?:exists|fires|touches)$/.test(relation))
    for (const tree of context.references.values())
      if ((await filesNaming(tree, name)).length > 0) {
        const inHost = await checkSymbol(term, { ...question, tree });
        return inHost.verdict === 'refuted' ? inHost : undecided(`A reference of the config has \`${name}\`.`);
      }
  return checkSymbol(term, question);
}

/** A person may take this search as a receipt. The engine does not, since the code may use another word. */
function checkTopic({ assertion, searchPaths }: Question): ClaimCheck {
  const [word] = contentWords(assertion.names)
    .filter(({ length }) => length > 3)
    .sort((one, other) => other.length - one.length);
  const searches = word && assertion.isWhole ? [{ command: `grep -rni '${stemOf(word)}' ${searchPaths}` }] : [];
  return { ...undecided('It names no code to search for.'), searches };
}

/** "`Cart` has no gift note field" is false if it defines `giftNote`, `gift_note` or `giftNoteId`. */
async function checkMember(question: Question): Promise<ClaimCheck> {
  const { path = '', symbol } = question.within[0] ?? {};
  const isNamed = (name: string): boolean =>
    name.toLowerCase().replace(/_|(?<=.)id$/g, '') === question.assertion.names.join('');
  const definitions = symbol ? await definitionsIn(question.tree, path) : [];
  const member = definitions?.find(({ name, container }) => container === symbol && isNamed(name));
  return member ? refuted(`\`${member.name}\` is defined at ${path}:${member.line}.`) : checkTopic(question);
}

async function checkHasTests(tree: Tree): Promise<ClaimCheck> {
  const test = (await tree.list()).find(isTestCode);
  return test
    ? refuted(`${test} is a test file.`)
    : undecided('No file is named like a test, but tests may go by any name.');
}

async function questionOf(assertion: Assertion, code: Tree, context: Context): Promise<Question | undefined> {
  const [within, except] = await Promise.all(
    [assertion.within, assertion.except].map(async (terms) =>
      (await Promise.all(terms.map((term) => placeOf(term, code, context)))).filter((place) => place !== undefined),
    ),
  );
  if (within?.length !== assertion.within.length || except?.length !== assertion.except.length) return undefined;
  const tree = within[0]?.tree ?? code;
  if ([...within, ...except].some((place) => place.tree !== tree)) return undefined;
  const files = await code.list();
  const source = context.config?.source.filter((folder) =>
    files.some((file) => `${file}/`.startsWith(posix.join(folder, '/'))),
  );
  const paths = within.length > 0 ? within.map(({ path }) => path) : source?.length ? source : ['.'];
  const searchPaths = paths.map((path) => (/^[\w@./-]+$/.test(path) ? path : `'${path}'`)).join(' ');
  return { assertion, tree, within, except, searchPaths };
}

async function check(assertion: Assertion | undefined, context: Context): Promise<ClaimCheck> {
  if (!context.code) return undecided('The workspace is not trusted, so no search runs.');
  if (!assertion) return undecided('No search can decide it as it is worded.');
  const question = await questionOf(assertion, context.code, context);
  if (!question) return undecided('It names a place that is not one file, folder or definition.');
  if (assertion.relation === 'member') return checkMember(question);
  if (assertion.relation === 'topic') return checkTopic(question);
  if (assertion.relation === 'has-tests' && !assertion.isAboutProduct)
    return undecided('It does not say what has no tests.');
  const checks = await Promise.all(
    assertion.relation === 'has-tests'
      ? [checkHasTests(context.code)]
      : assertion.names.map((name) => checkName(name, question, context)),
  );
  const against = checks.find(({ verdict }) => verdict === 'refuted');
  if (against && assertion.part && assertion.isRefutable) {
    const inPart = await check({ ...assertion, part: undefined, within: [`${assertion.part}/`] }, context);
    return inPart.verdict === 'refuted' ? inPart : undecided(`${against.evidence} That may be in another part.`);
  }
  if (against) return assertion.isRefutable ? against : undecided(`${against.evidence} The claim may allow for that.`);
  if (!assertion.isWhole) return undecided('It denies more than one search can decide.');
  return (
    checks.find(({ verdict }) => verdict !== 'confirmed') ?? {
      verdict: 'confirmed',
      evidence: checks.map(({ evidence }) => evidence).join(' '),
      searches: checks.flatMap(({ searches }) => searches),
    }
  );
}

const checks = new WeakMap<Claim, { code?: Tree; result: Promise<ClaimCheck> }>();

/** Several rules ask about each claim, which is searched for once. */
export function checkClaim(claim: Claim, context: Context): Promise<ClaimCheck> {
  const known = checks.get(claim);
  if (known && known.code === context.code) return known.result;
  const result = check(assertionOf(claim), context);
  checks.set(claim, { code: context.code, result });
  return result;
}
