import type { Rule } from '../rule';
import { badCitation } from './bad-citation';
import { handFiredHook } from './hand-fired-hook';
import { missingReceipt } from './missing-receipt';
import { narrowReceipt } from './narrow-receipt';
import { voidReceipt } from './void-receipt';
import { wrongHookKind } from './wrong-hook-kind';
import { wrongReceipt } from './wrong-receipt';

export const RULES: readonly Rule[] = [
  // One line for each rule.
  missingReceipt,
  wrongReceipt,
  voidReceipt,
  narrowReceipt,
  badCitation,
  wrongHookKind,
  handFiredHook,
];
