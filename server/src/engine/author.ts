import { checksFolder, draftPath, specPath } from '../model/layout';
import { readTail } from '../record/files';
import type { Finding } from '../record/verdict';
import { workflowOf } from '../workflows';
import type { RunRole } from '../workflows/names';
import type { StageGateName } from '../workflows/stages';
import { requestOf, type Run } from './run';

/** Tools list their failures last, and the whole output may be too large to read. */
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
    findings.flatMap(({ capture }) => (capture ? readTail(run.record, capture, OUTPUT_BYTES) : [])),
  );
  const isNamed = (path: string): boolean =>
    findings.some(({ file }) => file?.startsWith(path)) || outputs.some(({ text }) => text.includes(path));
  const page = draftPath(run.config, request);
  if (page !== undefined && isNamed(page)) return 'document';
  if (isNamed(checksFolder(request))) return 'verify';
  return isNamed(specPath(request)) ? 'scope' : 'implement';
}
