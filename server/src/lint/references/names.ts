import { isSource } from '../../repo/source';
import type { Tree } from '../../repo/tree';
import { sitesOf } from '../hooks/catalogue';
import type { Severity } from '../rule';
import { classOf, holderOf, type Holder } from './holder';
import { isOwnPrefix, isPlugin, nearestInTree, nearestName } from './lookalikes';
import { looksLikeSymbol, partsOf, type Mention } from './mentions';
import {
  definitionsIn,
  filesNaming,
  findOccurrences,
  linesOf,
  occurrencesIn,
  wholeWord,
  type Hit,
} from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import { filesMentioned, type NamedFile } from './paths';
import type { Reading } from './reading';
import { rememberByTree } from './remember';

/** A mentioned name under check. */
interface Subject {
  mention: Mention;
  /** `rows` and `Table` of `Table::rows()`. */
  name: string;
  owner?: string;
  isCall: boolean;
  reading: Reading;
  context: CodeContext;
}

const KINDS = '(?:function|method|class|helper|hook|filter|action|constant|component|interface|test|service|type)';
const KIND_BEFORE = new RegExp(String.raw`\b${KINDS}(?:e?s)? $`);
const KIND_AFTER = new RegExp(String.raw`^ ${KINDS}\b`);
const COMMENT_LINE = /^\s*(?:\/[/*]|[*#]|<!--)/;
/** A class that may have members which its own file does not show. */
const INHERITS =
  /\b(?:extends|implements)\b|^\s+(?:use|include|extend) [A-Z\\]|__call|__get|method_missing|^\s*class \w+\s*(?:\((?!\))|[<:] ?[A-Z])|^\s*(?:@|#\[derive)/m;

const place = ({ path, line }: Pick<Hit, 'path' | 'line'>): string => `${path}:${line}`;

/** Where the name first stands outside a comment, in the product's own source if it is there. */
const firstUse = rememberByTree(4000, async (tree, name: string): Promise<string | undefined> => {
  const paths = await filesNaming(tree, name);
  const word = wholeWord(name);
  for (const path of [...paths.filter(isSource), ...paths]) {
    const lines = await linesOf(tree, path);
    const index = lines.findIndex((line) => line.includes(name) && word.test(line) && !COMMENT_LINE.test(line));
    if (index >= 0) return place({ path, line: index + 1 });
    const hit = (await occurrencesIn(tree, path, name)).find(({ kind }) => kind !== 'comment');
    if (hit) return place(hit);
  }
  return undefined;
});

async function definitionOf(tree: Tree, name: string): Promise<Hit | undefined> {
  const { hits } = await findOccurrences(tree, name, 10);
  const definitions = hits.filter(({ kind }) => kind === 'definition');
  return definitions.find(({ path }) => isSource(path)) ?? definitions[0];
}

/** Another spelling, as a column has for a field, or the field for which an accessor is generated. */
function otherSpellings({ name, isCall }: Subject): string[] {
  const snake = name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
  const camel = name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return isCall ? [] : [snake, camel].filter((other) => other !== name);
}

async function hookNamed({ name, context }: Subject): Promise<Outcome | undefined> {
  if (!name.includes('_') || !(await isPlugin(context.code))) return undefined;
  const [site] = await sitesOf(name, context.code);
  return site && confirmed(`\`${name}\` is fired at ${place(site)}.`);
}

function refute({ mention, name, reading }: Subject, severity: Severity, found: string, near?: string): Outcome {
  const fixes = near ? [replaceIn(reading.page, mention.span, name, near)] : [];
  const advice = near ? `Did you mean \`${near}\`?` : 'Correct the name, or say that it is to be added.';
  return notSo(severity, `${found} ${advice}`, fixes);
}

/** The name is nowhere in the code. That is a fault only if it cannot be a library's or the host's. */
async function checkUnknown(subject: Subject, isTiedToFile: boolean): Promise<Outcome | undefined> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const { code } = context;
  const stance = reading.stanceOf(mention);
  const severity = reading.severityOf(mention);
  const isQuoted = reading.zoneOf(mention.sentence.block) === 'today' && reading.page.kind === 'spec';
  if (!severity || reading.makes(name) || (reading.shows(name) && !isQuoted && stance !== 'insisted')) return undefined;
  if (severity === 'warning' && !(isTiedToFile && stance === 'stated')) return undefined;
  for (const [reference, tree] of context.references) {
    const use = await firstUse(tree, name);
    if (use) return confirmed(`\`${name}\` is at @${reference}/${use}.`);
  }
  const hook = await hookNamed(subject);
  if (hook) return hook;
  const spellings = await Promise.all(otherSpellings(subject).map((other) => filesNaming(code, other)));
  if (spellings.flat().length > 0) return notCheckable(`The code spells \`${name}\` another way.`);
  const unknown = notCheckable(`\`${name}\` is not in the project, and may be a library's or the host's.`);
  const near = await nearestInTree(code, name);
  if (!isTiedToFile && !(await mustBeOurs(subject, near))) return isCall || owner ? unknown : undefined;
  const [comment] = await filesNaming(code, name);
  const found = comment ? `\`${name}\` is only in comments, as in ${comment}.` : `\`${name}\` is nowhere in the code.`;
  return refute(subject, severity, found, near);
}

const isSlip = (name: string, near = ''): boolean =>
  name.length > 7 && near.startsWith(name.slice(0, 3)) && Math.abs(near.length - name.length) <= 1;

async function mustBeOurs(subject: Subject, near: string | undefined): Promise<boolean> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const { code } = context;
  if (owner !== undefined && !/^(?:this|self|static)$/.test(owner)) {
    // `cart.total()` is the project's if it has a class `Cart`, or defines the name that was nearly typed.
    if (!/^[A-Z]/.test(owner)) {
      const path = await classFileOf(code, owner.charAt(0).toUpperCase() + owner.slice(1));
      if (!isCall || (await filesNaming(code, owner)).length === 0) return false;
      if (path && !INHERITS.test((await linesOf(code, path)).join('\n'))) return true;
      return isSlip(name, near) && (await definitionOf(code, near ?? '')) !== undefined;
    }
    if ((await filesNaming(code, owner)).length > 0) return (await classFileOf(code, owner)) !== undefined && isCall;
  }
  const stance = reading.stanceOf(mention);
  const hasKind = KIND_BEFORE.test(mention.before) || KIND_AFTER.test(mention.after);
  if (/\ban? (?:[a-z-]+ )?$/.test(mention.before) && stance !== 'insisted') return false;
  const first = owner ?? name;
  if (/^(?:WP|WC|EDD)_|^[a-z_\d]+$/.test(first) && (await isPlugin(code)))
    return (isCall || hasKind) && first.includes('_') && isOwnPrefix(code, first.replace(/_.*/, ''));
  if (stance === 'insisted') return true;
  if (isCall || hasKind) return stance === 'stated' || near !== undefined;
  // A bare name may be only the writer's word for a value, unless it is a slip away from a real one.
  return stance === 'stated' && isSlip(name, near) && /[a-z][A-Z]/.test(name);
}

/** The one file that defines a class of this name. */
const classFileOf = rememberByTree(500, async (tree, name: string): Promise<string | undefined> => {
  const declares = new RegExp(String.raw`\b(?:class|interface|trait|enum|record) ${name}\b`);
  const found: string[] = [];
  for (const path of (await filesNaming(tree, name)).slice(0, 100)) {
    if (!(await linesOf(tree, path)).some((line) => declares.test(line))) continue;
    if ((await definitionsIn(tree, path))?.some((one) => one.name === name && one.kind === 'class')) found.push(path);
  }
  return found.length === 1 ? found[0] : undefined;
});

/** `Table::rows()`, where the project has one class `Table`. */
async function checkMember(subject: Subject): Promise<Outcome | undefined> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const path = owner && /^[A-Z]/.test(owner) ? await classFileOf(context.code, owner) : undefined;
  if (!path || path.endsWith('.rs')) return undefined;
  const definitions = (await definitionsIn(context.code, path)) ?? [];
  const own = definitions.find((one) => one.name === name);
  if (own) return confirmed(`\`${name}\` is defined at ${path}:${own.line}.`);
  const source = (await linesOf(context.code, path)).join('\n');
  if (!isCall || reading.severityOf(mention) !== 'error' || reading.makes(name)) return undefined;
  const other = await definitionOf(context.code, name);
  if (INHERITS.test(source)) {
    // An inherited method is defined in a class that the file names, or in one above that.
    if (other) return undefined;
    const bases = [...source.matchAll(/\bextends \\?([\w\\]+)|^\s*class \w+\(([\w.]+)/gm)].map(
      (base) => partsOf(base[1] ?? base[2] ?? '').at(-1) ?? '',
    );
    const isForeign = (await Promise.all(bases.map((base) => classFileOf(context.code, base)))).includes(undefined);
    const isAccessor =
      /^(?:[gs]et|is)[A-Z]|^builder$/.test(name) && /^\s*@(?:Data|[GS]etter|Value|Builder)\b/m.test(source);
    return isForeign || isAccessor || /__call|method_missing/.test(source)
      ? notCheckable(`\`${owner}\` may inherit \`${name}\`.`)
      : undefined;
  }
  if (reading.shows(name) && reading.zoneOf(mention.sentence.block) !== 'today') return undefined;
  const members = definitions.filter(({ container }) => container === owner).map((one) => one.name);
  const found = `\`${owner}\` (${path}) has no \`${name}\`.${other ? ` One is defined at ${place(other)}.` : ''}`;
  return refute(subject, 'error', found, nearestName(name, members));
}

/** What is wrong with saying that the file holds the name in this way; undefined if nothing is. */
function faultIn(hits: Hit[], relation: Holder['relation'], isCall: boolean): string | undefined {
  const has = (...kinds: Hit['kind'][]): boolean => hits.some(({ kind }) => kinds.includes(kind));
  if (hits.length === 0) return 'is not in';
  if (has('unparsed')) return undefined;
  if (hits.every(({ kind }) => kind === 'comment'))
    return isCall || relation !== 'holds' ? 'is only in a comment in' : undefined;
  if (relation === 'calls') return has('call', 'reference', 'string') ? undefined : 'is never called in';
  if (relation !== 'defines' || has('definition') || hits.some(({ text }) => /\bexports?\b/.test(text)))
    return undefined;
  return has('import', 'call') ? 'is used, but not defined, in' : undefined;
}

async function checkHeld(subject: Subject, holder: Holder, files: NamedFile[]): Promise<Outcome | undefined> {
  const { mention, name, isCall, reading, context } = subject;
  let fault = 'is not in';
  for (const { tree, path, label } of files) {
    const isThere = (await filesNaming(tree, name)).includes(path);
    const hits = isThere ? await occurrencesIn(tree, path, name) : [];
    const own = faultIn(hits, holder.relation, isCall);
    const best = hits.find(({ kind }) => kind === (holder.relation === 'calls' ? 'call' : 'definition')) ?? hits[0];
    if (!own && best) return confirmed(`\`${name}\` is at ${label}:${best.line}.`);
    if (path.replace(/^.*\/|\..*/g, '') === name && hits.length === 0) return confirmed(`${label} exists.`);
    fault = own ?? fault;
  }
  const [{ tree, path, label }] = files as [NamedFile];
  if (!(await firstUse(context.code, name))) return checkUnknown(subject, true);
  const zone = reading.zoneOf(mention.sentence.block);
  const stance = reading.stanceOf(mention);
  if (stance === 'made' || stance === 'aside' || stance === 'planned') return undefined;
  const { edit = [], register = [] } = reading.page.spec?.files ?? {};
  const mayGainIt = reading.makes(name) || [...edit, ...register].includes(path);
  const isSure = zone === 'today' || stance === 'insisted' || (zone === 'steps' && stance === 'stated' && !mayGainIt);
  if (!isSure && (mayGainIt || stance === 'listed')) return undefined;
  if ((await linesOf(tree, path)).some((line) => /^export \* |^from \S+ import \*/.test(line)))
    return notCheckable(`${label} passes on another module's names.`);
  const definition = await definitionOf(context.code, name);
  // Without a definition, a call may be to something that the file declares in a way which the grammar does not show.
  if (!definition && fault.startsWith('is used')) return notCheckable(`No definition of \`${name}\` was found.`);
  const where = definition
    ? `It is defined at ${place(definition)}.`
    : `It is at ${await firstUse(context.code, name)}.`;
  const fixes =
    definition && definition.path !== path
      ? [replaceIn(reading.page, holder.file.span, holder.file.text, definition.path)]
      : [];
  return notSo(isSure ? 'error' : 'warning', `\`${name}\` ${fault} ${label}. ${where}`, fixes);
}

export async function checkName(
  mention: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const parts = partsOf(mention.text);
  const said = classOf(mention);
  const [name = '', owner = said] = parts.reverse();
  const isCall = /\)$|::[a-z]\w*$/.test(mention.text) || said !== undefined;
  const subject: Subject = { mention, name, owner, isCall, reading, context };
  const holder = holderOf(mention);
  const hasKind = KIND_BEFORE.test(mention.before) || KIND_AFTER.test(mention.after);
  const isSymbol =
    isCall ||
    looksLikeSymbol(mention.text) ||
    (holder && (hasKind || holder.relation !== 'holds')) ||
    (hasKind && /^[A-Z][a-z]/.test(name));
  if (!isSymbol || name.length < 3) return undefined;
  const files = holder && !/\.mdx?$/.test(holder.file.text) ? await filesMentioned(holder.file.text, context) : [];
  if (holder && files.length > 0 && files.length <= 5) return checkHeld(subject, holder, files);
  const member = await checkMember(subject);
  if (member) return member;
  const use = await firstUse(context.code, name);
  if (!use) return checkUnknown(subject, false);
  if (owner && /^[A-Z]\w*[a-z][A-Z_]/.test(owner) && !(await firstUse(context.code, owner)))
    return checkUnknown({ ...subject, name: owner, owner: undefined }, false);
  return /made|aside/.test(reading.stanceOf(mention)) ? undefined : confirmed(`\`${name}\` is at ${use}.`);
}
