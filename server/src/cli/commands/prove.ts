import { recordProof } from '../../app/run/prove';
import { annotationsOf } from '../run/annotations';
import { attend } from '../run/attend';
import { orRefuse } from '../run/outcome';

export interface ProveOptions {
  json?: boolean;
  annotate?: boolean;
  spec?: string;
  base?: string;
}

export function prove(named: string | undefined, options: ProveOptions): Promise<void> {
  return orRefuse(options.json, async () => {
    const { record, prefix } = await recordProof(named, options);
    await attend(record, options);
    if (options.annotate) process.stdout.write(await annotationsOf(record, prefix));
  });
}
