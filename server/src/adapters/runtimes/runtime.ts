import type { Place } from '../../engine/ports';
import type { RuntimeConfig } from '../../model/config';
import type { Boundary, Environment } from '../exec/boundary';
import type { Invocation, SandboxContext } from '../exec/launch';
import type { Transcript } from './transcript';

/** One turn of an agent. */
export interface TurnOptions {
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

/** A try of the gates may run a whole suite. The turn's own time limit ends it. */
export const TOOL_SECONDS = 86_400;

/** What an agent needs to reach its model as the user has set it up. */
export interface SignIn {
  /** Names of the user's variables; `*` stands for any text. */
  variables: string[];
  /** Those that hold a key although their names do not say so, or that its own settings define. */
  keys: string[];
  access: Partial<Boundary>;
  /** The variables that it sets for itself, from its own settings. */
  ownVariables?: Environment;
}

/** A program that a probe ran. `output` is the end of both streams, redacted. */
export interface ProbeOutput {
  ok: boolean;
  stdout: string;
  output: string;
}

/** What to do in order to sign in; or, when it is signed in, the URL of its model's service, where that can be known. */
export type SignInStatus = { advice: string } | { endpoint: string | undefined };

/** Follows the output of one turn. */
export interface OutputReader {
  /** Takes one line of standard output, parsed. */
  event(event: unknown): void;
  /** Takes one line of standard error. */
  log?(line: string): void;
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
  /** How its `model` is written, for a program that serves the models of many vendors. */
  modelForm?: string;
  /** Whether it understands the `model` of an agent file. */
  usesAgentFileModel?: boolean;
  /** The variables that name files of further certificate authorities, which it trusts. */
  certificateVariables: string[];
  /** What it gets whenever it is started, for a turn or for a probe. */
  environment(sandboxed: boolean): Environment;
  /** Spends no tokens. `run` starts a program with the agent's own rights and variables. */
  checkSignIn(check: {
    runtime: RuntimeConfig;
    sandboxed: boolean;
    run: (...command: string[]) => Promise<ProbeOutput>;
  }): Promise<SignInStatus>;
  /** Names of files and folders that `before` moves out of the checkout for the turn. */
  setsAside?: string[];
  /** Readies its state and the checkout, and gives what undoes that. */
  before(turn: Pick<TurnOptions, 'sandboxed' | 'place'>): (() => void) | undefined;
  invoke(turn: TurnOptions, surroundings: SandboxContext): Invocation;
  reader(transcript: Transcript): OutputReader;
}
