import { mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { terminalCommand } from '../../system/command-names';
import type { Boundary } from './boundary';
import { BOX_INSIDE, inBubblewrap, neverStarted } from './bubblewrap';
import type { Confinement } from './confinement';
import { variables } from './environment';
import type { Network } from './network';
import { makePrivateFolder } from './process';
import { programFiles } from './program-files';
import { systemPaths } from './system-paths';

export interface Sandbox {
  network: Network;
  /** The box's path as the command sees it. */
  box: string;
  wrap(parts: Pick<Confinement, 'command' | 'cwd' | 'env' | 'temp' | 'boundary'>): string[];
  /** Whether the sandbox itself failed, before the wrapped command. Ask while the box is there. */
  neverStarted(): boolean;
}

/** `bwrap: Can't mount proc on /newroot/proc: Operation not permitted` */
const NO_NEW_PROC = /Can't mount proc/;

/** Found by the first try: a container that covers parts of its /proc lets nobody mount a new one. */
let sharesProc = false;

/** The sandbox for one command. Close its network afterwards. */
export async function openSandbox(boundary: Boundary, box: string): Promise<Sandbox> {
  const linux = process.platform === 'linux';
  const confine = linux ? inBubblewrap : (await import('./seatbelt')).inSeatbelt;
  const network = await (await import('./network')).openNetwork(boundary, box);
  return {
    network,
    box: linux ? BOX_INSIDE : box,
    wrap: (parts) => confine({ ...parts, box, network, sharesProc }),
    neverStarted: () => linux && neverStarted(box),
  };
}

const OR_WITHOUT = 'To run without one, set `sandbox: false`.';

/** Why commands cannot be sandboxed on this machine, if they cannot. */
export async function sandboxObstacle(): Promise<string | undefined> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    return `There is no sandbox for this system. On Windows, work inside WSL 2 (\`wsl --install\`). ${OR_WITHOUT}`;
  }
  const needed = process.platform === 'linux' ? ['bwrap', 'socat', 'bash'] : [];
  const missing = needed.filter((program) => !which.sync(program, { nothrow: true }));
  if (missing.length > 0) {
    return `The sandbox needs ${missing.join(' and ')} on PATH. Install the packages bubblewrap and socat, as in \`sudo apt-get install bubblewrap socat\`. ${OR_WITHOUT}`;
  }
  let said = await tryOut();
  if (NO_NEW_PROC.test(said ?? '')) {
    sharesProc = true;
    said = await tryOut();
  }
  if (said === undefined) return undefined;
  const advice =
    process.platform === 'linux'
      ? 'It needs unprivileged user namespaces. On Ubuntu 24.04 and later, give bwrap an AppArmor profile that allows `userns`. Start a container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined`, which in a dev container go in `runArgs`.'
      : `It cannot start inside another sandbox, such as an agent's. If you are in none, report it with the file from ${terminalCommand('doctor --report')}.`;
  return `The sandbox does not start here (${said}). ${advice} ${OR_WITHOUT}`;
}

/** What the sandbox said, if it could not run a command. */
async function tryOut(): Promise<string | undefined> {
  const box = makePrivateFolder();
  const temp = join(box, 'temp');
  mkdirSync(temp);
  const helpers = ['bash', 'socat'].flatMap((name) => which.sync(name, { nothrow: true }) ?? []);
  const readable = [...systemPaths(), ...helpers.flatMap((path) => programFiles(path, () => false))];
  const boundary = { writable: [], readable, hidden: [], hosts: [], sockets: [], locks: [] };
  const sandbox = await openSandbox(boundary, box);
  try {
    const env = variables(['PATH']);
    const [program = '', ...args] = sandbox.wrap({ command: ['/bin/sh', '-c', ':'], cwd: '/', env, temp, boundary });
    const result = await execa(program, args, {
      env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      timeout: 30_000,
    });
    return result.failed ? result.stderr.trim() || `exit ${result.exitCode ?? result.signal}` : undefined;
  } finally {
    sandbox.network.close();
    await rm(box, { recursive: true, force: true });
  }
}
