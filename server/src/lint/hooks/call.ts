import type { Span } from '../../model/span';

export type HookKind = 'action' | 'filter';

/** Stands for a part of a hook's name that is known only when the code runs. */
export const ANY = '*';

/** A place where code fires a hook. */
export interface HookCall {
  kind: HookKind;
  name: string;
  /** The function that fires it. */
  span: Span;
}

export const PHP_FIRING = /(?:do_action|apply_filters)(?:_ref_array|_deprecated)?/;
export const JS_FIRING = /(?:doAction|applyFilters)(?:Async)?/;

export const kindOf = (functionName: string): HookKind => (/action/i.test(functionName) ? 'action' : 'filter');
