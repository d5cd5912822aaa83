import { runtimeNamed, RUNTIMES } from '../../adapters/runtimes/registry';
import { CONFIG_FILE, LOCAL_CONFIG_FILE, runtimeFor, type Config } from '../../model/config';
import { tryGit } from '../../repo/git';
import { missingDenyRules, SETTINGS_FILE } from './deny-rules';
import { unmetNeeds } from './needs';
import { terminalCommand } from '../../system/command-names';

export const SAME_VENDOR_COST =
  'A reviewer from the same vendor shares the implementer’s blind spots, so more mistakes will reach you. Every other gate holds.';
export const NO_SANDBOX_COST =
  'With no sandbox, agents and the code they write run with all your rights: they can read your keys, change your files and reach the network.';

export interface Machine {
  agents: readonly string[];
  /** Why there can be no sandbox, if there cannot. */
  sandboxObstacle?: string;
}

/** What would keep a run from starting. `doctor` finds these too. */
export function obstaclesFor(project: string, config: Config, machine: Machine): string[] {
  const [builder, reviewer] = [runtimeFor(config, 'implement'), runtimeFor(config, 'review')];
  const oneVendor =
    builder.kind === reviewer.kind &&
    builder.vendor === reviewer.vendor &&
    (!runtimeNamed(builder.kind)?.modelForm || builder.model === reviewer.model);
  const titles = Object.values(RUNTIMES).map(({ title }) => title);
  const lacksModel = [builder, reviewer]
    .map(({ kind, model, vendor }) => (model || vendor ? undefined : runtimeNamed(kind)))
    .find((agent) => agent?.modelForm);
  const obstacles = [
    machine.agents.length === 0 &&
      builder.kind !== 'command' &&
      `No agent is on PATH. Install ${titles.slice(0, -1).join(', ')} or ${titles.at(-1)}, and name it under \`runtimes\`.`,
    oneVendor &&
      builder.kind !== 'command' &&
      !config.review.same_vendor &&
      `A run needs a reviewer from a second vendor. Install one and name it under \`runtimes.review\`, or set \`review: { same_vendor: true }\` in ${CONFIG_FILE}. ${SAME_VENDOR_COST}`,
    lacksModel?.modelForm &&
      `Give ${lacksModel.title} a \`model\` under \`runtimes\`, as \`${lacksModel.modelForm}\`, so that its vendor is known.`,
    config.sandbox &&
      machine.sandboxObstacle &&
      `${machine.sandboxObstacle} Until then, a run will not start. ${NO_SANDBOX_COST}`,
    ...unmetNeeds(project, config),
  ];
  return obstacles.filter((line) => typeof line === 'string');
}

/** What else the user has to know or do, once the files are written. */
export async function adviceFor(project: string, config: Config): Promise<string[]> {
  const isIgnored = async (path: string): Promise<boolean> =>
    (await tryGit(['check-ignore', '--quiet', path], { cwd: project, wildcards: true })) !== undefined;
  const advice = [
    config.review.same_vendor && `\`same_vendor\` is on. ${SAME_VENDOR_COST}`,
    !config.sandbox && `The sandbox is off. ${NO_SANDBOX_COST}`,
    config.tests === 'none' &&
      'The config says `tests: none`, so nothing will notice when a feature breaks old behaviour. If you have tests, name their command.',
    config.additive.register.length === 0 &&
      'No registration file is named. If a new feature must be listed somewhere to be loaded, put that file under `additive.register`.',
    missingDenyRules(project).rules.length > 0 &&
      `${SETTINGS_FILE} was kept, so Claude Code may run commands that are meant for a person. ${terminalCommand('init --upgrade')} adds the rules that ${terminalCommand('guidance --permissions')} prints.`,
    !(await isIgnored(LOCAL_CONFIG_FILE)) && `Have git ignore ${LOCAL_CONFIG_FILE}.`,
    (await isIgnored('.claude/agents/scoper.md')) &&
      'Git ignores .claude/agents. Add the agent files with `git add -f`, so that they are reviewed and shared like code.',
  ];
  return advice.filter((line) => typeof line === 'string');
}
