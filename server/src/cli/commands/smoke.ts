import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { confirm } from '@clack/prompts';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { createDemo } from '../../app/init/demo';
import { agentFor } from '../../engine/pinned';
import { runtimeFor, type Config, type RuntimeConfig, rolesInUse } from '../../model/config';
import { UserError } from '../../system/errors';
import { readAgentFiles, openConfiguredProject } from '../../app/run/inputs';
import { withJsonOnError } from '../run/outcome';
import { canAsk, withoutControlCodes } from '../run/terminal';
import { run } from './run';

export interface SmokeOptions {
  usd: string;
  yes?: boolean;
  json?: boolean;
}

const ATTEMPTS = 2;
const STAGE_MINUTES = 10;

/** The project's agent for each role, written so that it is the same agent in another repository. */
async function agentsOf(project: string, config: Config): Promise<[string, RuntimeConfig][]> {
  const agents = await readAgentFiles(project);
  const isOwnFile = (word: string): boolean =>
    existsSync(resolve(project, word)) && statSync(resolve(project, word)).isFile();
  return rolesInUse(config).map((role) => {
    const runtime = runtimeFor(config, role);
    if (runtime.kind !== 'command' && RUNTIMES[runtime.kind].usesAgentFileModel)
      return [role, { ...runtime, model: runtime.model ?? agentFor({ agents }, role)?.model ?? 'inherit' }];
    if (runtime.kind !== 'command') return [role, runtime];
    // A program's bare name is looked up on PATH, whatever file the project has.
    const isPath = (word: string, index: number): boolean => (index > 0 || /[\\/]/.test(word)) && isOwnFile(word);
    const command = runtime.command.map((word, index) => (isPath(word, index) ? resolve(project, word) : word));
    return [role, { ...runtime, command }];
  });
}

function nameOf(runtime: RuntimeConfig): string {
  const program = runtime.kind === 'command' ? runtime.command[0] : RUNTIMES[runtime.kind].title;
  return [program, runtime.model].filter((part) => part && part !== 'inherit').join(', ');
}

async function agreed({ yes, json }: SmokeOptions): Promise<boolean> {
  if (yes) return true;
  if (json || !canAsk()) return false;
  return (await confirm({ message: 'Spend those tokens?', initialValue: false })) === true;
}

/** The demo's request, built by this project's own agents. */
export async function smoke(options: SmokeOptions): Promise<void> {
  const { json } = options;
  const say = json ? console.error : console.log;
  const { project: cwd, request } = await withJsonOnError(json, async () => {
    const usd = Number(options.usd);
    if (!(usd > 0 && usd < Infinity)) throw new UserError(`--usd takes dollars above 0, not "${options.usd}".`);
    const { project, config } = await openConfiguredProject();
    const agents = await agentsOf(project, config);
    say(`Your agents will build an overdue report for the demo's invoice program. This spends tokens.
${withoutControlCodes(agents.map(([role, runtime]) => `  ${role}: ${nameOf(runtime)}`).join('\n'))}
Each role gets ${ATTEMPTS} attempts of ${STAGE_MINUTES} minutes, and the run stops at $${usd.toFixed(2)} of reported cost.
An agent that reports no cost, as Codex does, is held by the attempts and minutes alone.
The sandbox is ${config.sandbox ? 'on' : 'off'}, as in your config. The work is done in the sample, not in your project.`);
    if (!(await agreed(options))) throw new UserError('No agent was started. To go ahead, add --yes.');

    const demo = await createDemo({
      runtimes: Object.fromEntries(agents),
      review: config.review,
      sandbox: config.sandbox,
      allow: config.allow,
      ...(config.docs.target === 'none' && { docs: { target: 'none' } }),
      attempts: ATTEMPTS,
      budget: { usd, stage_seconds: STAGE_MINUTES * 60 },
    });
    say(`The sample's repository: ${demo.project}\n`);
    return demo;
  });
  await run(request, { json, cwd });
}
