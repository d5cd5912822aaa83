export interface Pull {
  number: number;
  url: string;
  author: string;
  /** Without a draft's prefix. */
  title: string;
  body: string;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  /** What makes it a draft: the service's own flag, or a prefix such as `WIP:` in its title. */
  draftBy: { flag: boolean; title: boolean };
  base: string;
  /** It lags behind a push; `Remote.tips` does not. */
  head: string;
  /** Its id in GraphQL, on a service that has one. */
  node?: string;
}

export interface CiCheck {
  name: string;
  /**
   * `halted` was cancelled or awaits approval. `absent` is required by the base branch, and not reported.
   * Of `failed-unreadable` the token can learn nothing more, so no agent could mend it.
   */
  state: 'passed' | 'failed' | 'failed-unreadable' | 'pending' | 'skipped' | 'halted' | 'absent';
  /** What the check says of itself, with its address. */
  summary?: string;
  /** Only where the forge ran the job itself. */
  log?(): Promise<string | undefined>;
}

/** Anything that was said on a pull request. */
export interface Comment {
  id: string;
  kind: 'comment' | 'review' | 'line';
  author: string;
  body: string;
  at: string;
  editedAt?: string;
  /** Of a review, and of the review that a line comment came with. */
  verdict?: 'approve' | 'changes';
  /** The commit that a review is of. */
  commit?: string;
  /** From the repository's root. */
  file?: string;
  line?: number;
  /** The same for all of one thread. */
  thread?: string;
  resolved?: boolean;
  /** Writes on its thread, where it has one. */
  reply?(text: string): Promise<void>;
}

/** The service's side of a hosted forge. It has no method that merges, on purpose. */
export interface Pulls {
  /** The open pull request from this branch. */
  find(branch: string): Promise<Pull | undefined>;
  openDraft(draft: { branch: string; base: string; title: string; body: string }): Promise<Pull>;
  read(number: number): Promise<Pull>;
  describe(pull: Pull, body: string): Promise<void>;
  setDraft(pull: Pull, draft: boolean): Promise<void>;
  checks(commit: string, base: string): Promise<CiCheck[]>;
  /** Oldest first. Reviews that are unsent or dismissed are left out. */
  comments(pull: Pull): Promise<Comment[]>;
  comment(pull: Pull, text: string): Promise<void>;
  requestReview(pull: Pull, reviewer: string): Promise<void>;
  mayWrite(login: string): Promise<boolean>;
  /** What the calls so far could not read of this commit, or could not do, for the pull request's text. */
  disclosures(commit: string): string[];
}

/** Git's side of it: the remote `origin`. */
export interface Remote {
  /** The head of each branch, if it exists. */
  tips(...branches: string[]): Promise<(string | undefined)[]>;
  /** Brings a branch's commits, and moves no ref. */
  fetch(branch: string): Promise<void>;
  /** Never forces. */
  push(branch: string, commit: string): Promise<void>;
}

/** Each method rejects with a `UserError` when the forge is down, or says no. */
export interface HostedForge {
  /** Why a run could not end in a pull request, if it could not. */
  obstacle(branch: string, base: { ref: string; commit: string }, revising: boolean): Promise<string | undefined>;
  /** Signs in at the first call, so that `prove` and `drill` need no token. */
  pulls(): Promise<Pulls>;
  remote(): Promise<Remote>;
  /** Makes a ready pull request a draft again, even once the run has been cancelled. */
  backToDraft(number: number): Promise<void>;
  /** From now until `stopDraftGuard` or `backToDraft`, the pull request becomes a draft if this process ends. */
  startDraftGuard(number: number): Promise<void>;
  stopDraftGuard(): void;
}
