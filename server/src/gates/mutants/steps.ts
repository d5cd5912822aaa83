import { commandsRunBy, type Read } from '../tests/scripts';
import { callsRunner } from '../tests/runners';
import { workspacesOf, type Workspaces } from './workspaces';

/** A test command, taken apart. What only checks the code's form is left out: its complaint is no test's. */
export interface Steps {
  /** What comes before the first runner, and may build what the tests run. */
  builds: string[];
  tests: string[];
  /** Set where one of those runs the tests of a monorepo's packages. */
  workspaces?: Workspaces;
}

export async function stepsOf(command: string, read: Read, files: readonly string[] = []): Promise<Steps> {
  const steps = await commandsRunBy(command, read);
  if (steps.length === 0) return { builds: [], tests: [command] };
  const fanned = await Promise.all(steps.map((step) => workspacesOf(step, files, read)));
  const workspaces = fanned.findLast(Boolean);
  const first = steps.findIndex((step, at) => callsRunner(step) || fanned[at]);
  // With no known runner, any step may be a test. A compiler's complaint is told by its words.
  if (first < 0) return { builds: [], tests: steps };
  return { builds: steps.slice(0, first), tests: steps.slice(first), ...(workspaces && { workspaces }) };
}
