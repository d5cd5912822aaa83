import { join } from 'node:path';
import * as z from 'zod';
import { readOptional } from '../adapters/exec/home';
import { parseJsonWith } from '../adapters/runtimes/state';

const environment = z.object({
  core: z.string().optional().catch(undefined),
  plugins: z.array(z.string()).optional().catch(undefined),
  config: z.record(z.string(), z.unknown()).optional().catch(undefined),
});
const file = environment.extend({ env: z.object({ tests: environment.optional() }).optional().catch(undefined) });

/** What a project's `.wp-env.json` says of the site that its tests run on. */
export function wpEnvOf(project: string): z.output<typeof environment> | undefined {
  const read = parseJsonWith(readOptional(join(project, '.wp-env.json')), file);
  const tests = read?.env?.tests;
  return (
    read && {
      core: tests?.core ?? read.core,
      plugins: tests?.plugins ?? read.plugins,
      config: { ...read.config, ...tests?.config },
    }
  );
}
