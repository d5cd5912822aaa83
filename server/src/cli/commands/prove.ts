import { recordProof } from '../../app/run/prove';
import { annotationsOf } from '../run/annotations';
import { driveAndReport } from '../run/attend';
import { withJsonOnError } from '../run/outcome';

export interface ProveOptions {
  json?: boolean;
  annotate?: boolean;
  spec?: string;
  base?: string;
}

export function prove(named: string | undefined, options: ProveOptions): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const { record, prefix } = await recordProof(named, options);
    await driveAndReport(record, options);
    if (options.annotate) process.stdout.write(await annotationsOf(record, prefix));
  });
}
