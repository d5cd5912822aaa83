import { posix } from 'node:path';
import type { RunState } from '../../record/state';
import type { Finding } from '../../record/verdict';
import { latestProof, latestVerdicts } from '../../view/latest';
import { REPORTS } from '../lint-report';

/** Each failed gate's findings and each unproved line, as the workflow commands that mark a pull request's lines. */
export function annotationsOf(state: RunState, prefix: string): string {
  const errors = [...latestVerdicts(state)].flatMap(([rule, verdict]) =>
    (verdict.outcome === 'failed' ? verdict.findings : []).map((finding) => ({
      ...finding,
      rule,
      severity: 'error' as const,
    })),
  );
  const warnings = (latestProof(state)?.unproved ?? [])
    .filter(({ file, line }) => !errors.some((error) => error.file === file && error.line === line))
    .map(({ file, line, fault }) => ({
      file,
      line,
      message: fault,
      rule: 'Unproved line',
      severity: 'warning' as const,
    }));
  const placeOf = ({ file, line = 1 }: Finding): { file: string; line: number; column: number } => ({
    file: file === undefined ? '' : posix.join(prefix, file),
    line,
    column: 1,
  });
  return REPORTS.github([...errors, ...warnings].map((finding) => ({ ...finding, ...placeOf(finding) })));
}
