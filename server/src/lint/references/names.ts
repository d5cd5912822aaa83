import { isKnownToLack } from '../../languages/built-in';
import type { Definition } from '../../languages/symbols';
import { pathIn } from '../claims/places';
import { classFileOf, definitionOf, firstUse, INHERITS, place, structMayHave } from './definitions';
import { classOf, holderOf, type Holder } from './holder';
import { nearestName } from './lookalikes';
import { looksLikeSymbol, partsOf, type Mention } from './mentions';
import { definitionsIn, filesNaming, linesOf, occurrencesIn, type Hit } from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import { filesMentioned, type NamedFile } from './paths';
import type { Reading } from './reading';
import { checkUnknown, hasKind, refute, type Subject } from './unknown-name';

/** `.tool.toml`, `config.yaml` or `settings.json`: the project's copy need not set all that a user's can. */
const SETTINGS_FILE = /(?:^|\/)(?:\.[^/]+|[^/]*(?:config|settings)[^/]*)\.(?:jsonc?|ya?ml|toml|ini)$/;

/** A class's text, less the words that look like inheritance and give it no members. */
function classSource(lines: readonly string[], own: Definition | undefined, path: string): string {
  if (!own || !/\.[cm]?[jt]sx?$/.test(path)) return lines.join('\n');
  const text = lines.slice(Math.max(0, own.line - 3), own.lastLine).join('\n');
  return text.replace(/(?<=[<,]\s*\w+ )extends\b|\bimplements\b/g, '');
}

/** `Table::rows()`, where the project has one class `Table`. */
async function checkMember(subject: Subject): Promise<Outcome | undefined> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const path = owner && /[A-Z]/.test(owner) ? await classFileOf(context.code, owner) : undefined;
  if (!owner || !path || path.endsWith('.rs')) return undefined;
  const definitions = (await definitionsIn(context.code, path)) ?? [];
  const own = definitions.find((one) => one.name === name);
  if (own) return confirmed(`\`${name}\` is defined at ${path}:${own.line}.`);
  const lines = await linesOf(context.code, path);
  const source = classSource(
    lines,
    definitions.find((one) => one.name === owner),
    path,
  );
  // Without brackets it may be a field, which can be set from outside, unless the code has the name nowhere.
  const isMember = isCall || (/^[a-z]+[A-Z]/.test(name) && !(await firstUse(context.code, name)));
  if (!isMember || reading.severityOf(mention) !== 'error' || reading.makes(name)) return undefined;
  const other = await definitionOf(context.code, name);
  if (path.endsWith('.go')) {
    // `Client.Do()` may be said of a library's type, or of a field, with the same common name.
    const mayBeAnother = !looksLikeSymbol(owner) && (await firstUse(context.code, name)) !== undefined;
    if (mayBeAnother || (await structMayHave(context.code, path, owner, name))) return undefined;
  } else if (INHERITS.test(source)) {
    // An inherited method is defined in a class that the file names, or in one above that.
    if (other) return undefined;
    const bases = [...source.matchAll(/\bextends \\?([\w\\]+)|^\s*class \w+\(([^)]+)/gm)]
      .flatMap((found) => (found[1] ?? found[2] ?? '').replace(/\[[^\]]*\]/g, '').split(','))
      .flatMap((base) => partsOf(base).slice(-1))
      .filter((base) => !isKnownToLack(base, name));
    const isForeign = (await Promise.all(bases.map((base) => classFileOf(context.code, base)))).includes(undefined);
    const isAccessor =
      /^(?:[gs]et|is)[A-Z]|^builder$/.test(name) && /^\s*@(?:Data|[GS]etter|Value|Builder)\b/m.test(source);
    return isForeign || isAccessor || /__call|method_missing/.test(source)
      ? notCheckable(`\`${owner}\` may inherit \`${name}\`.`)
      : undefined;
  }
  if (reading.shows(name) && reading.zoneOf(mention.sentence.block) !== 'today') return undefined;
  // A field, or a constructor's parameter, is a member that the grammar does not list.
  if (new RegExp(String.raw`\b(?:this\.|self\.|readonly |private |public )${name}\b(?!\()`).test(source))
    return undefined;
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

/** A step that needs the file to have the name already, with `*` for the name: "Import * from PATH". */
const TAKEN_FROM = /\b(?:use|import|call) (?:the )?\*(?: [a-z]+)? from PATH/;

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
  if (SETTINGS_FILE.test(path)) return notCheckable(`The code has \`${name}\`, which a user's ${label} may set.`);
  const zone = reading.zoneOf(mention.sentence.block);
  const stance = reading.stanceOf(mention);
  const isTakenFrom = TAKEN_FROM.test(`${mention.before}*${mention.after}`) && !reading.shows(name);
  if (stance === 'made' || stance === 'aside' || (stance === 'planned' && !isTakenFrom)) return undefined;
  const { edit = [], register = [] } = reading.page.spec?.files ?? {};
  const mayGainIt = reading.makes(name) || [...edit, ...register].includes(path);
  if (stance === 'planned' && mayGainIt) return undefined;
  const isSure =
    reading.isOfToday(mention) || stance === 'insisted' || (zone === 'steps' && stance !== 'listed' && !mayGainIt);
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
    definition && definition.path !== path && holder.file.kind === 'path'
      ? [replaceIn(reading.page, holder.file.span, holder.file.text, definition.path)]
      : [];
  return notSo(isSure ? 'error' : 'warning', `\`${name}\` ${fault} ${label}. ${where}`, fixes);
}

/** "PATH — " or "PATH: defines ". Among a plan's steps, what follows is the change to that file. */
const OPENS_WITH_FILE = /PATH(?::| [—–-]) [^A-Z]*(?:NAME(?:, |,? and ))*$/;

const isCalledMethod = ({ before, after }: Mention): boolean => /^ method\b/.test(after) || /\bmethod $/.test(before);

export async function checkName(
  mention: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const parts = partsOf(mention.text);
  const said = classOf(mention);
  const [name = '', owner = said] = parts.reverse();
  const isCall =
    /\)$|(?:::|^[A-Z]\w+#)[a-z]\w*$/.test(mention.text) ||
    said !== undefined ||
    (owner !== undefined && isCalledMethod(mention));
  const subject: Subject = { mention, name, owner, isCall, reading, context };
  const isChange = OPENS_WITH_FILE.test(mention.before) && reading.zoneOf(mention.sentence.block) !== 'today';
  const holder = isChange ? undefined : holderOf(mention, reading);
  const isSymbol =
    isCall ||
    looksLikeSymbol(mention.text) ||
    (holder && (hasKind(mention) || holder.relation !== 'holds')) ||
    (hasKind(mention) && /^[A-Z][a-z]/.test(name));
  if (!isSymbol || name.length < 3) return undefined;
  const files =
    holder && !/\.mdx?$/.test(holder.file.text) ? await filesMentioned(pathIn(holder.file.text), context) : [];
  if (holder && files.length > 0 && files.length <= 5) return checkHeld(subject, holder, files);
  const member = await checkMember(subject);
  if (member) return member;
  const use = await firstUse(context.code, name);
  if (!use) return checkUnknown(subject, false);
  if (owner && /^[A-Z]\w*[a-z][A-Z_]/.test(owner) && !(await firstUse(context.code, owner)))
    return checkUnknown({ ...subject, name: owner, owner: undefined }, false);
  return /made|aside/.test(reading.stanceOf(mention)) ? undefined : confirmed(`\`${name}\` is at ${use}.`);
}
