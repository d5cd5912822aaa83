import * as z from 'zod';
import { readList } from '../../../server/src/view/set-up-answers';

const paths = z.array(z.string());

/** What `lineclear init --detect` prints, as far as the editor uses it. */
export const detectedSchema = z.object({
  project: z.string(),
  configured: z.boolean(),
  source: paths,
  tests: z.string().default('none'),
  register: z.array(z.object({ file: z.string() }).transform(({ file }) => file)),
  edit: paths,
  protect: paths,
  docs: z.string().default('none'),
  agents: paths,
  sandboxObstacle: z.string().optional(),
});
export type Detected = z.infer<typeof detectedSchema>;

/** What `lineclear init --preview` prints. */
export const draftsSchema = z.array(z.object({ path: z.string(), text: z.string(), current: z.string().optional() }));

export type Answers = Partial<Pick<Detected, 'source' | 'tests' | 'register' | 'edit' | 'protect' | 'docs'>>;

/** The four questions. The third has three parts. */
export const FIELDS: { key: keyof Answers; heading?: string; label: string; prompt: string }[] = [
  {
    key: 'source',
    heading: '1. Where the code lives',
    label: '$(folder) Source',
    prompt: 'Folders, with commas between.',
  },
  {
    key: 'tests',
    heading: '2. How it is tested',
    label: '$(beaker) Tests',
    prompt: 'The command that runs the tests, or none.',
  },
  {
    key: 'register',
    heading: '3. Which old files a feature may touch',
    label: '$(plug) May gain a registration',
    prompt: 'Files that may gain one line which plugs new code in, with commas between.',
  },
  {
    key: 'edit',
    label: '$(edit) May change freely',
    prompt: 'Files or folders, such as a readme, with commas between.',
  },
  {
    key: 'protect',
    label: '$(lock) Never change',
    prompt: 'Files or globs, such as classes that others extend. This beats the other two.',
  },
  {
    key: 'docs',
    heading: '4. Where draft docs go',
    label: '$(book) Docs',
    prompt: "A folder, a WordPress site's address, or none.",
  },
];

export const describeAnswer = (answer: string | string[]): string => [answer].flat().join(', ') || 'none';

export function readAnswer(key: keyof Answers, typed: string): string | string[] {
  return key === 'tests' || key === 'docs' ? typed.trim() || 'none' : readList(typed);
}

interface Question {
  question: string;
  choices: { label: string; detail: string; flags: string[] }[];
}

/** The questions that could weaken a safe default. The safe answer comes first. */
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
