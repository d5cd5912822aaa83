import { namesPath, type Mention } from './mentions';
import { filesNaming, linesOf } from './occurrences';
import { notCheckable, notSo, type CodeContext, type Outcome } from './outcome';
import { filesMentioned } from './paths';
import type { Reading } from './reading';

/** Before a hook: "hooks into ", "attaches NAME to " or "registers its routes on the ". */
const LISTENS =
  /(?:(?<=PATH (?:[a-z]+ )?)hooks|\b(?:hooks|hooked|listens|subscribes|wired|(?:attaches|registers) (?:NAME|itself)|callback|listener) (?:on|to|for|into)|\b(?:registers|adds|attaches|hooks|enqueues)(?: [a-zA-Z]+){1,3} on) (?:the )?$/;
/** A callback's registration, with as much of its hook as is written out, or else the variable that holds it. */
const REGISTRATION = /\badd_(?:action|filter)\s*\(\s*(?:['"](?<start>[\w/.-]*)(?<end>['"]\s*,)?|(?<variable>\$))?/g;

/** The one file that the sentence says has a callback on this hook today. */
export function listenerOf(hook: Mention, reading: Reading): string | undefined {
  if (!LISTENS.test(hook.before) || !/^[a-z][a-z\d_/]+$/.test(hook.text)) return undefined;
  // In "hooks `flush` to `save_post`", the first name is the callback.
  if (/^ (?:on|to|into|onto) (?:the )?(?:NAME|CODE)/.test(hook.after)) return undefined;
  const [file, other] = hook.sentence.mentions.filter(namesPath);
  const isFact = reading.isOfToday(hook) && reading.severityOf(hook) === 'error';
  return isFact && !other && file?.kind === 'path' ? file.text : undefined;
}

/** Refutes it where the file writes out each of its hooks, and never names this one. That the host fires it is no proof. */
export async function checkListener(hook: string, named: string, context: CodeContext): Promise<Outcome | undefined> {
  const [file, other] = await filesMentioned(named, context);
  if (!file || other || file.path.endsWith('/')) return undefined;
  const source = (await linesOf(file.tree, file.path)).join('\n');
  const registered = [...source.matchAll(REGISTRATION)].map(({ groups = {} }) => groups);
  if (registered.length === 0 || source.includes(hook)) return undefined;
  // A constant can only stand for a hook that the code spells out somewhere.
  const isSpelt = (await filesNaming(file.tree, hook)).length > 0;
  const mayBeIt = registered.some(({ start, end, variable }) =>
    start === undefined ? variable || isSpelt : !end && hook.startsWith(start),
  );
  if (mayBeIt) return notCheckable(`${file.label} takes a hook's name from a variable.`);
  const hooks = [...new Set(registered.flatMap(({ start = '', end }) => (end ? start : [])))];
  return notSo(
    'error',
    `${file.label} has no callback on \`${hook}\`. Its hooks include ${hooks.slice(0, 5).join(', ') || 'none that is written out'}.`,
  );
}
