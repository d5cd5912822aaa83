import { logEarlierApproval } from '../../app/run/earlier-approval';
import { refuseInsideStage } from '../../app/run/find';
import { recordProof } from '../../app/run/prove';
import { recordWorkingTreeProof } from '../../app/run/prove-working-tree';
import { annotationsOf } from '../run/annotations';
import { driveAndReport } from '../run/attend';
import { withJsonOnError } from '../run/outcome';
import { readRun } from '../../record/runs';
import { UserError } from '../../system/errors';

export interface ProveOptions {
  json?: boolean;
  annotate?: boolean;
  spec?: string;
  base?: string;
  workingTree?: boolean;
  strict?: boolean;
  allowEdits?: boolean;
}

export function prove(named: string | undefined, options: ProveOptions): Promise<void> {
  return withJsonOnError(options.json, async () => {
    if (options.workingTree && named !== undefined)
      throw new UserError('Give a commit or `--working-tree`, not both. To compare with a commit, use `--base`.');
    if (options.allowEdits) refuseInsideStage('`prove --allow-edits`');
    const { record, prefix } = await (options.workingTree
      ? recordWorkingTreeProof(process.cwd(), options)
      : recordProof(named, options));
    await driveAndReport(record, options, (run) => logEarlierApproval(run, options.allowEdits));
    if (!options.annotate && process.env.GITHUB_ACTIONS !== 'true') return;
    const { state } = await readRun(record);
    // The runner reads both streams, and JSON must stand alone on its own.
    if (state) (options.json ? process.stderr : process.stdout).write(annotationsOf(state, prefix));
  });
}
