import type { Job } from '../../engine/ports';
import type { Boundary, Environment } from './boundary';

/** What a command is for, which decides the access that the sandbox gives it. */
export interface CommandNeeds extends Pick<Job, 'install' | 'isBase' | 'keepsTemp'> {
  purpose: 'setup' | 'test' | 'agent';
  /** What an agent needs beyond a test's rights. */
  access?: Partial<Boundary>;
  /** Whether even the checkout is read-only. */
  readOnly?: boolean;
}

/** What is known only once a command's sandbox is open. */
export interface SandboxContext {
  /** Writes a helper file that lasts as long as the command, and gives the path by which the command finds it. */
  file: (name: string, content: string) => string;
  /** What the command gets unless it says otherwise. */
  env: Environment;
  /** The variables that name the sandbox's proxy. Empty without a sandbox. */
  proxyEnv: Environment;
}

export interface Invocation {
  command: readonly string[];
  env?: Environment;
}

export interface Launch extends CommandNeeds, Pick<Job, 'talk'> {
  label: string;
  input?: string;
  /** Its time limit, in place of `budget.stage_seconds`. */
  seconds?: number;
  prepare(surroundings: SandboxContext): Invocation;
  /** Gets the output as it comes, not redacted, and may end the command. */
  onOutput?(chunk: Buffer, stream: 'stdout' | 'stderr', end: () => void): void;
}

export function withMoreAccess(launch: Launch, more: Partial<Boundary>): Launch {
  const kinds = ['writable', 'readable', 'hidden', 'hosts', 'sockets'] as const;
  const lists = kinds.map((kind) => [kind, [...(launch.access?.[kind] ?? []), ...(more[kind] ?? [])]] as const);
  return { ...launch, access: { ...launch.access, ...Object.fromEntries(lists) } };
}
