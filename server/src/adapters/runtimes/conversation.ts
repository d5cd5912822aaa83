import type { Capture, Place, Question } from '../../engine/ports';
import type { RuntimeConfig } from '../../model/config';
import { ROLE_CONTRACTS } from '../../model/roles';
import type { Boundary, Environment } from '../exec/boundary';
import { isSecretName, variables } from '../exec/environment';
import type { Launch } from '../exec/launch';
import { lineReader, parseJsonLine } from './lines';
import type { Runtime } from './runtime';
import type { Transcript } from './transcript';

/** How to start one agent for one question, and how to follow it. */
export interface AgentInvocation extends Pick<Launch, 'access' | 'readOnly' | 'prepare'> {
  onOutput(chunk: Buffer, stream: 'stdout' | 'stderr'): void;
  finish?(capture: Capture): void;
  /** Puts the checkout back as it was, however the agent ended. */
  tidy?(): void;
}

export interface PreparedAgent {
  access: Partial<Boundary>;
  env: Environment;
  /** The variables that its tool shells must not see. */
  keys: string[];
  tidy: (() => void) | undefined;
}

/** Readies an agent's program, and gives its rights and variables. A turn and a probe get the same. */
export function prepareAgent(agent: Runtime, runtime: RuntimeConfig, sandboxed: boolean, place: Place): PreparedAgent {
  const tidy = agent.before({ sandboxed, place });
  const signIn = agent.signIn(runtime.model);
  const signedIn = variables([...signIn.variables, ...(runtime.env ?? [])]);
  const all = { ...process.env, ...signIn.ownVariables };
  const certificates = agent.certificateVariables.flatMap((name) => all[name] || []);
  return {
    access: { ...signIn.access, readable: [...(signIn.access.readable ?? []), ...certificates] },
    env: { ...signedIn, ...agent.environment(sandboxed) },
    keys: [...signIn.keys, ...Object.keys(signedIn).filter(isSecretName)].filter((name) => /^\w+$/.test(name)),
    tidy,
  };
}

/** An agent's command line, which prints one event a line. */
export function withRuntime(
  agent: Runtime,
  question: Question,
  transcript: Transcript,
  sandboxed: boolean,
  tools?: string[],
): AgentInvocation {
  const { role, runtime, claudeModel, place, usd } = question;
  const model = runtime.model ?? (agent.usesAgentFileModel ? claudeModel : undefined);
  const { writes } = ROLE_CONTRACTS[role];
  const { access, env: ownEnv, keys, tidy } = prepareAgent(agent, runtime, sandboxed, place);
  const turn = { model, writes, sandboxed, place, usd, tools, keys };
  const reader = agent.reader(transcript);
  const readers = {
    stdout: lineReader((line) => reader.event(parseJsonLine(line))),
    stderr: lineReader((line) => reader.log?.(line)),
  };
  return {
    access,
    readOnly: !writes,
    prepare(surroundings) {
      const { command, env } = agent.invoke(turn, surroundings);
      return { command, env: { ...ownEnv, ...env } };
    },
    onOutput: (chunk, stream) => readers[stream](chunk),
    tidy,
  };
}
