import type { Tree } from '../../repo/tree';
import type { Context } from '../rule';
import { rootOf } from './files/places';
import { outcomeOf, type Outcome } from './outcome';

interface Remembered {
  outcome: Promise<Outcome>;
  /** Held weakly: a search does not keep a stale reference's tree alive. */
  references: WeakRef<Tree>[];
}

const MOST_REMEMBERED = 1000;
const remembered = new WeakMap<Tree, Map<string, Remembered>>();

/** A tree never changes, so a search runs once for each. */
export async function searchOnce(command: string, context: Context, ownPath?: string): Promise<Outcome> {
  const { code, signal } = context;
  if (!code) return { void: 'No search runs in a workspace that is not trusted. Trust it to check this receipt.' };
  signal?.throwIfAborted();
  const named = [...context.references].filter(([name]) => command.includes(`@${name}`));
  const searches = remembered.get(code) ?? new Map<string, Remembered>();
  remembered.set(code, searches);

  const run = async (): Promise<Outcome> => {
    const roots = await Promise.all([rootOf(code, ''), ...named.map(([name, tree]) => rootOf(tree, `@${name}`))]);
    return outcomeOf(command, { roots: new Map(roots.map((root) => [root.label, root])), ownPath, signal });
  };
  const key = JSON.stringify([command, ownPath, named.map(([name]) => name)]);
  const last = searches.get(key);
  const isCurrent = last && named.every(([, tree], at) => last.references[at]?.deref() === tree);
  const entry = isCurrent ? last : { outcome: run(), references: named.map(([, tree]) => new WeakRef(tree)) };
  searches.delete(key);
  searches.set(key, entry);
  if (searches.size > MOST_REMEMBERED) searches.delete(searches.keys().next().value as string);

  try {
    return await entry.outcome;
  } catch (error) {
    if (searches.get(key) === entry) searches.delete(key);
    // The search that we joined may have been cancelled by its own caller.
    if (isCurrent) return searchOnce(command, context, ownPath);
    throw error;
  }
}

/** The count that the named tool would give, with its first lines, or why the search proves nothing. */
export async function repeatSearch(
  command: string,
  context: Context,
  ownPath?: string,
): Promise<{ count: number; lines: string[] } | { void: string }> {
  const outcome = await searchOnce(command, context, ownPath);
  if ('void' in outcome) return { void: outcome.void };
  return outcome.doubt ? { void: outcome.doubt } : { count: outcome.count, lines: outcome.lines };
}
