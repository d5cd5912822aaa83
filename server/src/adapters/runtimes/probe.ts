// Tries an agent as a turn will start it, inside the sandbox. No model is called.
import { readFileSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { execa } from 'execa';
import which from 'which';
import { Outage } from '../../engine/outage';
import type { Place } from '../../engine/ports';
import type { RuntimeConfig } from '../../model/config';
import { UserError } from '../../system/errors';
import { terminalCommand } from '../../system/command-names';
import { withTempFolder } from '../../system/temp-folder';
import { assetPath } from '../assets';
import { commonVariables } from '../exec/environment';
import { withMoreAccess, type Launch } from '../exec/launch';
import type { RunShell } from '../exec/shell';
import { describeVersion } from '../versions';
import { commandObstacle } from './command';
import { prepareAgent, type PreparedAgent } from './conversation';
import { RUNTIMES, stateFoldersOf } from './registry';
import type { ProbeOutput, Runtime } from './runtime';

const PROGRAM_SECONDS = 40;
const LONGEST_QUOTE = 500;
/** `2.1.358` in "2.1.358 (Claude Code)" */
const VERSION = /\d+\.\d+[\w.-]*/;

interface Probe extends PreparedAgent {
  agent: Runtime;
  runtime: RuntimeConfig;
  shell: RunShell;
  sandboxed: boolean;
  /** An empty folder, since an agent's program loads the settings of the project that it starts in. */
  place: Place;
}

/** Says what was found. Throws a `UserError` that says what to do, or an `Outage` when the model's host is out of reach. */
export async function probeAgent(runtime: RuntimeConfig, shell: RunShell, sandboxed: boolean): Promise<string> {
  const obstacle = (await installObstacle(runtime)) ?? (await shell.obstacle());
  if (obstacle) throw new UserError(obstacle);
  if (runtime.kind === 'command') return `${runtime.command[0]}, which was not started`;
  const agent = RUNTIMES[runtime.kind];
  return withTempFolder(async (folder) => {
    const place = { root: folder, folder };
    const probe = { ...prepareAgent(agent, runtime, sandboxed, place), agent, runtime, shell, sandboxed, place };
    const name = [
      `${agent.title} ${describeVersion(await versionOf(probe), agent.tested)}`,
      runtime.model ?? [],
    ].flat();
    const endpoint = await signedInEndpoint(probe);
    return `${name.join(', ')}, with no sign-in found missing; ${await connect(probe, endpoint)}`;
  });
}

async function installObstacle(runtime: RuntimeConfig): Promise<string | undefined> {
  if (runtime.kind === 'command') return commandObstacle(runtime.command);
  const { title, program, install } = RUNTIMES[runtime.kind];
  if (await which(program, { nothrow: true })) return undefined;
  return `${title} (\`${program}\`) is not on PATH. Install it with \`${install}\`, or name another agent under \`runtimes\` in the config.`;
}

async function versionOf(probe: Probe): Promise<string> {
  const { program, install } = probe.agent;
  const { ok, stdout, output } = await runAsAgent(probe, () => ({ command: [program, '--version'] }));
  if (ok) return VERSION.exec(stdout)?.[0] ?? 'of an unknown version';
  const where = probe.sandboxed ? ' in the sandbox' : '';
  throw new UserError(
    `\`${program} --version\` fails${where}: ${output}\nIf it fails in your terminal too, install it again with \`${install}\`.`,
  );
}

async function signedInEndpoint(probe: Probe): Promise<string | undefined> {
  const { agent, runtime, sandboxed } = probe;
  let started = false;
  const run = (...command: string[]): Promise<ProbeOutput> => {
    started = true;
    return runAsAgent(probe, () => ({ command }));
  };
  const status = await agent.checkSignIn({ runtime, sandboxed, run });
  if ('endpoint' in status) return status.endpoint;
  const runOutside = (...command: string[]): Promise<ProbeOutput> => runUnconfined(probe, command);
  if (sandboxed && started && 'endpoint' in (await agent.checkSignIn({ runtime, sandboxed, run: runOutside }))) {
    throw new UserError(
      `${agent.title} is signed in, but not inside the sandbox, which closes something that its sign-in needs. If that is a folder, add it to the runtime's \`state\`. ${status.advice} To report it, attach the file from ${terminalCommand('doctor --report')}.`,
    );
  }
  throw new UserError(`${agent.title} is not signed in. ${status.advice}`);
}

/** What `connect.cjs` exits with. */
const UNTRUSTED_EXIT = 3;

async function connect(probe: Probe, endpoint: string | undefined): Promise<string> {
  const { agent, runtime } = probe;
  const url = URL.parse(endpoint ?? '');
  // A URL with a placeholder in it, such as `${REGION}`, is one that only the agent can complete.
  if (!url || !/^https?:$/.test(url.protocol) || /[{}]/.test(url.host))
    return 'its host is not known, so it was not tried';
  const { exit, output } = await runAsAgent(probe, ({ file }) => {
    const script = file('connect.cjs', readFileSync(assetPath('server/templates/connect.cjs'), 'utf8'));
    const target = { LINECLEAR_PROBE_URL: url.origin + url.pathname };
    return {
      command: [process.execPath, script, ...agent.certificateVariables],
      env: { ...networkVariables(agent, runtime), ...target },
    };
  });
  if (exit === 0) return `${url.host} answers`;
  // Outside Linux the agents also trust the system's own store of certificates, which Node 20 cannot read.
  if (exit === UNTRUSTED_EXIT && process.platform !== 'linux')
    return `${url.host} answers, with an unverified certificate`;
  const advice =
    exit === UNTRUSTED_EXIT
      ? `If a proxy or a server of your own signs it, set ${agent.certificateVariables[0]} to the file of its certificate authority.`
      : "Check the network, HTTPS_PROXY, and the address in the agent's own settings.";
  throw new Outage(`${agent.title} cannot reach ${url.host}: ${output}\n${advice}`);
}

/** The proxies and certificates that an agent's own settings name. */
function networkVariables(agent: Runtime, runtime: RuntimeConfig): Record<string, string> {
  const own = Object.entries(agent.signIn(runtime.model).ownVariables ?? {});
  const names = [...agent.certificateVariables, 'NODE_TLS_REJECT_UNAUTHORIZED'];
  return Object.fromEntries(own.filter(([name]) => names.includes(name) || /_proxy$/i.test(name)));
}

const quote = (output: string): string => output.trim().replace(/\s+/g, ' ').slice(-LONGEST_QUOTE);

async function runAsAgent(probe: Probe, prepare: Launch['prepare']): Promise<ProbeOutput & { exit?: number }> {
  const { runtime, access, shell, place } = probe;
  const launch: Launch = {
    purpose: 'agent',
    label: 'probe',
    seconds: PROGRAM_SECONDS,
    access,
    readOnly: true,
    prepare(surroundings) {
      const { command, env } = prepare(surroundings);
      return { command, env: { ...probe.env, ...env } };
    },
  };
  const more = { hosts: runtime.hosts, writable: stateFoldersOf(runtime), readable: [process.execPath] };
  const { exit, timedOut, tail, stdoutFile, outputFile } = await shell.launch(withMoreAccess(launch, more), place);
  const stdout = await readFile(stdoutFile, 'utf8');
  // A sign-in's status names the user's account, and a record must be safe to hand on.
  await Promise.all([rm(stdoutFile), rm(outputFile)]);
  const output = timedOut ? `It gave no answer in ${PROGRAM_SECONDS} seconds.` : quote(tail);
  return { ok: exit === 0, exit, stdout, output };
}

/** Only to tell a missing sign-in from one that the sandbox hides. Its output is never shown. */
async function runUnconfined({ env, place }: Probe, [program = '', ...args]: string[]): Promise<ProbeOutput> {
  const { failed, stdout, stderr } = await execa(program, args, {
    cwd: place.folder,
    env: { ...commonVariables(), ...env },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: PROGRAM_SECONDS * 1000,
  });
  return { ok: !failed, stdout, output: stdout + stderr };
}
