import type { Readable, Writable } from 'node:stream';
import type { Guards } from './guards';
import type { HostedForge } from './hosted/port';
import type { DocsSite, Exercise, Site } from './site';
import type { RuntimeConfig } from '../model/config';
import type { Policy } from '../model/policy';
import type { Usage } from '../record/events';
import type { Change, GitEntry } from '../repo/changes';
import type { Repository } from '../repo/location';
import type { Tree } from '../repo/tree';
import type { Role } from '../workflows/names';

/** A finished command. Its output is on disk, redacted, and may be far too large to read whole. */
export interface Capture {
  /** Undefined when a signal ended it. */
  exit: number | undefined;
  timedOut: boolean;
  /** The file with both streams, in the order of their lines. */
  outputFile: string;
  /** The file with standard output alone. */
  stdoutFile: string;
  /** `outputFile`, relative to the record. */
  name: string;
  /** The last few thousand characters of both streams, then a line for each thing that the sandbox refused. */
  tail: string;
  /** Those last lines of `tail`. */
  refusals: string[];
  /** On a site: each thing that a check did itself, and should have had the product do. */
  bypasses?: string[];
  /** On a site. `built`: the plugin's classes that the check made by hand. `supplied`: names, such as meta keys, that only the check wrote. */
  shortcuts?: { built: string[]; supplied: string[] };
}

/** A command while it runs. Its output is not redacted. */
export interface Running {
  input: Writable;
  output: Readable;
  end(): void;
}

export interface Job {
  /** A line for the shell, or a program and its arguments. */
  command: string | readonly string[];
  /** Names the capture: `tests-head`, `check-2-base`. */
  label: string;
  /** Decides what it may reach: `setup` the package registries, `test` only what the config allows. */
  purpose: 'setup' | 'test';
  /**
   * Set for the config's `setup`. Later commands in that checkout get the home and temporary files that it left. The `download` is the
   * only command with the user's registry tokens, and only what it put in the caches is kept.
   */
  install?: 'checkout' | 'download';
  /** Set where only the base's own code runs. It then reads no cache that other code wrote. */
  isBase?: boolean;
  /** It finds the temporary files, such as a runner's cache, that the last command in that checkout left. */
  keepsTemp?: boolean;
  env?: Record<string, string>;
  exercise?: Exercise;
  /** Its time limit, in place of `budget.stage_seconds`. */
  seconds?: number;
  /** For a command that stays up and answers. Called as it starts. */
  talk?: (running: Running) => void;
}

/** Where a command runs. */
export interface Place {
  /** The checkout: the one folder that it may write, beside temporary files and caches. */
  root: string;
  /** The project's folder in it. */
  folder: string;
}

export interface Shell {
  /** Resolves whatever the exit code. Rejects once the run is cancelled, or when the disk is full. */
  run(job: Job, place: Place): Promise<Capture>;
  /** Whether the user has registry tokens, and the run's `download` has not been made yet. */
  needsDownload(): Promise<boolean>;
}

/** Files to lay over a checkout, by path from the project. Undefined removes one. */
export type Overlay = ReadonlyMap<string, Buffer | string | GitEntry | undefined>;

/** A commit as the engine checked it out, with `copy` files in place and `setup` run. */
export interface Checkout {
  readonly folder: string;
  run(job: Job): Promise<Capture>;
  /** The tracked files that commands have changed since the last reset. */
  modified(): Promise<string[]>;
  /** The files that they have added, and that git does not ignore. */
  added(): Promise<string[]>;
  /** Back to how `setup` left it, then the overlay on top. */
  reset(overlay?: Overlay): Promise<void>;
}

export interface Checkouts {
  /** Each slot is one folder, made anew when `setup` would read other files. Rejects with `SetupFailed`. */
  open(slot: 'base' | 'head' | 'spare' | 'variant' | 'base-variant', commit: string): Promise<Checkout>;
  /** Whether `setup` reads nothing in which these commits differ. */
  shareSetup(one: string, other: string): Promise<boolean>;
  /** Whether commands may run in two slots at once: they can share no file, port or service, and the machine has room. */
  canRunAtOnce(): boolean;
  /** Starts to write the base's files into a slot that has none yet, so that its first `open` is quicker. */
  prefill(slot: 'base' | 'head'): void;
}

/** What commands gave on the base, kept for later runs. Nothing that other code had a part in may go here. */
export interface BaseResults {
  has(name: string): Promise<boolean>;
  /** The capture is copied into this run's record. */
  recall<Value>(name: string): Promise<{ value: Value; capture: string } | undefined>;
  /** `value` is plain JSON. */
  keep(name: string, value: unknown, capture: string): Promise<void>;
  /** With no name, all that is kept for the project, with what `setup` left. */
  forget(name?: string): Promise<void>;
}

export class SetupFailed extends Error {
  constructor(readonly capture: Capture) {
    super(`\`setup\` ${capture.timedOut ? 'ran out of time' : 'failed'}:\n${capture.tail}`);
  }
}

