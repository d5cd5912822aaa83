import { checksFolder, draftPath, specPath } from '../model/layout';
import { outputsBehind } from '../record/files';
import type { Finding } from '../record/verdict';
import { workflowOf } from '../workflows';
import type { RunRole } from '../workflows/names';
import type { StageGateName } from '../workflows/stages';
import { requestOf, type Run } from './run';

/**
 * The role that wrote what a gate failed on, when the whole work is judged. The code has cleared its own stage by then,
 * so a finding about another role's file, or a command whose output names that file, is that role's.
 */
export async function authorOf(run: Run, gate: StageGateName, findings: Finding[]): Promise<RunRole> {
  const stages = workflowOf(run.state).stages.filter(({ role, rounds }) => role && rounds.flat().includes(gate));
  const onlyRole = stages.length === 1 ? stages[0]?.role : undefined;
  if (onlyRole && onlyRole !== 'implement') return onlyRole;

  const request = requestOf(run);
  const outputs = await outputsBehind(run.record, findings);
  const isNamed = (path: string): boolean =>
    findings.some(({ file }) => file?.startsWith(path)) || outputs.some((output) => output.includes(path));
  const page = draftPath(run.config, request);
  if (page !== undefined && isNamed(page)) return 'document';
  if (isNamed(checksFolder(request))) return 'verify';
  return isNamed(specPath(request)) ? 'scope' : 'implement';
}
