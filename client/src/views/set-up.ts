import * as z from 'zod';

/** What `lineclear init --detect` prints, as far as the editor uses it. */
export const detectedSchema = z.object({
  project: z.string(),
  configured: z.boolean(),
  source: z.array(z.string()),
  tests: z.string().optional(),
  agents: z.array(z.string()),
  sandboxObstacle: z.string().optional(),
});
type Detected = z.infer<typeof detectedSchema>;

interface Question {
  question: string;
  choices: { label: string; detail: string; flags: string[] }[];
}

export function summaryOf({ source, tests, agents }: Detected): string {
  return Object.entries({ Source: source.join(', '), Tests: tests, Agents: agents.join(', ') })
    .map(([name, value]) => `${name}: ${value || 'none found'}`)
    .join(' · ');
}

/** Only a person's own choice weakens a default, so the safe answer comes first. */
export function questionsFor({ agents, sandboxObstacle }: Detected): Question[] {
  const questions: Question[] = [];
  if (agents.length === 1) {
    questions.push({
      question: `Only ${agents[0]} is installed. Who reviews its work?`,
      choices: [
        {
          label: "Another vendor's agent",
          detail: 'No run starts until you install one, and name it under runtimes.review.',
          flags: [],
        },
        {
          label: 'The same agent',
          detail: 'It shares its own blind spots, so more mistakes will reach you.',
          flags: ['--same-vendor'],
        },
      ],
    });
  }
  if (sandboxObstacle !== undefined) {
    questions.push({
      question: 'The sandbox cannot start on this machine.',
      choices: [
        { label: 'Keep the sandbox, and mend that first', detail: sandboxObstacle, flags: [] },
        {
          label: 'Run with no sandbox',
          detail: 'Agents and their code can then read your keys, change your files and reach the network.',
          flags: ['--no-sandbox'],
        },
      ],
    });
  }
  return questions;
}
