import { isUtf8 } from 'node:buffer';
import { languageOf } from '../../languages';
import { readByBrackets } from '../../languages/brackets';
import type { Language } from '../../languages/language';
import { readLines } from '../../languages/markup';
import { isBlock, membersOf, nodesIn, tokensIn, Unreadable, type SyntaxNode } from '../../languages/syntax';
import type { Registration } from '../../model/policy';
import { decodeSource } from '../../system/read-text';
import { matches, undoAddition, undoReplacement } from './by-pattern';
import { compare, isLoss } from './compare';
import { isImport, isInUse, namesBoundBy } from './imports';
import { commentFault, layoutFault, quote, type Fault, type FileVersion } from './layout';
import { namesSomethingNew, type NewSymbols } from './new-symbols';
import { beyondRegistration } from './overreach';
import { statementEffects, type Addition } from './statement';

const MAX_BYTES = 1_000_000;

/** What a file's additions are held to. */
interface RegistrationRules {
  holds: Language['holds'];
  newSymbols: NewSymbols;
  /** Whether naming something new is enough. */
  byName: boolean;
  patterns: RegExp[];
  /** A line that a pattern admits has been set aside. */
  registered: boolean;
}

/** Why this change to a `register` file is more, or less, than one registration. */
export async function registrationFault(
  path: string,
  before: Buffer,
  after: Buffer,
  entries: readonly Registration[],
  newSymbols: NewSymbols,
): Promise<Fault | undefined> {
  const unfit = formFault(before, after);
  if (unfit) return unfit;
  const texts = [textOf(before), textOf(after)] as const;
  const { read, holds } = languageOf(path, texts[0]);
  const byName = entries.length === 0 || entries.some(({ line }) => !line);
  const terms = (): RegistrationRules => ({ holds, newSymbols, byName, patterns: [], registered: false });
  const fault = await faultAsRead(read, texts, entries, terms());
  // Around valid code that a grammar lacks, it builds a different tree for each version. Brackets still read alike.
  const isInDoubt = fault?.mayBeGrammarGap && holds === undefined;
  return isInDoubt && !(await faultAsRead(readByBrackets, texts, entries, terms())) ? undefined : fault;
}

/** Why the two versions cannot be compared as code. */
export function formFault(before: Buffer, after: Buffer): Fault | undefined {
  if (after.length > MAX_BYTES || before.includes(0) || after.includes(0))
    return { message: 'It is binary or over 1 MB, so no addition can be read in it.' };
  const isRewritten = formOf(before) !== formOf(after) && before.includes('\n');
  return isRewritten ? { message: 'Its line endings or its encoding changed throughout.', line: 1 } : undefined;
}

async function faultAsRead(
  read: Language['read'],
  [oldText, newText]: readonly [string, string],
  entries: readonly Registration[],
  terms: RegistrationRules,
): Promise<Fault | undefined> {
  const old = await readVersion(read, oldText);
  let now = await readVersion(read, newText);
  const broken = syntaxFault(old, now);
  if (broken) return now.unreadable ?? broken;
  for (const { line, replace } of entries) {
    const undone = line && replace ? undoReplacement(old, now, new RegExp(line)) : undefined;
    if (undone !== undefined) [now, terms.registered] = [await readVersion(read, undone), true];
    else if (line) terms.patterns.push(new RegExp(line));
  }
  const fault = changeFault(old, now, terms);
  for (const pattern of fault ? terms.patterns : []) {
    const undone = undoAddition(old, now, pattern);
    const rest = { ...terms, byName: false, patterns: [], registered: true };
    if (undone !== undefined && !changeFault(old, await readVersion(read, undone), rest)) return undefined;
  }
  return fault && (now.unreadable ?? fault);
}

/** A file that cannot be read becomes a fixed run of lines, to which only a `line` pattern admits a change. */
export async function readVersion(read: Language['read'], text: string): Promise<FileVersion> {
  try {
    return { ...(await read(text)), text };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { root, comments } = readLines(text);
    const unreadable = { message: `It cannot be read: ${error.reason}.`, line: error.line };
    return { root: { ...root, role: undefined }, comments, errors: [root], text, unreadable };
  }
}

/** A file that is not UTF-8 is read as one character for each byte, so that no two bytes compare as equal. */
export function textOf(bytes: Buffer): string {
  return (isUtf8(bytes) ? decodeSource(bytes) : bytes.toString('latin1')).replaceAll('\r\n', '\n');
}

function formOf(bytes: Buffer): string {
  const text = bytes.toString();
  const mostlyCrlf = text.split('\r\n').length - 1 > (text.split('\n').length - 1) / 4;
  return [isUtf8(bytes), text.startsWith('\uFEFF'), mostlyCrlf].join();
}

