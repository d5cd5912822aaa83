import { isTest } from '../../languages';
import { isTestCode } from '../../repo/source';
import { firingsOf } from '../hooks/catalogue';
import { holderOf } from './holder';
import { isOwnPrefix } from './lookalikes';
import type { Mention } from './mentions';
import { filesNaming, linesOf } from './occurrences';
import { confirmed, notCheckable, notSo, type CodeContext, type Outcome } from './outcome';
import { filesMentioned } from './paths';
import type { Reading } from './reading';
import { rememberByTree } from './remember';

/** `it('sorts the rows')`. */
const TEST_CALL = /^(?:it|test|describe)\(\s*(['"])(.+?)\1/;
const TEST_BEFORE =
  /\b(?:the|existing|by|in) (?:[a-z]+ )?test(?: case)?(?: named| called| titled)?:? $|^test $|\b(?:has|contains) an? (?:test(?: case)?|case(?= named| titled))(?: named| called| titled)? $/;
const TEST_AFTER = /^ test(?: case)?\b/;
const TITLES = /\b(?:it|test|describe)\(\s*(['"`])(.{1,200}?)\1/g;

/** Several words in quotation marks, in a statement of today that is about a test or names a file of tests. */
function isQuotedOfTest(mention: Mention, reading: Reading): boolean {
  const { kind, text, before, after, sentence } = mention;
  const isWords =
    kind === 'title' ? text.split(' ').length >= 4 : /^[a-z]+(?: [a-zA-Z]+){4,}$/.test(text) && before.includes('PATH');
  // In `the "empty list" case`, the words are the writer's own.
  if (!isWords || /^ (?!(?:in|and|at|test)\b)[a-z]/.test(after)) return false;
  if (!reading.isOfToday(mention) && reading.stanceOf(mention) !== 'insisted') return false;
  const isTied =
    /\bPATH(?: (?!is )[a-z]+){0,4}(?::| [—–-])? \(?(?:TITLE,? (?:and )?)*$/.test(before) ||
    /^ (?:in |\()PATH/.test(after);
  const namesTests = isTied && sentence.mentions.some((one) => one.kind === 'path' && isTest(one.text));
  return (
    namesTests || /\b(?:test|spec)s?(?: cases?)?(?:(?: [a-z]+){0,3}:)? \(?$/.test(before) || TEST_AFTER.test(after)
  );
}

/** The title of a test that the sentence names in words. */
export function testTitleIn(mention: Mention, reading: Reading): string | undefined {
  const { kind, text, before, after } = mention;
  if (kind !== 'title' && kind !== 'code' && kind !== 'name') return undefined;
  const called = TEST_CALL.exec(text)?.[2];
  const isTitle =
    TEST_BEFORE.test(before) ||
    (/\bexisting (?:[a-z]+ )?test, $/.test(before) && /^[a-z]+(?: [a-z]+){4,}$/.test(text)) ||
    isQuotedOfTest(mention, reading) ||
    (TEST_AFTER.test(after) && /\b(?:the|existing) $/.test(before));
  return (
    called ?? (isTitle && /^[\w'"][^=(){}]* [^=(){}]*$/.test(text) ? text.replace(/^['"]|['".,]$/g, '') : undefined)
  );
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];

/** A title may be made of a group's and a test's, or be a method's name, so its words need only be in one file. */
const findTest = rememberByTree(500, async (tree, title: string): Promise<{ path?: string; near?: string }> => {
  const [exact] = await filesNaming(tree, title);
  if (exact) return { path: exact };
  const words = wordsOf(title);
  let best = { shared: words.length / 2, title: '' };
  for (const path of (await tree.list()).filter(isTestCode).slice(0, 2000)) {
    const source = (await linesOf(tree, path)).join('\n');
    const spaced = wordsOf(source.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')).join(' ');
    const cuts = words.map((_, cut) => [words.slice(0, cut).join(' '), words.slice(cut).join(' ')]);
    const isWhole = (parts: string[], cut: number): boolean =>
      cut <= words.length / 2 && parts.every((part) => spaced.includes(part));
    if (cuts.some(isWhole)) return { path };
    for (const [, , other = ''] of source.matchAll(TITLES)) {
      const shared = wordsOf(other).filter((word) => words.includes(word)).length;
      if (shared > best.shared) best = { shared, title: other };
    }
  }
  return { near: best.title || undefined };
});

export async function checkTest(
  title: string,
  mention: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  if (/\.{3}|…/.test(title)) return undefined;
  const { path, near } = await findTest(context.code, title);
  const isSure = reading.severityOf(mention) === 'error' && !reading.makes(mention.text) && !reading.shows(title);
  const said = holderOf(mention, reading)?.file.text;
  const files = said && isTest(said) ? await filesMentioned(said, context) : [];
  if (path && isSure && files.length > 0) {
    const holders = await filesNaming(context.code, title);
    if (holders.length > 0 && !files.some((file) => holders.includes(file.path)))
      return notSo('error', `The test "${title}" is in ${path}, not in ${said}.`);
  }
  if (path) return confirmed(`The test "${title}" is in ${path}.`);
  const advice = near ? `Did you mean "${near}"?` : 'Correct the title, or say that it is to be added.';
  return isSure ? notSo('error', `No test is named "${title}". ${advice}`) : undefined;
}

/** `docs/query/args` or `docs.query-args`: the name of a hook that is no identifier. */
export function hookIn({ kind, text, before, after }: Mention): string | undefined {
  const isHook = /\b(?:hook|filter|action) $/.test(before) || /^ (?:hook|filter|action)\b/.test(after);
  const called = /^(?:do_action|apply_filters)\(\s*['"]([\w/.-]+)['"]\s*[,)]/.exec(text)?.[1];
  return called ?? (kind === 'code' && isHook ? /^['"]?([a-z\d]+[/_][\w/.-]+)['"]?$/.exec(text)?.[1] : undefined);
}

export async function checkHook(
  name: string,
  mention: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  for (const tree of [context.code, ...context.references.values()]) {
    const path = (await filesNaming(tree, name))[0] ?? (await firingsOf(name, tree))[0]?.path;
    if (path) return confirmed(`The hook \`${name}\` is in ${path}.`);
  }
  if (
    reading.severityOf(mention) !== 'error' ||
    reading.makes(mention.text) ||
    reading.makes(name) ||
    reading.shows(name)
  )
    return undefined;
  return (await isOwnPrefix(context.code, name.replace(/[^a-z\d].*/i, '')))
    ? notSo('error', `Nothing fires a hook \`${name}\`. Correct the name, or say that it is to be added.`)
    : notCheckable(`The hook \`${name}\` is not in the project, and may be the host's.`);
}
