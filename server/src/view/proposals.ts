import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { RECORD_FILES } from '../record/files';
import { ROLES } from '../workflows/names';
import type { ReadableRun } from '../record/runs';
import { workflowOf } from '../workflows';

/** A correction that nobody has agreed to yet. */
export const proposalSchema = z.object({
  text: z.string(),
  roles: z.array(z.enum(ROLES)),
  paths: z.array(z.string()),
});
export type Proposal = z.infer<typeof proposalSchema>;

const calibrationSchema = z.object({ misses: z.array(z.object({ proposal: proposalSchema })) });

/** What one run could teach: a calibration's misses, a person's decisions, and the reviewer's findings. */
export async function proposalsOf({ record, state }: ReadableRun): Promise<Proposal[]> {
  if (workflowOf(state).proposesFromMisses) {
    const saved = await readFile(join(record, RECORD_FILES.calibration), 'utf8').catch(() => '{"misses":[]}');
    try {
      return calibrationSchema.parse(JSON.parse(saved)).misses.map(({ proposal }) => proposal);
    } catch {
      throw new Error(`${join(record, RECORD_FILES.calibration)} is damaged. Calibrate again.`);
    }
  }
  const decided = state.decisions.map(({ question, answer }): Proposal => {
    const text = `For "${state.started.request.title}", an agent asked:\n\n${question}\n\nThe maintainer decided: ${answer}`;
    return { text, roles: ['scope'], paths: [] };
  });
  const findings = state.turns.flatMap(({ answer }) => (answer.kind === 'review' ? answer.review.findings : []));
  const reviewed = [...new Map(findings.map((finding) => [finding.message, finding])).values()].map(
    ({ file = '', message }): Proposal => ({
      text: message,
      roles: file.startsWith('.lineclear/') ? [file.includes('/checks/') ? 'verify' : 'scope'] : ['implement'],
      // The next feature's file will have another name, in the same folder.
      paths: /^(?!\.lineclear\/).+\//.exec(file)?.slice(0, 1) ?? [],
    }),
  );
  return [...decided, ...reviewed];
}
