import type { Rule } from '../rule';
import { badCitation } from './bad-citation';
import { falseClaim } from './false-claim';
import { format } from './format';
import { handFiredHook } from './hand-fired-hook';
import { lostGate } from './lost-gate';
import { missingReceipt } from './missing-receipt';
import { narrowReceipt } from './narrow-receipt';
import { voidReceipt } from './void-receipt';
import { nonAdditive } from './non-additive';
import { unrelatedReceipt } from './unrelated-receipt';
import { unknownReference } from './unknown-reference';
import { wrongHookKind } from './wrong-hook-kind';
import { wrongReceipt } from './wrong-receipt';

export const RULES: readonly Rule[] = [
  format,
  nonAdditive,
  lostGate,
  falseClaim,
  missingReceipt,
  unrelatedReceipt,
  wrongReceipt,
  voidReceipt,
  narrowReceipt,
  badCitation,
  unknownReference,
  wrongHookKind,
  handFiredHook,
];
