import * as z from 'zod';
import type { Lessons } from '../guidance/memory';
import { parseAgentFile, type AgentFile } from '../model/agent-file';
import { configSchema } from '../model/config';
import { commandsOf, mapCommands } from '../model/config-commands';
import { parseCorrection } from '../model/correction';
import { PIPELINE } from '../model/roles';
import type { Role } from '../workflows/names';

const file = z.object({ path: z.string(), text: z.string() });

/** What a run read from the user's working tree at its start. Nothing that changes there later reaches it. */
export const pinnedSchema = z.object({
  config: configSchema,
  /** Set where that config is what `init` would find. */
  hasNoConfig: z.literal(true).optional(),
  request: z
    .object({
      id: z.string(),
      title: z.string(),
      body: z.string(),
      url: z.string().optional(),
      isEmail: z.literal(true).optional(),
    })
    .optional(),
  agents: z.array(file),
  /** Every CLAUDE.md and AGENTS.md, by path from the project. */
  instructions: z.array(file),
  /** The files of the corrections. */
  memory: z.array(file).optional(),
  /** The product policy's text. */
  policy: z.string().optional(),
  /** The spec that `prove` was given or found. */
  spec: file.optional(),
  /** For a revision: what the agents said in the run that it revises. */
  notes: z.array(z.object({ title: z.string(), text: z.string() })).optional(),
  /** The claim by which it holds its request on the board. */
  claim: z.string().optional(),
});
export type Pinned = z.output<typeof pinnedSchema>;

/** A project may hold other pipelines whose stages have the same names. */
export function agentFor({ agents }: Pick<Pinned, 'agents'>, role: Role): AgentFile | undefined {
  const candidates = agents.map(({ path, text }) => parseAgentFile(path, text)).filter((agent) => agent.role === role);
  return candidates.find(({ pipeline }) => pipeline === PIPELINE) ?? candidates[0];
}

/** The commands of the config and of the corrections. */
export function pinnedCommands({ config, memory = [] }: Pick<Pinned, 'config' | 'memory'>): string[] {
  const gates = memory.map(parseCorrection).flatMap(({ command, search }) => [command ?? [], search ?? []].flat());
  return [...commandsOf(config), ...gates];
}

/** The copy for the record, which must be safe to hand on. */
export function redactPinned(pinned: Pinned, redact: (text: string) => string): Pinned {
  const redactFile = ({ path, text }: z.output<typeof file>): z.output<typeof file> => ({ path, text: redact(text) });
  const { config, agents, memory } = pinned;
  return {
    ...pinned,
    config: mapCommands(config, redact),
    agents: agents.map(redactFile),
    memory: memory?.map(redactFile),
  };
}

export function lessonsOf({ memory = [], policy }: Pick<Pinned, 'memory' | 'policy'>): Lessons {
  return { corrections: memory.map(parseCorrection), policy };
}
