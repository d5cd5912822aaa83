import { tmpdir } from 'node:os';
import { execa } from 'execa';
import which from 'which';
import type { RuntimeConfig } from '../../model/config';
import { startable } from '../../system/programs';
import { commonVariables, variables } from '../exec/environment';
import { commandObstacle } from './command';
import { RUNTIMES } from './registry';
import type { Runtime } from './runtime';

const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
};

/** Runs an agent's program away from any project, whose settings it would load. */
async function ask(
  agent: Runtime,
  model: string | undefined,
  args: string[],
): Promise<{ ok: boolean; stdout: string }> {
  const { failed, stdout } = await execa(startable(agent.program), args, {
    cwd: process.platform === 'win32' ? tmpdir() : '/',
    env: { ...commonVariables(false), ...variables(agent.signIn(model).variables), ...QUIET },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: 60_000,
  });
  return { ok: !failed, stdout };
}

/** Why this runtime cannot start, if it cannot. Spends no tokens. */
export async function runtimeObstacle(runtime: RuntimeConfig, sandboxed: boolean): Promise<string | undefined> {
  if (runtime.kind === 'command') return commandObstacle(runtime.command);
  const agent = RUNTIMES[runtime.kind];
  if (!(await which(agent.program, { nothrow: true }))) {
    return `${agent.title} (\`${agent.program}\`) is not on PATH. Install it with \`${agent.install}\`, or name another agent under \`runtimes\` in the config.`;
  }
  const advice = await agent.signInObstacle({ runtime, sandboxed, ask: (...args) => ask(agent, runtime.model, args) });
  return advice && `${agent.title} is not signed in. ${advice}`;
}

/** The version that an agent's program gives, if it starts. */
export async function runtimeVersion(kind: keyof typeof RUNTIMES): Promise<string | undefined> {
  const { ok, stdout } = await ask(RUNTIMES[kind], undefined, ['--version']);
  return ok ? /\d+\.\d+[\w.-]*/.exec(stdout)?.[0] : undefined;
}

export function vendorOf(runtime: RuntimeConfig): string {
  if (runtime.vendor) return runtime.vendor.toLowerCase();
  return runtime.kind === 'command' ? 'unknown' : RUNTIMES[runtime.kind].vendor(runtime.model);
}
