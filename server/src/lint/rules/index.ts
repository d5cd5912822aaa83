import type { Rule } from '../rule';

export const RULES: readonly Rule[] = [
  // One line for each rule.
];