/** What a published commit should say. A `commit-msg` hook may want a prefix, a sign-off, or less. */
export interface CommitMessage {
  subject: string;
  body: string;
  /** For a hook that wants `feat(scope):`, where the history has no scope that it takes. */
  scope: string;
  /** A subject for a hook that refuses the first. The request's title may name a ticket. */
  lastResort?: string;
}

/** The run's own git repository. The user's is only read. */
export interface Store {
  readonly repository: Repository;
  /** In a partial clone: why the files that it lacks could not be fetched. */
  readonly unfetched?: string;
  /** Work in progress: a commit on the base, holding the tree of `from` with these files written or removed. */
  amend(from: string, files: Overlay, message?: string): Promise<string>;
  /** The tree of `from` as the user would commit it, on the base or on `parents`. Rejects with `UserError` for their hook or key. */
  commit(from: string, message: CommitMessage, parents?: string[]): Promise<string>;
  /** Why `commit` would fail, if it would. With no message, only signing is tried. */
  commitObstacle(message?: CommitMessage): Promise<string | undefined>;
  /** What is wrong with the user's filters, such as Git LFS. A missing filter does no harm if all its files are protected. */
  filterObstacles(policy: Policy): Promise<string[]>;
  /** The commit that a branch of the user's is at now. */
  tipOf(branch: string): Promise<string | undefined>;
}

/** The clone that agents work in, and that a person may mend by hand. */
export interface AgentClone {
  readonly place: Place;
  /** As for a slot of `Checkouts`. */
  prefill(): void;
  /** Makes the folder, with what `setup` leaves, if it is not there yet. */
  create(): Promise<void>;
  /** Makes its files those of `work`, with git's `HEAD` at `head`. */
  prepare(work: string, head: string): Promise<void>;
  /** What has changed since it was prepared. */
  collect(): Promise<Change[]>;
  /** The same while an agent is at work. It leaves no trace in what `collect` gives. */
  peek(): Promise<Change[]>;
  /** Leaves it, as prepared, to a person. */
  handOver(): Promise<void>;
  /** What a person has changed since it was handed over. */
  takeBack(): Promise<Change[]>;
}

export interface FoundSecret {
  line: number;
  what: string;
  /** The secret itself, to look for at the base. Never shown or recorded. */
  value?: string;
}

export interface Secrets {
  redact(text: string): string;
  /** Hides only the user's own values, and nothing that merely looks like a secret. For text that an agent may copy. */
  redactKnown(text: string): string;
  /** Only what is surely a secret, since each one blocks a run. `what` describes it without giving it away. */
  find(text: string, path: string): Promise<FoundSecret[]>;
}

export interface TrialResult {
  isClear: boolean;
  /** For the agent, redacted. */
  report: string;
}

/** Lets an agent try its gates within its turn. */
export interface GateTrial {
  /** Whether the answer is the work, as a spec is. Otherwise the files in the clone are. */
  takesAnswer: boolean;
  /** Never rejects. `setAside` names the files that the runtime itself has moved out of the clone. */
  run(answer: string, setAside: readonly string[]): Promise<TrialResult>;
}

export interface Question {
  role: Role;
  request: string;
  attempt: number;
  prompt: string;
  runtime: RuntimeConfig;
  /** The agent file's `model`, which only Claude Code understands. */
  claudeModel?: string;
  place: Place;
  /** What is left of `budget.usd`. */
  usd: number;
  trial?: GateTrial;
  /** One short, redacted line for each thing that the agent does. */
  onActivity: (line: string) => void;
}

export type Reply = { usage: Usage; capture?: string; model?: string } &
  /** The text is as the agent gave it: not redacted, and perhaps empty. */
  ({ kind: 'answer'; text: string } | { kind: 'failed' | 'outage' | 'over-budget'; reason: string });

export interface Agents {
  vendor(runtime: RuntimeConfig): string;
  /** Tries a runtime as a turn would start it, and says what it found. Rejects with what to do, as an `Outage` where time may mend it. Spends no tokens. */
  probe(runtime: RuntimeConfig): Promise<string>;
  ask(question: Question): Promise<Reply>;
}

/** There is no way to merge here, and that is the point. */
export interface Forge {
  /** Why this branch cannot be published, if it cannot. */
  obstacle(branch: string): Promise<string | undefined>;
  /** Safe to repeat after a crash. Never moves a branch that exists. */
  publish(branch: string, commit: string): Promise<void>;
}

/** All that the engine can do to the world. */
export interface Ports {
  store: Store;
  shell: Shell;
  checkouts: Checkouts;
  baseResults: BaseResults;
  agentClone: AgentClone;
  secrets: Secrets;
  agents: Agents;
  forge: Forge | HostedForge;
  /** Finds the security checks in changed code, which the gate `mutants` then takes out. */
  guards?: Guards;
  /** Each is there only where the config names it. */
  site?: Site;
  docs?: DocsSite;
  /** By name, without the `@`. */
  references: ReadonlyMap<string, Tree>;
  referenceFolders: ReadonlyMap<string, string>;
}
