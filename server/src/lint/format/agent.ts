import { entryOf } from '../../model/yaml';
import type { Problem } from '../rule';
import { slipProblem, type Head } from './file';

/** For any agent or skill file. One that names no pipeline gets no error for what its own tool loads. */
export function frontMatterProblems({ path, text, kind, front }: Head): Problem[] {
  const strict = kind === 'agent';
  const span = { start: front.start, end: front.present ? front.start + 3 : 0 };
  const warn = (message: string): Problem => ({ span, severity: 'warning', message });
  const problems: Problem[] = [
    ...front.flaws.map((flaw): Problem => ({ ...flaw, severity: front.overLimit && !strict ? 'warning' : 'error' })),
    ...front.slips.map((slip) => slipProblem(slip, strict && slip.kind !== 'colon' ? 'error' : 'warning')),
  ];
  if (front.flaws.length > 0) return problems;
  if (text.slice(0, front.start).replace('\uFEFF', '') !== '')
    problems.push(warn("An agent's own tool reads front matter only on the first line. Move it to the top."));
  // A skill, and an agent of another tool, takes its name from its path. Notes may sit beside the agents.
  if (!/(^|\/)\.claude\/agents\//.test(path) || /\/(readme|claude|agents)\.md$/i.test(path)) return problems;
  const missing = ['name', 'description'].filter((key) => !entryOf(front.data, key)).map((key) => `\`${key}\``);
  if (missing.length > 0)
    problems.push(warn(`Claude Code skips an agent that has no ${missing.join(' and ')} in its front matter.`));
  return problems;
}
