import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { checksFolder, draftPath, specPath } from '../model/layout';
import type { Finding } from '../record/verdict';
import { workflowOf } from '../workflows';
import type { RunRole } from '../workflows/names';
import type { StageGateName } from '../workflows/stages';
import { requestOf, type Run } from './run';

const OUTPUT_BYTES = 8192;

/**
 * The role that wrote what a gate failed on, when the whole work is judged. The code has cleared its own stage by then,
 * so a finding about another role's file, or a command whose output names that file, is that role's.
 */
export async function authorOf(run: Run, gate: StageGateName, findings: Finding[]): Promise<RunRole> {
  const stages = workflowOf(run.state).stages.filter(({ role, rounds }) => role && rounds.flat().includes(gate));
  const onlyRole = stages.length === 1 ? stages[0]?.role : undefined;
  if (onlyRole && onlyRole !== 'implement') return onlyRole;

  const request = requestOf(run);
  const outputs = await Promise.all(
    findings.flatMap(({ capture }) => (capture ? endOf(join(run.record, capture)) : [])),
  );
  const isNamed = (path: string): boolean =>
    findings.some(({ file }) => file?.startsWith(path)) || outputs.some((output) => output.includes(path));
  const page = draftPath(run.config, request);
  if (page !== undefined && isNamed(page)) return 'document';
  if (isNamed(checksFolder(request))) return 'verify';
  return isNamed(specPath(request)) ? 'scope' : 'implement';
}

/** Tools list their failures last, and the whole output may be too large to read. */
async function endOf(file: string): Promise<string> {
  return text(createReadStream(file, { start: Math.max(0, (await stat(file)).size - OUTPUT_BYTES) }));
}
