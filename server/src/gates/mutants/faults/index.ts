import type { Fault } from '../mutant';
import { arithmetic } from './arithmetic';
import { boundary, joinedBoundary } from './boundary';
import { call } from './call';
import { collection } from './collection';
import { condition } from './condition';
import { guard } from './guard';
import { hunk } from './hunk';
import { operand } from './operand';
import { opposite } from './opposite';
import { optional } from './optional';
import { pattern } from './pattern';
import { statement } from './statement';
import { value } from './value';

/** A line is reported with the first of these that goes unnoticed. A new fault is a module of this folder, and an entry here. */
export const FAULTS: Fault[] = [
  guard,
  boundary,
  hunk,
  condition,
  operand,
  joinedBoundary,
  call,
  optional,
  statement,
  opposite,
  pattern,
  collection,
  value,
  arithmetic,
];
