import type { Capture, Question } from '../../engine/ports';
import { ROLE_CONTRACTS } from '../../model/roles';
import { isSecretName, variables } from '../exec/environment';
import type { Launch } from '../exec/launch';
import { lineReader, parsed } from './lines';
import type { Runtime } from './runtime';
import type { Transcript } from './transcript';

/** How to start one agent for one question, and how to follow it. */
export interface Conversation extends Pick<Launch, 'access' | 'readOnly' | 'prepare'> {
  onOutput(chunk: Buffer, stream: 'stdout' | 'stderr'): void;
  finish?(capture: Capture): void;
  /** Puts the checkout back as it was, however the agent ended. */
  tidy?(): void;
}

/** An agent's command line, which prints one event a line. */
export function withRuntime(
  agent: Runtime,
  question: Question,
  transcript: Transcript,
  sandboxed: boolean,
  tools?: string[],
): Conversation {
  const { role, runtime, claudeModel, place, usd } = question;
  const model = runtime.model ?? (runtime.kind === 'claude-code' ? claudeModel : undefined);
  const { writes } = ROLE_CONTRACTS[role];
  const turn = { model, writes, sandboxed, place, usd, tools, keys: [] as string[] };
  const tidy = agent.before(turn);
  const signIn = agent.signIn(model);
  const signedIn = variables([...signIn.variables, ...(runtime.env ?? [])]);
  turn.keys = [...signIn.keys, ...Object.keys(signedIn).filter(isSecretName)].filter((name) => /^\w+$/.test(name));
  const readers = {
    stdout: lineReader((line) => agent.read(parsed(line), transcript)),
    stderr: lineReader((line) => agent.readLog?.(line, transcript)),
  };
  return {
    access: signIn.access,
    readOnly: !writes,
    prepare(surroundings) {
      const { command, env } = agent.invoke(turn, surroundings);
      return { command, env: { ...signedIn, ...env } };
    },
    onOutput: (chunk, stream) => readers[stream](chunk),
    tidy,
  };
}