export const quoteLine = ({ text }: FileVersion, line: number): string => quote(text.split('\n')[line - 1]);

/** What the grammar could not read at the base may be valid code. It must stay as it is, like all old code. */
export function syntaxFault(before: FileVersion, after: FileVersion): Fault | undefined {
  if (after.errors.length <= before.errors.length) return undefined;
  const old = new Set(before.errors.map(({ text }) => text));
  const { line } = after.errors.find(({ text }) => !old.has(text)) ?? after.errors[0] ?? after.root;
  return {
    message: `The change brings a syntax error, at ${quoteLine(after, line)}.`,
    line,
    mayBeGrammarGap: old.size > 0,
  };
}

function changeFault(before: FileVersion, after: FileVersion, terms: RegistrationRules): Fault | undefined {
  const nodes = compare(before.root, after.root);
  if (isLoss(nodes)) {
    const message = `Old code was changed, moved, wrapped or removed: ${quoteLine(before, nodes.lost.line)}.`;
    return { message, line: nodes.line, mayBeGrammarGap: before.errors.length > 0 };
  }
  const added = new Set(nodes.flatMap((node) => nodesIn(node)));
  const additions = withoutMarkupAroundCode(nodes, after)
    .slice(0, 3)
    .map((node): Addition => {
      const group = node.parent ?? after.root;
      const siblings = membersOf(group).filter((other) => other !== node);
      return { node, group, siblings, isStatement: isBlock(group), added, holds: terms.holds };
    });
  const [culprit, what] = additionsFault(additions, before, after, terms) ?? [];
  if (culprit) return { message: `${quoteLine(after, culprit.node.line)} ${what}.`, line: culprit.node.line };
  if (additions.length === 0 && !terms.registered) return { message: 'It changed, but gained no registration.' };
  return commentFault(before, after, additions) ?? layoutFault(before, after, additions);
}

/** In a template, `<li>` and `</li>` belong to the `<?php feature(); ?>` on their line. */
function withoutMarkupAroundCode(nodes: SyntaxNode[], { text: source }: FileVersion): SyntaxNode[] {
  const lines = source.split('\n');
  const [first, second] = nodes.filter(({ role }) => role !== 'text').map(({ line }) => lines[line - 1]);
  const isBeside = (text: string): boolean => [first, second].some((line) => line?.includes(text));
  return nodes.filter(({ role, text }) => role !== 'text' || !isBeside(text) || text.includes('<!--'));
}

/** The addition that is at fault, and what it does. */
function additionsFault(
  all: Addition[],
  before: FileVersion,
  after: FileVersion,
  terms: RegistrationRules,
): [Addition, string] | undefined {
  const imported = all.find(isImport);
  const [registration, extra] = all.filter((addition) => addition !== imported);
  if (extra) return [extra, 'is one addition too many'];
  for (const addition of all) {
    const what = beyondRegistration(addition);
    if (what) return [addition, what];
  }

  const known = new Set(tokensIn(before.root).map(({ text }) => text));
  const isNew = ({ node, isStatement }: Addition, tokens = tokensIn(node)): boolean =>
    namesSomethingNew(tokens, known, terms.newSymbols, !isStatement);
  const bound = imported ? namesBoundBy(imported.node) : [];
  const usesImport = (tokens: SyntaxNode[]): boolean => tokens.some(({ text }) => bound.includes(text));
  const taken = bound.find((name) => isInUse(name, before.root));
  if (imported && taken) return [imported, `gives a new meaning to \`${taken}\`, which old code uses`];
  if (registration && imported && !usesImport(tokensIn(registration.node))) {
    if (isImport(registration) && bound.length > 0 && namesBoundBy(registration.node).length > 0)
      return [registration, 'is one import too many'];
    if (!isNew(imported)) return [imported, 'is an import that the registration does not need'];
  }

  const main = registration ?? imported;
  if (!main) return undefined;
  const lines = after.text.split('\n').slice(main.node.line - 1, main.node.lastLine);
  if (terms.patterns.some((pattern) => [...lines, lines.join('\n')].some((text) => matches(pattern, text))))
    return undefined;
  const effects = main.isStatement ? statementEffects(main.node) : tokensIn(main.node);
  const named = isNew(main, effects) || (imported && usesImport(effects) && isNew(imported));
  if (named && (terms.byName || (terms.registered && !registration))) return undefined;
  if (terms.byName)
    return [
      main,
      isNew(main) ? 'mentions the new code, but does something else' : 'names nothing that this change adds',
    ];
  const wanted = terms.patterns.map(({ source }) => `\`${source}\``).join(' or ');
  return [main, wanted ? `does not match the config's \`line\`, ${wanted}` : 'is one addition too many'];
}
