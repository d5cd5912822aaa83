import type { Report } from './results';
import { listOf } from '../../wording';

/** Node counts a file as a pass when it exits before its tests report. One that is a plain script or a helper is fine. */
export async function silencedFiles(
  { runs }: Report,
  sourceOf: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const silenced = [];
  for (const path of runs.flatMap((run) => run.silentFiles)) {
    const source = (await sourceOf(path)) ?? '';
    if (source.includes('node:test') && /(?:^|;)(?:await )?(?:test|it|describe|suite)\(/m.test(source))
      silenced.push(path);
  }
  return silenced.length === 0 ? [] : [`${listOf(silenced)} exited before reporting any test.`];
}
