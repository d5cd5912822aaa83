import type { Place } from '../../engine/ports';
import type { RuntimeConfig } from '../../model/config';
import type { Boundary } from '../exec/boundary';
import type { Invocation, Surroundings } from '../exec/launch';
import type { Transcript } from './transcript';

/** One turn of an agent. */
export interface Turn {
  model: string | undefined;
  /** Whether it may run commands and change files. */
  writes: boolean;
  /** Whether our sandbox holds it. */
  sandboxed: boolean;
  place: Place;
  usd: number;
  /** Variables that its tool shells must not see. */
  keys: string[];
  /** Starts the engine's MCP server, where the run has one. */
  tools?: string[];
}

/** That server's name. A user may have one of their own called `lineclear`. */
export const TOOL_SERVER = 'lineclear_run';

/** What an agent needs to reach its model as the user has set it up. */
export interface SignIn {
  /** Names of the user's variables; `*` stands for any text. */
  variables: string[];
  /** Those that hold a key although their names do not say so, or that its own settings define. */
  keys: string[];
  access: Partial<Boundary>;
}

/** An agent's command line. */
export interface Runtime {
  title: string;
  program: string;
  install: string;
  /** The version that the tests drive. */
  tested: string;
  /** The secrets that a CI workflow hands it, unless the config names others. */
  ciKeys: string[];
  /** Where it keeps its sign-in, which no other command may read. */
  privatePaths(): string[];
  vendor(model: string | undefined): string;
  signIn(model: string | undefined): SignIn;
  /** Why it is not signed in, if it is not. `ask` runs the program. Spends no tokens. */
  signInObstacle(check: {
    runtime: RuntimeConfig;
    sandboxed: boolean;
    ask: (...args: string[]) => Promise<{ ok: boolean; stdout: string }>;
  }): Promise<string | undefined>;
  /** Readies its state and the checkout, and gives what undoes that. */
  before(turn: Turn): (() => void) | undefined;
  invoke(turn: Turn, surroundings: Surroundings): Invocation;
  /** Takes one line of its standard output, parsed. */
  read(event: unknown, transcript: Transcript): void;
  /** Takes one line of its standard error. */
  readLog?(line: string, transcript: Transcript): void;
}
