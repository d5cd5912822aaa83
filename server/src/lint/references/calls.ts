// Checks a statement that one function calls another.

import { isSource } from '../../repo/source';
import type { Tree } from '../../repo/tree';
import { placeOfSymbol, type Place } from '../claims/places';
import { definitionOf, definitionsAround, place } from './definitions';
import { partsOf, type Mention } from './mentions';
import { findOccurrences } from './occurrences';
import { confirmed, notCheckable, notSo, type CodeContext, type Outcome } from './outcome';
import type { Reading } from './reading';

const ADVERB = '(?:[a-z]+ly |already |also |then |first )?';
/** Before the callee, where the caller opens the sentence. */
const CALLS = new RegExp(
  String.raw`^[^A-Z]*NAME(?: function| method)?(?: in PATH| \((?:PATH|CITATION)\))? ${ADVERB}(?:calls|invokes|uses|wraps|delegates to|relies on) (?:the )?(?:NAME(?:, |,? and ))*$`,
);
const CALLED_BY = new RegExp(
  String.raw`^(?: [a-z]+)? is ${ADVERB}(?:called|invoked|used) (?:by|from|in|inside) NAME(?!')`,
);
/** How many functions may stand between the two. */
const MOST_STEPS = 2;
const MOST_NAMES = 12;

/** The function that the sentence says calls this one today. */
export function callerOf(callee: Mention, reading: Reading): Mention | undefined {
  const { kind, before, after, sentence } = callee;
  if (kind !== 'name') return undefined;
  const { mentions } = sentence;
  const caller = CALLS.test(before) ? mentions[0] : CALLED_BY.test(after) && mentions[mentions.indexOf(callee) + 1];
  return caller && reading.isOfToday(callee) && reading.severityOf(callee) === 'error' ? caller : undefined;
}

/** Whether the caller may reach one of these names through other code. True where that cannot be followed. */
async function mayReach(caller: Place, names: string[], tree: Tree, steps: number): Promise<boolean> {
  if (names.length > MOST_NAMES) return true;
  const found = await Promise.all(names.map((name) => findOccurrences(tree, name)));
  const uses = found
    .flatMap(({ hits }) => hits)
    .filter(
      ({ kind, path }) => kind !== 'comment' && kind !== 'definition' && (path === caller.path || isSource(path)),
    );
  const isRenamed = uses.some(({ kind, text }) => kind === 'import' && /\bas\b/.test(text));
  if (isRenamed || found.some(({ isComplete }) => !isComplete) || uses.some((use) => caller.holds(use))) return true;
  if (steps === 0) return false;
  const users = await Promise.all(uses.map(async (use) => (await definitionsAround(tree, use)).slice(-1)));
  return mayReach(caller, [...new Set(users.flat().map(({ name }) => name))], tree, steps - 1);
}

/** Undefined unless the project defines both. */
export async function checkCall(callee: Mention, caller: Mention, { code }: CodeContext): Promise<Outcome | undefined> {
  const name = partsOf(callee.text).at(-1) ?? '';
  const [body, definition] = await Promise.all([placeOfSymbol(caller.text, code), definitionOf(code, name)]);
  if (!body || !definition || body.isClass) return undefined;
  const { hits } = await findOccurrences(code, name);
  const call = hits.find((hit) => hit.kind !== 'comment' && body.holds(hit));
  if (call) return confirmed(`\`${body.symbol}\` uses \`${name}\` at ${place(call)}.`);
  if (await mayReach(body, [name], code, MOST_STEPS))
    return notCheckable(`\`${body.symbol}\` may reach \`${name}\` through other code.`);
  const other = hits.find(({ kind }) => kind === 'call');
  return notSo(
    'error',
    `\`${body.symbol}\` (${body.path}) never calls \`${name}\`.${other ? ` It is called at ${place(other)}.` : ''}`,
  );
}
