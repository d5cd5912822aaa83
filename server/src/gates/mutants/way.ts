import type { Mutant } from './mutant';
import type { Scope } from './trust';

/** A way to ask a witness: about some test files or all, and with or without building first. */
export interface Way {
  files?: Scope;
  builds?: boolean;
}

export const keyOf = ({ files, builds }: Way): string => JSON.stringify([files, builds]);
const partsOf = ({ files, builds }: Way): string[] => (files ?? ['']).map((file) => keyOf({ files: [file], builds }));

/** The tests that each fault has passed by itself. */
export class Passes {
  private readonly parts = new WeakMap<Mutant, Set<string>>();

  add(mutant: Mutant, way: Way): void {
    this.parts.set(mutant, new Set([...(this.parts.get(mutant) ?? []), ...partsOf(way)]));
  }

  has(mutant: Mutant, way: Way): boolean {
    const covers = (some: Way): boolean => partsOf(some).every((part) => this.parts.get(mutant)?.has(part));
    return covers(way) || covers({ builds: way.builds });
  }
}
