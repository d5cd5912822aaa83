import { posix } from 'node:path';
import { isSource } from '../../repo/source';
import { pathIn } from '../claims/places';
import { definitionOf, definitionsAround, firstUse, place } from './definitions';
import { classOf, holderOf, type Holder } from './holder';
import { checkMember } from './members';
import { looksLikeSymbol, partsOf, type Mention } from './mentions';
import { definitionsIn, filesNaming, linesOf, occurrencesIn, type Hit } from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import { filesMentioned, type NamedFile } from './paths';
import type { Reading } from './reading';
import { checkUnknown, hasKind, type Subject } from './unknown-name';

/** `.tool.toml`, `config.yaml` or `settings.json`: the project's copy need not set all that a user's can. */
const SETTINGS_FILE = /(?:^|\/)(?:\.[^/]+|[^/]*(?:config|settings)[^/]*)\.(?:jsonc?|ya?ml|toml|ini)$/;

/** What is wrong with saying that the file holds the name in this way; undefined if nothing is. */
function faultIn(hits: Hit[], relation: Holder['relation'], isCall: boolean): string | undefined {
  const has = (...kinds: Hit['kind'][]): boolean => hits.some(({ kind }) => kinds.includes(kind));
  if (hits.length === 0) return 'is not in';
  if (has('unparsed')) return undefined;
  if (hits.every(({ kind }) => kind === 'comment'))
    return isCall || relation === 'defines' || relation === 'calls' ? 'is only in a comment in' : undefined;
  if (relation === 'calls') return has('call', 'reference', 'string') ? undefined : 'is never called in';
  if (relation !== 'defines' || has('definition') || hits.some(({ text }) => /\bexports?\b/.test(text)))
    return undefined;
  return has('import', 'call') ? 'is used, but not defined, in' : undefined;
}

/** Whether a file that lacks the name may still have to do with it: its definition imports the file, or uses its code. */
async function mayConcern(name: string, { tree, path }: NamedFile): Promise<boolean> {
  const definition = await definitionOf(tree, name);
  const own = definition && (await definitionsAround(tree, definition)).find((one) => one.name === name);
  if (!own || own.kind === 'property' || !isSource(path)) return true;
  const imports = await occurrencesIn(tree, definition.path, posix.parse(path).name);
  const body = (await linesOf(tree, definition.path)).slice(own.line - 1, own.lastLine).join('\n');
  const used = new Set(body.match(/\w+/g));
  const theirs = (await definitionsIn(tree, path)) ?? [];
  return imports.some(({ kind }) => kind === 'import') || theirs.some((one) => !one.container && used.has(one.name));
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
  if (!(await firstUse(context.code, name))) return checkUnknown(subject, holder.relation !== 'concerns' || isCall);
  if (holder.relation === 'concerns' && (await mayConcern(name, files[0] as NamedFile)))
    return notCheckable(`${label} does not name \`${name}\`, but may have to do with it.`);
  if (SETTINGS_FILE.test(path)) return notCheckable(`The code has \`${name}\`, which a user's ${label} may set.`);
  const zone = reading.zoneOf(mention.sentence.block);
  const stance = reading.stanceOf(mention);
  const isTakenFrom = TAKEN_FROM.test(`${mention.before}*${mention.after}`) && !reading.shows(name);
  if (stance === 'made' || stance === 'aside' || (stance === 'planned' && !isTakenFrom)) return undefined;
  const { edit = [], register = [] } = reading.page.spec?.files ?? {};
  const mayGainIt =
    (reading.makes(name) && !reading.isOnlyStated(holder.file)) || [...edit, ...register].includes(path);
  if (stance === 'planned' && mayGainIt) return undefined;
  const isSure =
    reading.isOfToday(mention) || stance === 'insisted' || (zone === 'steps' && stance !== 'listed' && !mayGainIt);
  if (!isSure && (mayGainIt || stance === 'listed')) return undefined;
  if ((await linesOf(tree, path)).some((line) => /^export \* |^from \S+ import \*/.test(line)))
    return notCheckable(`${label} passes on another module's names.`);
  const definition = await definitionOf(context.code, name);
  // Without a definition, a call may be to something that the file declares in a way which the grammar does not show.
  if (!definition && fault.startsWith('is used')) return notCheckable(`No definition of \`${name}\` was found.`);
  // "`dirname( __DIR__ )` from PATH" tells what an expression would give there.
  if (!definition && /\(.+\)/.test(mention.text) && mention.after.startsWith(' from ')) return undefined;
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
  const told = isChange ? undefined : holderOf(mention, reading);
  const isFact = reading.isOfToday(mention) && /stated|insisted/.test(reading.stanceOf(mention));
  const holder = told?.relation === 'concerns' && (!isFact || owner) ? undefined : told;
  const isSymbol =
    isCall ||
    looksLikeSymbol(mention.text) ||
    (holder && (hasKind(mention) || /defines|calls/.test(holder.relation))) ||
    ((hasKind(mention) || owner !== undefined) && /^[A-Z][a-z]/.test(name));
  if (!isSymbol || name.length < 3) return undefined;
  const files =
    holder && !/\.mdx?$/.test(holder.file.text) ? await filesMentioned(pathIn(holder.file.text), context) : [];
  if (holder && files.length > 0 && files.length <= 5) return checkHeld(subject, holder, files);
  const member = await checkMember(subject);
  if (member) return member;
  const use = await firstUse(context.code, name);
  if (!use) return checkUnknown(subject, false);
  if (
    owner &&
    /^[A-Z]\w*[a-z][A-Z_]/.test(owner) &&
    !/ing $/.test(mention.before) &&
    !(await firstUse(context.code, owner))
  )
    return checkUnknown({ ...subject, name: owner, owner: undefined }, false);
  return /made|aside/.test(reading.stanceOf(mention)) ? undefined : confirmed(`\`${name}\` is at ${use}.`);
}
