import { posix } from 'node:path';
import { latestVerdicts } from '../../view/latest';
import { readRun } from '../../record/runs';
import { REPORTS } from '../lint-report';

/** Each failed gate's findings, as the workflow commands that mark a pull request's lines. */
export async function annotationsOf(record: string, prefix: string): Promise<string> {
  const { state } = await readRun(record);
  const findings = [...(state ? latestVerdicts(state) : [])].flatMap(([gate, verdict]) =>
    (verdict.outcome === 'failed' ? verdict.findings : []).map(({ file, line = 1, message }) => {
      const place = { file: file === undefined ? '' : posix.join(prefix, file), line, column: 1 };
      return { ...place, rule: gate, severity: 'error' as const, message };
    }),
  );
  return REPORTS.github(findings);
}
