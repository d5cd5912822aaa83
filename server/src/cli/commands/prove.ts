import { posix } from 'node:path';
import { logEarlierApproval } from '../../app/run/earlier-approval';
import { recordProof } from '../../app/run/prove';
import { recordWorkingTreeProof } from '../../app/run/prove-working-tree';
import { driveAndReport } from '../run/attend';
import { withJsonOnError } from '../run/outcome';
import { latestVerdicts } from '../../view/latest';
import { readRun } from '../../record/runs';
import { UserError } from '../../system/errors';
import { REPORTS } from '../lint-report';

export interface ProveOptions {
  json?: boolean;
  annotate?: boolean;
  spec?: string;
  base?: string;
  workingTree?: boolean;
  allowEdits?: boolean;
}

export function prove(named: string | undefined, options: ProveOptions): Promise<void> {
  return withJsonOnError(options.json, async () => {
    if (options.workingTree && named !== undefined)
      throw new UserError('Give a commit or `--working-tree`, not both. To compare with a commit, use `--base`.');
    const { record, prefix } = await (options.workingTree
      ? recordWorkingTreeProof(process.cwd(), options)
      : recordProof(named, options));
    await driveAndReport(record, options, (run) => logEarlierApproval(run, options.allowEdits));
    if (options.annotate) process.stdout.write(await annotationsOf(record, prefix));
  });
}

/** Each failed gate's findings, as the workflow commands that mark a pull request's lines. */
async function annotationsOf(record: string, prefix: string): Promise<string> {
  const { state } = await readRun(record);
  const findings = [...(state ? latestVerdicts(state) : [])].flatMap(([gate, verdict]) =>
    (verdict.outcome === 'failed' ? verdict.findings : []).map(({ file, line = 1, message }) => {
      const place = { file: file === undefined ? '' : posix.join(prefix, file), line, column: 1 };
      return { ...place, rule: gate, severity: 'error' as const, message };
    }),
  );
  return REPORTS.github(findings);
}
