import type { Context, Problem } from '../rule';
import { claudeCodeAgentProblems } from './claude-code-agent';
import { toleratedFlawProblem, type PageHead } from './file';
import { opencodeAgentProblems } from './opencode-agent';

/** For any agent or skill file. One that names no pipeline gets no error for what its own tool loads. */
export function frontMatterProblems(head: PageHead, { forRun }: Context): Problem[] {
  const { text, kind, front } = head;
  const strict = kind === 'agent';
  const span = { start: front.start, end: front.present ? front.start + 3 : 0 };
  const warn = (message: string): Problem => ({ span, severity: 'warning', message });
  const problems: Problem[] = [
    ...front.flaws.map((flaw): Problem => ({ ...flaw, severity: front.overLimit && !strict ? 'warning' : 'error' })),
    ...front.slips.map((slip) => toleratedFlawProblem(slip, strict && slip.kind !== 'colon' ? 'error' : 'warning')),
  ];
  if (front.flaws.length > 0) return problems;
  if (text.slice(0, front.start).replace('\uFEFF', '') !== '')
    problems.push(warn("An agent's own tool reads front matter only on the first line. Move it to the top."));
  return [...problems, ...claudeCodeAgentProblems(head), ...(forRun ? [] : opencodeAgentProblems(head))];
}
