import type { Span } from '../../model/span';
import { citationsIn } from '../citations/find';
import type { Page, Problem } from '../rule';
import { callerOf, checkCall } from './calls';
import { checkDependency, dependencyIn } from './dependencies';
import { checkListener, listenerOf } from './listeners';
import type { Mention } from './mentions';
import { checkName } from './names';
import { problemsOf, type CodeContext, type Lookup } from './outcome';
import { checkPath } from './paths';
import { readingOf, type Reading } from './reading';
import { scriptsIn } from './scripts';
import { checkHook, checkTest, hookIn, testTitleIn } from './titles';

function lookForThing(mention: Mention, reading: Reading): Lookup['look'] | undefined {
  const { kind } = mention;
  if (kind === 'citation') return undefined;
  const dependency = kind === 'title' ? undefined : dependencyIn(mention, reading);
  if (kind === 'path' && !dependency) return (context) => checkPath(mention, reading, context);
  const title = testTitleIn(mention, reading);
  if (title) return (context) => checkTest(title, mention, reading, context);
  if (kind === 'title') return undefined;
  if (dependency) return (context) => checkDependency(dependency, mention, reading, context);
  const hook = hookIn(mention);
  if (hook) return (context) => checkHook(hook, mention, reading, context);
  return kind === 'name' ? (context) => checkName(mention, reading, context) : undefined;
}

function lookFor(mention: Mention, reading: Reading): Lookup['look'] | undefined {
  const look = lookForThing(mention, reading);
  const caller = callerOf(mention, reading);
  if (caller) return async (context) => (await checkCall(mention, caller, context)) ?? look?.(context);
  const file = listenerOf(mention, reading);
  return file ? async (context) => (await checkListener(mention.text, file, context)) ?? look?.(context) : look;
}

/** A citation's path, and the code that is quoted at it, are `bad-citation`'s to check. */
function citedMentions({ page, mentions }: Reading): Set<Mention> {
  const cited: Span[] = page.blocks
    .flatMap(citationsIn)
    .flatMap(({ pathSpan, quoteSpan }) => (quoteSpan ? [pathSpan, quoteSpan] : [pathSpan]))
    .sort((one, other) => one.start - other.start);
  let passed = 0;
  return new Set(
    mentions.filter(({ span }) => {
      while ((cited[passed]?.end ?? Infinity) <= span.start) passed++;
      return (cited[passed]?.start ?? Infinity) < span.end;
    }),
  );
}

export function checkReferences(page: Page, context: CodeContext): Promise<Problem[]> {
  const reading = readingOf(page);
  const cited = citedMentions(reading);
  const lookups = reading.mentions.flatMap((mention): Lookup[] => {
    const look = cited.has(mention) ? undefined : lookFor(mention, reading);
    return look ? [{ block: mention.sentence.block, span: mention.span, look }] : [];
  });
  return problemsOf([...lookups, ...scriptsIn(reading)], page, context);
}
