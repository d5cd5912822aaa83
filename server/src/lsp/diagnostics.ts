import { join } from 'node:path';
import {
  CodeActionKind,
  DiagnosticSeverity,
  type CodeAction,
  type CodeActionContext,
  type Diagnostic,
  type Range,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { LintFinding, RuleProblem } from '../lint/lint';
import { overlaps, rangeOf, type Checked } from './checked';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** `manual` is the folder that holds a page for each rule. */
export function toDiagnostic(
  { rule, severity, message }: RuleProblem | LintFinding,
  range: Range,
  manual: string,
): Diagnostic {
  const href = URI.file(join(manual, `${rule}.md`)).toString();
  return { range, message, severity: SEVERITIES[severity], source: 'lineclear', code: rule, codeDescription: { href } };
}

/** An editor that fixes or sorts on saving asks for those kinds alone, and must not wait for a search. */
export function wantsQuickFixes({ only }: CodeActionContext): boolean {
  return !only?.length || only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty);
}

export async function quickFixes(checked: Checked, range: Range, manual: string): Promise<CodeAction[]> {
  const { document } = checked;
  const asked = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
  const actions: CodeAction[] = [];
  for (const problem of (await checked.problems()).filter(({ span }) => overlaps(span, asked))) {
    for (const fix of problem.fixes ?? []) {
      const edits = (await fix.edits()).map(({ span, text }) => ({ range: rangeOf(document, span), newText: text }));
      if (edits.length === 0) continue;
      actions.push({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [toDiagnostic(problem, rangeOf(document, problem.span), manual)],
        edit: { changes: { [document.uri]: edits } },
      });
    }
  }
  return actions;
}
