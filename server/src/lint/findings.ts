import { lineIndex } from '../model/position';
import type { Page, Problem, Severity } from './rule';

export interface RuleProblem extends Problem {
  rule: string;
  /** The quoted sentence, for a reader who has no underline to look at. */
  sentence?: string;
}

/** A problem with its place as a person reads it. Lines and columns start at 1. */
export interface LintFinding {
  file: string;
  line: number;
  column: number;
  rule: string;
  severity: Severity;
  message: string;
}

export function toFindings({ path, text }: Pick<Page, 'path' | 'text'>, problems: RuleProblem[]): LintFinding[] {
  if (problems.length === 0) return [];
  const positionAt = lineIndex(text);
  return problems.map(({ span, rule, severity, message, sentence }) => ({
    file: path,
    ...positionAt(span.start),
    rule,
    severity,
    message: sentence ? `${message} The page says: ${sentence}` : message,
  }));
}
