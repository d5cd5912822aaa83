import type { Rule } from '../rule';
import { badCitation } from './bad-citation';
import { handFiredHook } from './hand-fired-hook';
import { missingReceipt } from './missing-receipt';
import { wrongHookKind } from './wrong-hook-kind';

export const RULES: readonly Rule[] = [
  // One line for each rule.
  missingReceipt,
  badCitation,
  wrongHookKind,
  handFiredHook,
];
