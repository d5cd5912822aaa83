import { commandsRunBy, type Read } from '../tests/scripts';
import { callsRunner } from './runners';

/** A test command, taken apart. What only checks the code's form is left out: its complaint is no test's. */
export interface Steps {
  /** What comes before the first runner, and may build what the tests run. */
  builds: string[];
  tests: string[];
}

export async function stepsOf(command: string, read: Read): Promise<Steps> {
  const steps = await commandsRunBy(command, read);
  if (steps.length === 0) return { builds: [], tests: [command] };
  const first = steps.findIndex(callsRunner);
  // With no known runner, any step may be a test. A compiler's complaint is told by its words.
  return first < 0 ? { builds: [], tests: steps } : { builds: steps.slice(0, first), tests: steps.slice(first) };
}
