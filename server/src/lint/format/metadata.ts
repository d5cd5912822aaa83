import { parseAgentFile } from '../../model/agent-file';
import { nearest, suggestion } from '../../model/nearest';
import { entryOf, isMapping } from '../../model/yaml';
import { GATES } from '../../workflows/stages';
import { ROLES } from '../../workflows/names';
import { pipelineView } from '../pipeline/view';
import type { Context, Page, Problem, Severity } from '../rule';

const KEYS = ['pipeline', 'stage', 'human_gate', 'gates'];

/** The `metadata` of a pipeline's agent. Names of roles and gates are checked only in the pipeline that the engine runs. */
export async function metadataProblems(page: Page, context: Context): Promise<Problem[]> {
  const { front } = page;
  if (front.flaws.length > 0) return [];
  const agent = parseAgentFile(page.path, page.text, front);
  const metadata = entryOf(front.data, 'metadata');
  const problems: Problem[] = [];
  const say = (key: string, severity: Severity, message: string): void =>
    void problems.push({
      span: front.keySpanOf(['metadata', key]) ?? front.spanOf(['metadata', key]),
      severity,
      message,
    });

  for (const key of Object.keys(isMapping(metadata) ? metadata : {})) {
    const meant = nearest(key, KEYS);
    if (meant && entryOf(metadata, meant) === undefined)
      say(key, 'warning', `\`${key}\` is not read. Did you mean \`${meant}\`?`);
  }
  for (const key of ['stage', 'human_gate'])
    if (isMapping(entryOf(metadata, key))) say(key, 'error', `\`${key}\` must be one piece of text.`);

  const view = await pipelineView(page, context);
  if (!view.isRun(agent)) return problems;
  if (agent.stage !== undefined && !agent.role)
    say(
      'stage',
      'warning',
      `No run has a role \`${agent.stage}\`, so this agent is never started. ${suggestion(agent.stage, ROLES)}`,
    );
  for (const gate of agent.gates.filter((name) => !(GATES as readonly string[]).includes(name)))
    say('gates', 'warning', `There is no gate \`${gate}\`, so nothing enforces it. ${suggestion(gate, GATES)}`);
  const duplicate = view.now.find(
    (other) => other.path !== agent.path && other.role === agent.role && view.isRun(other),
  );
  if (agent.role && duplicate)
    say('stage', 'error', `${duplicate.path} has the role \`${agent.role}\` too. Keep one file for each role.`);
  if (agent.role && agent.body.trim() === '')
    say('stage', 'warning', 'This agent has no instructions. Write them under the front matter.');
  return problems;
}
