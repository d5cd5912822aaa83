import type { Tree } from '../../repo/tree';
import type { CheckedStatement } from '../rule';
import type { Assertion } from './assertion';
import type { Place } from './places';

/** An assertion, with the places that it names found in the code. */
export interface Question {
  assertion: Assertion;
  tree: Tree;
  within: Place[];
  except: Place[];
  /** The paths of a search command that covers it. */
  searchPaths: string;
}

interface SupportingSearch {
  command: string;
  /** Why its hits do not count, as in "none is a call". Without this, only a search with no hits is support. */
  explanation?: string;
}

export interface ClaimCheck extends Omit<CheckedStatement, 'span'> {
  /** What a receipt for the claim would run. */
  searches: SupportingSearch[];
}

export const confirmed = (evidence: string, search: SupportingSearch): ClaimCheck => ({
  verdict: 'confirmed',
  evidence,
  searches: [search],
});

export const refuted = (evidence: string): ClaimCheck => ({ verdict: 'refuted', evidence, searches: [] });

export const undecided = (evidence: string): ClaimCheck => ({ verdict: 'not-checkable', evidence, searches: [] });
