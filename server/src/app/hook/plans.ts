import { openProject } from '../../lint/project';
import type { CheckedStatement } from '../../lint/rule';
import { describeStatements } from '../../lint/statements';
import { commitTree } from '../../repo/commit-tree';
import { resolveCommit } from '../../repo/location';
import { UserError } from '../../system/errors';
import { startOfChanges } from './baseline';
import { readConversation, writeConversation } from './conversation';
import { countFindings, describeForAgent, lineForPerson, type HookFinding } from './findings';
import type { Job, Reply } from './job';
import { falseStatements, lineKeysOf, newFalseStatements, readIfPlan, readPlan } from './statements';

/** After a tool wrote a plan, or before the person is asked to approve one. */
export async function checkPlans(job: Extract<Job, { do: 'check-plans' }>): Promise<Reply> {
  const project = await openProject(job.place.project, { trusted: true });
  const { repository } = project.location;
  const known = readConversation(job.folder);
  const head = repository && (await resolveCommit(repository, 'HEAD'));
  const start = repository && head ? await startOfChanges(repository, known, head) : undefined;
  const before = start && commitTree(start.repository, start.commit);

  const findings: HookFinding[] = [];
  const settled: string[] = [];
  const open: string[] = [];
  for (const plan of job.plans) {
    const page = readIfPlan(plan, project);
    if (!page) continue;
    const found = await newFalseStatements(project, page, before, known.settled);
    const wrong = new Set(found.flatMap(({ lines }) => lines));
    findings.push(...found);
    settled.push(...lineKeysOf(page.text).filter((line) => !wrong.has(line)));
    if (found.length > 0 && 'file' in plan) open.push(plan.file);
  }

  // Tools run side by side, and another's job may have written since.
  const latest = readConversation(job.folder);
  const told = job.canSendBack ? 'sentBack' : 'noted';
  const fresh = findings.filter(({ key }) => ![...latest[told], ...latest.sentBack].includes(key));
  writeConversation(job.folder, {
    ...latest,
    [told]: [...latest[told], ...fresh.map(({ key }) => key)],
    settled: [...latest.settled, ...settled],
    openPlans: [...new Set([...latest.openPlans, ...open])],
  });
  if (fresh.length > 0) return { forAgent: describeForAgent(fresh) };
  const stands = job.canSendBack && findings.length > 0;
  return { forPerson: lineForPerson(stands ? [`This plan still holds ${countFindings(findings)}.`] : []) };
}

/** For an agent that asks: every false statement of any Markdown. */
export async function reportPlan({ place, plan }: Extract<Job, { do: 'report-plan' }>): Promise<Reply> {
  const page = readPlan(plan, place.project);
  if (!page) throw new UserError('There is no such file.');
  const checked: CheckedStatement[] = [];
  const found = await falseStatements(await openProject(place.project, { trusted: true }), page, { checked });
  return {
    forAgent: found.length > 0 ? describeForAgent(found) : undefined,
    forPerson: lineForPerson([describeStatements(checked)]),
  };
}
