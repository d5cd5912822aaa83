import type { Program } from '../program';
import type { RunsView } from '../runs-view';

/** What a command may use. */
export interface Services {
  program: Program;
  runs: RunsView;
}
