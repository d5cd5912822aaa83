import { lintFiles } from '../lint/files';
import type { LintFinding } from '../lint/lint';
import { kindOf, openPage } from '../lint/page';
import { lostWithoutFile, type Project } from '../lint/project';
import { CONFIG_FILE } from '../model/layout';

/** The gates and stages that the saved agent files have lost. Nobody can open a deleted file to find that out. */
export async function lostGates(project: Project): Promise<LintFinding[]> {
  const context = await project.contextFor(openPage(CONFIG_FILE, '', 'config'));
  const agents = ((await context.agents?.()) ?? []).map((file) => ({
    ...file,
    kind: kindOf(file.path, file.text) ?? 'plain-agent',
  }));
  const findings = [
    ...(await lintFiles(agents, { context, only: ['lost-gate'] })),
    ...(await lostWithoutFile(context)),
  ];
  return findings.filter(({ rule }) => rule === 'lost-gate');
}
