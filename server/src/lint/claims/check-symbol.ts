// Decides a claim about the uses or the definition of a symbol, or about the imports of a file.

import { posix } from 'node:path';
import { isTest } from '../../languages';
import { definitionsAround } from '../references/definitions';
import { definitionsIn, filesNaming, occurrencesIn, wholeWord, type Hit } from '../references/occurrences';
import { TESTS, type Relation } from './assertion-forms';
import { GENERATED, isPath, MOST_FILES, pathIn, pathsEndingIn, symbolIn } from './places';
import { confirmed, refuted, undecided, type ClaimCheck, type Question } from './question';

/** `do_action( 'saved' )`, `bus.emit('saved')` */
const FIRES = /\b(?:do_action|apply_filters|emit|dispatch(?:Event)?|trigger)\w*\s*\(/;
/** `add_action( 'saved', … )`, `bus.on('saved', …)` */
const LISTENS = /\b(?:add_action|add_filter|addEventListener|addListener|on|once|subscribe)\s*\(/;
/** `get_post_meta( $id, '_expires' )`, `storage.getItem('theme')` */
const READS_KEY = /\bget\w*\s*\(/;
/** Before a function that is called through another: `runMutation(api.rows.` or `invoke(` */
const RUNS = /\b(?:run|call|invoke)\w*\(\s*[\w.]*$/;
/** `export { label }`, `module.exports = { label }`, `export default label`, or `label,` on a line of such a list */
const EXPORTS = /^(?:export (?:type )?(?:\{|default [\w$]+;?$)|(?:module\.)?exports\b[^(]*$|__all__|[\w$]+,?$)/;
/** `formatDate`, `format_date`, `Formatter`; not `format`, which unrelated code may use too. */
const DISTINCTIVE = /[a-z\d][A-Z]|[A-Za-z\d][_:-][A-Za-z]|^_|^[A-Z]/;
/** `function sendForm() {`, `export const sendForm = () => {` */
const DEFINING_LINE = /\b(?:function|func|fun|def|class|struct|interface|enum|export)\b|=>/;
const HOOK_NOUN = /^(?:hook|filter|action|event)$/;

/** The language calls these with no call that names them. */
const CALLED_BY_LANGUAGE = /^(?:__\w+|constructor|main|initialize)$/;
/** Source with no grammar, whose lines are regular enough to be read one by one. */
const READ_BY_LINE = /\.(?:vue|svelte|astro|kt|swift|cs|dart)$/;

/** Gives a hit in such a file its kind where the line leaves no doubt. */
function withKindOfLine(hit: Hit, name: string): Hit {
  if (hit.kind !== 'unparsed' || !READ_BY_LINE.test(hit.path)) return hit;
  const at = hit.text.search(wholeWord(name));
  const [before, after] = [hit.text.slice(0, at), hit.text.slice(at + name.length)];
  if (at < 0 || /\/\/|\/\*|^\*|<!--/.test(before) || (before.match(/['"`]/g)?.length ?? 0) % 2 === 1) return hit;
  if (/^import\b/.test(before)) return { ...hit, kind: 'import' };
  if (/\b(?:function|func|fun|class|struct|interface|enum|const) $/.test(before)) return { ...hit, kind: 'definition' };
  const isCall =
    after.startsWith('(') &&
    (/(?:[.=({]|=>|\breturn|\bawait|\bnew) ?$/.test(before) || (before === '' && after.endsWith(';')));
  return isCall ? { ...hit, kind: 'call' } : before.endsWith('={') ? { ...hit, kind: 'reference' } : hit;
}

const isAssigned = ({ text }: Hit, name: string): boolean =>
  /^['"\]]*\s*(?:=(?![=>])|:(?!:))/.test(text.slice(text.indexOf(name) + name.length));
const isUse = ({ kind, text }: Hit): boolean => kind === 'call' || (kind === 'reference' && !EXPORTS.test(text));
const isNamedIn =
  (pattern: RegExp) =>
  ({ kind, text }: Hit, name: string): boolean =>
    kind === 'string' && pattern.test(text.slice(0, text.indexOf(name)));

/** For each relation: the hits that prove it, how a finding says so, and the kinds of hit that cannot be one. */
const EVIDENCE: Partial<
  Record<Relation, { proves(hit: Hit, name: string): boolean; verb: string; harmless: Hit['kind'][] }>
> = {
  exists: { proves: ({ kind }) => kind === 'definition', verb: 'is defined', harmless: [] },
  calls: {
    proves: ({ kind, text }, name) =>
      kind === 'call' || (kind === 'reference' && RUNS.test(text.slice(0, text.indexOf(name)))),
    verb: 'is called',
    harmless: ['definition', 'import'],
  },
  renders: {
    proves: (hit, name) => isUse(hit) && new RegExp(String.raw`^[^&?]*(?<!\w)<${name}(?![\w.])`).test(hit.text),
    verb: 'is rendered',
    harmless: [],
  },
  imports: { proves: ({ kind }) => kind === 'import', verb: 'is imported', harmless: ['definition'] },
  uses: { proves: (hit, name) => isUse(hit) && !isAssigned(hit, name), verb: 'is used', harmless: ['definition'] },
  reads: {
    proves: (hit, name) => (isUse(hit) && !isAssigned(hit, name)) || isNamedIn(READS_KEY)(hit, name),
    verb: 'is read',
    harmless: ['definition'],
  },
  exports: {
    proves: ({ kind, text }) => kind === 'definition' && /^export /.test(text),
    verb: 'is exported',
    harmless: [],
  },
  names: { proves: ({ kind }) => kind !== 'unparsed', verb: 'stands', harmless: [] },
  fires: { proves: isNamedIn(FIRES), verb: 'is fired', harmless: [] },
  listens: { proves: isNamedIn(LISTENS), verb: 'has a listener', harmless: [] },
};

const stemOf = (path: string): string => posix.basename(path).replace(/\..*/, '');
const show = ({ path, line, text }: Hit): string =>
  `${path}:${line}: ${text.length > 100 ? `${text.slice(0, 100)}…` : text}`;

/** Each hit outside a comment. */
async function hitsOf(name: string, { tree, within }: Question): Promise<{ hits: Hit[]; isComplete: boolean }> {
  const all = await filesNaming(tree, name);
  const isNear = (path: string): boolean =>
    within.some((place) => place.path === path || place.holds({ path, line: 0 }));
  const paths = all.length > MOST_FILES && within.length > 0 ? all.filter(isNear) : all;
  const hits: Hit[] = [];
  for (const path of paths.slice(0, MOST_FILES)) hits.push(...(await occurrencesIn(tree, path, name)));
  return {
    hits: hits.flatMap((hit) => (hit.kind === 'comment' ? [] : withKindOfLine(hit, name))),
    isComplete: paths.length <= MOST_FILES,
  };
}

const isInScope = (hit: Hit, { within, except }: Question): boolean =>
  (within.length === 0 || within.some((place) => place.holds(hit))) && !except.some((place) => place.holds(hit));

/** Nothing imports a file if its name stands nowhere else. An import refutes that only if no other file has the name. */
async function checkFileUnused(term: string, question: Question): Promise<ClaimCheck> {
  const { tree, assertion, searchPaths } = question;
  const [path, ...others] = await pathsEndingIn(tree, pathIn(term));
  if (path === undefined || others.length > 0) return undecided(`\`${term}\` is not one file of the project.`);
  const stem = stemOf(path);
  const { hits, isComplete } = await hitsOf(stem, question);
  const outside = hits.filter((hit) => hit.path !== path && isInScope(hit, question));
  const isUnique = (await tree.list()).filter((file) => stemOf(file) === stem && !isTest(file)).length === 1;
  const importsFile = ({ kind, text }: Hit): boolean =>
    kind === 'import' &&
    text
      .split(stem)
      .slice(0, -1)
      .some((before) => /[/.]$|^from $/.test(before));
  const isTested = assertion.relation === 'tested';
  const hit = outside.find(
    (one) => importsFile(one) && isTest(one.path) === isTested && (!isTested || one.path.includes(stem)),
  );
  if (hit && isUnique) return refuted(`${path} is imported at ${show(hit)}`);
  if (outside.length > 0 || !isComplete || assertion.relation !== 'imports' || /^(?:index|__init__|mod)$/.test(stem))
    return undecided('A file can be loaded with no import that names it.');
  const search = { command: `grep -rnwF '${stem}' ${searchPaths}`, explanation: 'none is such an import' };
  return confirmed(`No other code names \`${stem}\`.`, search);
}

interface Definitions {
  /** Whether a hit is the named symbol, and not another of the same name. */
  isMeant(hit: Hit): boolean;
  /** Whether a hit lies in the symbol's own body. */
  isInOwnBody(hit: Hit): boolean;
  paths: string[];
}

async function definitionsOf(term: string, hits: Hit[], { tree, within, assertion }: Question): Promise<Definitions> {
  const { name = '', owner } = symbolIn(term) ?? {};
  const files = [...new Set(hits.filter(({ kind }) => kind === 'definition').map(({ path }) => path))];
  const inFiles = await Promise.all(
    files.map(async (path) =>
      ((await definitionsIn(tree, path)) ?? []).flatMap((one) => (one.name === name ? { ...one, path } : [])),
    ),
  );
  const all = inFiles.flat();
  const shared = all.filter(({ isLocal, path }) => !isLocal && !isTest(path) && !GENERATED.test(path));
  const paths = [...new Set([...shared.map(({ path }) => path), ...files.filter((path) => READ_BY_LINE.test(path))])];
  // Of several functions of one name, the claim may mean any. It is false of each if each one's own file uses it.
  const isOneOrAllUsed =
    paths.length <= 1 || paths.every((path) => hits.some((hit) => hit.path === path && isUse(hit)));
  const isMember = shared.some(({ kind }) => kind === 'method' || kind === 'property');
  const isOwners =
    !owner ||
    (shared.length > 0 && shared.every(({ container, path }) => container === owner || stemOf(path) === owner));
  const isWrittenOut = ({ text }: Hit): boolean =>
    ['.', '::', '->'].some((mark) => text.includes(`${owner}${mark}${name}`));
  function isMeant(hit: Hit): boolean {
    const here = all.filter(({ path }) => path === hit.path);
    // A file that was not parsed whole has no list of definitions.
    if (assertion.relation === 'exists' && hit.kind === 'definition' && here.length === 0)
      return !owner && !within[0]?.symbol && DISTINCTIVE.test(name) && DEFINING_LINE.test(hit.text);
    if (assertion.relation === 'exists' && hit.kind === 'definition')
      return here.some(({ line, lastLine, isLocal, kind, container }) => {
        if ((isLocal && kind !== 'function') || hit.line < line || hit.line > lastLine) return false;
        if (owner ?? within[0]?.symbol) return container === (owner ?? within[0]?.symbol);
        if (assertion.isAboutProduct && (kind === 'function' || kind === 'method')) return true;
        if (isLocal && within.length === 0) return false;
        // A bare member may be meant of one class that the page is about.
        const isOwnName =
          kind === 'method' ? DISTINCTIVE.test(name) && paths.length === 1 : kind !== 'property' && kind !== 'variable';
        return within.length > 0 || isOwnName || (kind === 'variable' && DISTINCTIVE.test(name));
      });
    if (owner && isWrittenOut(hit)) return true;
    if (!isOwners || here.some(({ isLocal }) => isLocal)) return false;
    if (within.length > 0 || hit.kind === 'string') return true;
    if (DISTINCTIVE.test(name)) return isOneOrAllUsed || (!owner && isMember && hit.kind === 'call');
    // `list.map(` is no call of a function `map`.
    return (
      paths.length <= 1 &&
      !isMember &&
      !new RegExp(`(?:\\.|->|::)${name}\\b`).test(hit.text) &&
      (hit.kind !== 'reference' || paths.length === 1)
    );
  }
  // `service.save()` in another class's `save()` is no recursion.
  const isOnOtherObject = new RegExp(`(?<!\\b(?:this|self|static))(?:\\.|->|::)${name}\\b`);
  const isInOwnBody = (hit: Hit): boolean =>
    (hit.kind === 'definition' || !isOnOtherObject.test(hit.text)) &&
    all.some(({ path, line, lastLine }) => path === hit.path && hit.line >= line && hit.line <= lastLine);
  return { isMeant, isInOwnBody, paths };
}

/** A test that only mentions a symbol may be mocking it, so its file must be named for the symbol or for its file. */
function checkTested(name: string, hits: Hit[], { paths }: Definitions): ClaimCheck {
  const stems = [name, ...paths.map(stemOf)].map((stem) => stem.toLowerCase());
  const hit = hits.find(
    ({ path, kind }) =>
      kind === 'call' && isTest(path) && stems.some((stem) => posix.basename(path).toLowerCase().includes(stem)),
  );
  return hit && paths.length === 1
    ? refuted(`A test calls \`${name}\` at ${show(hit)}`)
    : undecided('A test may reach it without naming it.');
}

/** What refutes "nothing else uses it": of uses in several files, one whose file and function the page never names. */
async function useBeyond(page: string, uses: Hit[], { tree }: Question): Promise<Hit | undefined> {
  if (new Set(uses.map(({ path }) => path)).size < 2) return undefined;
  for (const use of uses) {
    const names = [stemOf(use.path), ...(await definitionsAround(tree, use)).map(({ name }) => name)];
    if (!names.some((name) => page.includes(name.toLowerCase()))) return use;
  }
  return undefined;
}

export async function checkSymbol(term: string, question: Question): Promise<ClaimCheck> {
  const { assertion, within, except, searchPaths } = question;
  const isHook = HOOK_NOUN.test(assertion.noun ?? '') && !/^use[A-Z]/.test(term);
  const { relation } = assertion;
  if (isPath(term) && /^(?:imports|uses|tested)$/.test(relation)) return checkFileUnused(term, question);
  const isKey = isHook || relation === 'fires' || relation === 'listens';
  const name = isKey ? /^[\w:./-]+$/.exec(term)?.[0] : symbolIn(term)?.name;
  if (!name) return undecided(`\`${term}\` is no name to search for.`);
  if (relation !== 'exists' && CALLED_BY_LANGUAGE.test(name)) return undecided('The language itself may call it.');
  const { hits, isComplete } = await hitsOf(name, question);
  const definitions = await definitionsOf(term, hits, question);
  const { home } = assertion;
  if (home && !definitions.paths.some((path) => `/${path}`.endsWith(`/${pathIn(home)}`)))
    return undecided(`No definition of \`${name}\` was found in ${home}.`);
  if (relation === 'tested') return checkTested(name, hits, definitions);

  const evidence = EVIDENCE[isHook && relation === 'exists' ? 'fires' : relation];
  const inScope = hits.filter(
    (hit) => isInScope(hit, question) && (relation === 'exists' || !definitions.isInOwnBody(hit) || within.length > 0),
  );
  const isOfTests = assertion.within.includes(TESTS);
  // "Nothing calls it" is commonly said of code that only tests call, and "only in `Y`" of code that its own file uses too.
  const counts = (hit: Hit): boolean =>
    !GENERATED.test(hit.path) &&
    (!isTest(hit.path) || isOfTests || within.some(({ path }) => isTest(`${path}/`) || isTest(path))) &&
    !except.some(({ path }) => path === hit.path || (definitions.paths.includes(hit.path) && path !== '.'));
  const against = inScope.filter((hit) => counts(hit) && evidence?.proves(hit, name) && definitions.isMeant(hit));
  const hit = assertion.besides ? await useBeyond(assertion.besides, against, question) : against[assertion.allowed];
  if (hit && evidence) return refuted(`\`${name}\` ${evidence.verb} at ${show(hit)}`);

  if (isOfTests) return undecided('Tests may go by any name.');
  const [open] = inScope.filter(({ kind }) => !evidence?.harmless.includes(kind)).slice(assertion.allowed);
  if (open) return undecided(`\`${name}\` stands at ${open.path}:${open.line}, which may or may not count.`);
  if (!isComplete) return undecided(`More than ${MOST_FILES} files hold \`${name}\`.`);
  if ((except.length > 0 || assertion.allowed > 0) && !hits.some((one) => evidence?.proves(one, name)))
    return undecided(`Nothing was found that uses \`${name}\` at all.`);
  const explanation =
    except.length > 0 || assertion.allowed > 0
      ? 'none is another use'
      : `none is where it ${evidence?.verb ?? 'is used'}`;
  const search = { command: `grep -rnwF '${name}' ${searchPaths}`, explanation };
  if ((relation === 'fires' || (isHook && relation === 'exists')) && within.length === 0 && !assertion.isAboutProduct)
    return { ...undecided(`The project has no \`${name}\`, but its host may.`), searches: [search] };
  const where = within.length > 0 ? `in ${within.map(({ path }) => path).join(' or ')}` : 'in the project';
  const place = except.length > 0 || assertion.allowed > 0 ? 'nowhere else' : 'nowhere';
  return confirmed(`\`${name}\` ${evidence?.verb ?? 'is used'} ${place} ${where}.`, search);
}
