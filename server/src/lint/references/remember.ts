import type { Tree } from '../../repo/tree';

/**
 * Keeps the `most` latest results of `compute` for each tree. A tree never changes: the editor opens a new one when a
 * file does, and the old results go with the old tree.
 */
export function rememberByTree<Keys extends string[], Value>(
  most: number,
  compute: (tree: Tree, ...keys: Keys) => Promise<Value>,
): (tree: Tree, ...keys: Keys) => Promise<Value> {
  const byTree = new WeakMap<Tree, Map<string, Promise<Value>>>();
  return (tree, ...keys) => {
    const known = byTree.get(tree) ?? new Map<string, Promise<Value>>();
    byTree.set(tree, known);
    const key = keys.join('\0');
    let value = known.get(key);
    if (!value) (value = compute(tree, ...keys)).catch(() => known.delete(key));
    known.delete(key);
    known.set(key, value);
    if (known.size > most) known.delete(known.keys().next().value as string);
    return value;
  };
}
