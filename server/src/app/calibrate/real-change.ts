import { firingsOf } from '../../lint/hooks/catalogue';
import type { Config } from '../../model/config';
import { policyOf } from '../../model/policy';
import type { Change } from '../../repo/changes';
import { isTestCode } from '../../repo/source';
import { readText, type Tree } from '../../repo/tree';

/** What a maintainer's own commit did. */
export interface RealChange {
  added: string[];
  /** Files that were there before, or are new where no run may add one, and how the config lets a run change each. */
  touched: { path: string; allowed: 'edit' | 'register' | undefined }[];
  /** The hooks that it began to listen to, with the places at the base that fire each. */
  hooks: { name: string; firedIn: string[] }[];
}

const LISTENER = /\b(?:add_(?:action|filter)|add(?:Action|Filter))\s{0,9}\(\s{0,40}(['"])([^'"]{2,150})\1/g;

export function listenersIn(source = ''): string[] {
  return [...source.matchAll(LISTENER)].map(([, , name = '']) => name);
}

export async function readRealChange(all: Change[], base: Tree, head: Tree, config: Config): Promise<RealChange> {
  const changes = all.filter(({ path }) => !/^(\.\.|\.lineclear)\//.test(path));
  const policy = policyOf(config);
  const names = new Set<string>();
  for (const { path } of changes.filter(
    (change) => /\.(php|[cm]?[jt]sx?)$/i.test(change.path) && !isTestCode(change.path),
  )) {
    const before = listenersIn(await readText(base, path));
    const count = (listeners: string[], name: string): number => listeners.filter((other) => other === name).length;
    const after = listenersIn(await readText(head, path));
    for (const name of after) if (count(after, name) > count(before, name)) names.add(name);
  }
  const isAddition = ({ path, before }: Change): boolean => !before && policy.refusal(path, 'new') === undefined;
  return {
    added: changes.filter(isAddition).map(({ path }) => path),
    touched: changes
      .filter((change) => !isAddition(change))
      .map(({ path, after }) => ({
        path,
        allowed: after && (['edit', 'register'] as const).find((how) => policy.refusal(path, how) === undefined),
      })),
    hooks: await Promise.all(
      [...names].map(async (name) => ({ name, firedIn: (await firingsOf(name, base)).map(({ path }) => path) })),
    ),
  };
}
