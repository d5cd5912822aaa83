import { messageOf } from '../system/errors';
import { LimitError } from '../model/limits';
import { quoteSentenceAt } from './claims/quote';
import type { RuleProblem } from './findings';
import { unreadable } from './format/file';
import type { Context, Page, Rule } from './rule';
import { RULES } from './rules';

export { toFindings, type LintFinding, type RuleProblem } from './findings';

/** The rules about statements whose own messages do not quote the sentence. */
const NEEDS_QUOTATION = new Set(['wrong-receipt', 'void-receipt', 'narrow-receipt', 'wrong-hook-kind']);

/**
 * The page's problems in reading order. Rejects only when the context's signal is aborted.
 * A file that cannot be read at all gets one `format` problem, whichever rules were asked for.
 */
export async function lintPage(page: Page, context: Context, only?: readonly string[]): Promise<RuleProblem[]> {
  const refusal = unreadable(page);
  if (refusal) return [{ ...refusal, rule: 'format' }];
  const rules = RULES.filter(({ name, kinds }) => kinds.includes(page.kind) && (only?.includes(name) ?? true));
  const results = await Promise.all(rules.map((rule) => applyRule(rule, page, context)));
  const limit = results.find((result) => result instanceof LimitError);
  const problems = results.flatMap((result) => (result instanceof LimitError ? [] : result));
  if (limit) problems.push({ ...limit.flaw, rule: 'format', severity: 'error' });
  return problems.sort((one, other) => one.span.start - other.span.start);
}

async function applyRule(rule: Rule, page: Page, context: Context): Promise<RuleProblem[] | LimitError> {
  try {
    return (await rule.check(page, context)).map((problem) => ({
      ...problem,
      rule: rule.name,
      ...(NEEDS_QUOTATION.has(rule.name) && { sentence: quoteSentenceAt(problem.span, page) }),
    }));
  } catch (error) {
    context.signal?.throwIfAborted();
    if (error instanceof LimitError) return error;
    const message = `This file could not be checked for \`${rule.name}\`: ${messageOf(error)}`;
    return [{ rule: rule.name, severity: 'error', span: { start: 0, end: 0 }, message }];
  }
}
