import { lintPage, toFindings, type LintFinding } from '../lint/lint';
import { openPage } from '../lint/page';
import type { Context } from '../lint/rule';
import { failed, type Verdict } from '../record/verdict';
import type { Subject } from '../engine/gate';

/** These gates are lint, filtered by rule: what underlines a line in the editor is what blocks a run. */
const LINT_GATES = {
  spec: {
    rules: ['format', 'hand-fired-hook'],
    evidence: 'The spec can be read, and has an acceptance item to prove.',
  },
  receipts: {
    rules: ['false-claim', 'missing-receipt', 'unrelated-receipt', 'wrong-receipt', 'void-receipt', 'narrow-receipt'],
    evidence:
      'No negative claim is false or, in a spec, unbacked, and every search gave its count when repeated on the base.',
  },
  citations: {
    rules: ['bad-citation', 'unknown-reference', 'wrong-hook-kind'],
    evidence:
      'Every cited line is at the base, with the code quoted from it, and so is each file and name said to exist.',
  },
  additive: {
    rules: ['non-additive'],
    evidence: "The spec's files are all new, or open to a registration or an edit.",
  },
} as const;

interface LintedFile {
  path: string;
  text: string;
  kind: 'spec' | 'plan';
}

export function verdictOf(findings: LintFinding[], evidence: string): Verdict {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0)
    return failed(errors.map(({ file, line, rule, message }) => ({ file, line, message: `${message} (${rule})` })));
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  return {
    outcome: 'clear',
    evidence,
    disclosures: warnings.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  };
}

/** Claims are checked on the real base, whatever commit the file itself names. */
export async function lintGate(gate: keyof typeof LINT_GATES, file: LintedFile, subject: Subject): Promise<Verdict> {
  const { config, base, references, waived } = subject;
  const context: Context = { config, code: base, references, waived, asksPerson: true };
  const page = openPage(file.path, file.text, file.kind);
  return verdictOf(toFindings(page, await lintPage(page, context, LINT_GATES[gate].rules)), LINT_GATES[gate].evidence);
}
