import { messageOf } from '../model/errors';
import { lineIndex } from '../model/position';
import type { Context, Page, Problem, Rule, Severity } from './rule';
import { RULES } from './rules';

export type RuleProblem = Problem & { rule: string };

/** A problem with its place as a person reads it. Lines and columns start at 1. */
export interface LintFinding {
  file: string;
  line: number;
  column: number;
  rule: string;
  severity: Severity;
  message: string;
}

/** The page's problems in reading order. Rejects only when the context's signal is aborted. */
export async function lintPage(page: Page, context: Context, only?: readonly string[]): Promise<RuleProblem[]> {
  const rules = RULES.filter(({ name, kinds }) => kinds.includes(page.kind) && (only?.includes(name) ?? true));
  const problems = await Promise.all(rules.map((rule) => applyRule(rule, page, context)));
  return problems.flat().sort((one, other) => one.span.start - other.span.start);
}

async function applyRule(rule: Rule, page: Page, context: Context): Promise<RuleProblem[]> {
  try {
    return (await rule.check(page, context)).map((problem) => ({ ...problem, rule: rule.name }));
  } catch (error) {
    context.signal?.throwIfAborted();
    const message = `This file could not be checked for \`${rule.name}\`: ${messageOf(error)}`;
    return [{ rule: rule.name, severity: 'error', span: { start: 0, end: 0 }, message }];
  }
}

export function toFindings({ path, text }: Pick<Page, 'path' | 'text'>, problems: RuleProblem[]): LintFinding[] {
  if (problems.length === 0) return [];
  const positionAt = lineIndex(text);
  return problems.map(({ span, rule, severity, message }) => ({
    file: path,
    ...positionAt(span.start),
    rule,
    severity,
    message,
  }));
}
