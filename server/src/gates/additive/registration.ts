import { isUtf8 } from 'node:buffer';
import type { Registration } from '../../model/policy';
import { matches, undoAddition, undoReplacement } from './by-pattern';
import { compare, type Addition } from './compare';
import { boundBy, importOf, isInUse, mentions } from './imports';
import { languageOf, type Language } from './languages';
import { layoutFault, quote, type Fault, type Version } from './layout-kept';
import { namesSomethingNew, type Novelty } from './novelty';
import { isCode, overreach } from './overreach';
import { parse } from './parse';
import { effectOf } from './riders';
import { tokensIn, Unreadable, type Group } from './syntax';
import { tokensOf } from './tokens';

const MAX_BYTES = 1_000_000;

interface Terms {
  language: Language;
  novelty: Novelty;
  /** Whether naming something new is enough. */
  byName: boolean;
  patterns: RegExp[];
  /** A line that a pattern admits has been set aside. */
  registered: boolean;
}

/** Why this change to a `register` file is more, or less, than one registration. */
export function registrationFault(
  path: string,
  before: Buffer,
  after: Buffer,
  entries: readonly Registration[],
  novelty: Novelty,
): Fault | undefined {
  if (after.length > MAX_BYTES || before.includes(0) || after.includes(0))
    return { message: 'It is binary or over 1 MB, so no registration can be read in it.' };
  if (formOf(before) !== formOf(after) && before.includes('\n'))
    return { message: 'Its line endings or its encoding changed throughout.', line: 1 };
  const old = textOf(before);
  let now = textOf(after);
  const language = languageOf(path);
  if (language === 'json' && isJson(old) && !isJson(now)) return { message: 'It is no longer valid JSON.' };
  const terms: Terms = {
    language,
    novelty,
    byName: entries.length === 0 || entries.some(({ line }) => !line),
    patterns: [],
    registered: false,
  };
  for (const { line, replace } of entries) {
    if (line === undefined) continue;
    const undone = replace ? undoReplacement(old, now, new RegExp(line), language) : undefined;
    if (undone === undefined) terms.patterns.push(new RegExp(line));
    else [now, terms.registered] = [undone, true];
  }
  const fault = faultOf(old, now, terms);
  const admitted = (pattern: RegExp): boolean => {
    const undone = undoAddition(old, now, pattern, language);
    return undone !== undefined && !faultOf(old, undone, { ...terms, byName: false, patterns: [], registered: true });
  };
  return fault && terms.patterns.some(admitted) ? undefined : fault;
}

function textOf(bytes: Buffer): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function formOf(bytes: Buffer): string {
  const text = bytes.toString();
  const mostlyCrlf = text.split('\r\n').length - 1 > (text.split('\n').length - 1) / 4;
  return [isUtf8(bytes), text.startsWith('\uFEFF'), mostlyCrlf].join();
}

function faultOf(old: string, now: string, terms: Terms): Fault | undefined {
  const before = { text: old, tokens: tokensOf(old, terms.language) };
  const after = { text: now, tokens: tokensOf(now, terms.language) };
  try {
    const tree = parse(old, before.tokens, terms.language);
    const result = compare(tree, parse(now, after.tokens, terms.language));
    if (!('lost' in result))
      return additionsFault(result, { ...before, tree }, after, terms) ?? layoutFault(before, after, result);
    const code = quote(old.split('\n')[result.lost.line - 1] ?? '');
    return { message: `Old code was changed, moved, wrapped or removed: ${code}.`, line: result.line };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (terms.registered && now.replace(/\n+/g, '\n') === old.replace(/\n+/g, '\n')) return undefined;
    return { message: `It cannot be read: ${error.message}.`, line: error.line };
  }
}

function additionsFault(
  all: Addition[],
  before: Version & { tree: Group },
  after: Version,
  terms: Terms,
): Fault | undefined {
  const lines = after.text.split('\n');
  const fault = ({ unit }: Addition, what: string): Fault => ({
    message: `${quote(lines[unit.line - 1] ?? '')} ${what}.`,
    line: unit.line,
  });
  // The markup around `<?php feature(); ?>` belongs to it.
  const codeLines = new Set(all.filter(({ unit }) => isCode(unit)).map(({ unit }) => unit.line));
  const additions = all.filter(({ unit }) => isCode(unit) || !codeLines.has(unit.line) || unit.key.includes('<!--'));
  if (additions.length === 0)
    return terms.registered ? undefined : { message: 'It changed, but gained no registration.' };
  const imported = additions.find(importOf);
  const [registration, extra] = additions.filter((addition) => addition !== imported);
  if (extra) return fault(extra, 'is one addition too many');
  for (const addition of additions) {
    const reach = overreach(addition, { language: terms.language, old: before.tree, additions });
    if (reach) return fault(addition, reach);
  }

  const code = before.tokens.filter(({ kind }) => kind !== 'comment');
  const known = new Set(code.map(({ text }) => text));
  const isNew = ({ unit, group }: Addition): boolean =>
    namesSomethingNew(tokensIn(unit.parts), known, terms.novelty, group.kind !== 'block');
  const fits = ({ unit }: Addition): boolean => {
    const own = lines.slice(unit.line - 1, unit.lastLine);
    return terms.patterns.some((pattern) => [...own, own.join('\n')].some((text) => matches(pattern, text)));
  };
  const bound = imported ? boundBy(imported) : [];
  const taken = bound.find((name) => isInUse(name, code));
  if (imported && taken) return fault(imported, `gives a new meaning to \`${taken}\`, which old code uses`);
  const main = registration ?? imported;
  if (!main) return undefined;
  if (registration && imported && !mentions(registration.unit, bound)) {
    const twoImports = importOf(registration) && bound.length > 0 && boundBy(registration).length > 0;
    if (twoImports) return fault(registration, 'is one import too many');
    if (!isNew(imported)) return fault(imported, 'is an import that the registration does not need');
  }
  const isEntry = main.group.kind !== 'block';
  const effect = isEntry ? tokensIn(main.unit.parts) : effectOf(main.unit);
  const named =
    namesSomethingNew(effect, known, terms.novelty, isEntry) ||
    (imported !== undefined && effect.some(({ text }) => bound.includes(text)) && isNew(imported));
  if (fits(main) || (named && (terms.byName || (terms.registered && !registration)))) return undefined;
  if (terms.byName)
    return fault(
      main,
      isNew(main) ? 'mentions the new code, but does something else' : 'names nothing that this change adds',
    );
  const wanted = terms.patterns.map(({ source }) => `\`${source}\``).join(' or ');
  return fault(main, wanted ? `does not match the config's \`line\`, ${wanted}` : 'is one addition too many');
}
