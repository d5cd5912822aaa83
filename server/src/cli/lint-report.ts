import type { LintFinding } from '../lint/findings';
import { counted } from '../view/prose';

/** The output formats of `lineclear lint`. */
export const REPORTS = {
  /** `summaries` say what was checked in each plan. They stand in for an all-clear. */
  text(findings: LintFinding[], summaries: string[] = []): string {
    const lines = findings.map(({ file, line, column, severity, message, rule }) =>
      printable(`${file}:${line}:${column}: ${severity}: ${message} [${rule}]`),
    );
    const counts = (['error', 'warning', 'info'] as const).flatMap((severity) => {
      const { length } = findings.filter((finding) => finding.severity === severity);
      return length === 0 ? [] : counted(length, severity === 'info' ? 'note' : severity);
    });
    const checked = summaries.map((summary) => `${printable(summary)}\n`).join('');
    return findings.length === 0
      ? checked || 'No problems found.\n'
      : `${lines.join('\n')}\n\n${checked}${counts.join(', ')}.\n`;
  },

  json: (findings: LintFinding[]): string => `${JSON.stringify(findings, null, 2)}\n`,

  /** GitHub Actions' workflow commands, which annotate a pull request's lines. */
  github(findings: (Omit<LintFinding, 'rule'> & { rule: string })[]): string {
    const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
    const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
    return findings
      .map(({ file, line, column, severity, message, rule }) => {
        const command = severity === 'info' ? 'notice' : severity;
        const place = file && `file=${property(file)},line=${line},col=${column},`;
        return `::${command} ${place}title=${rule}::${data(message)}\n`;
      })
      .join('');
  },
};

/** Messages quote files, which must not send control codes to a terminal or start a new line. */
function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}
