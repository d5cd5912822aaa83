import type { RunRole } from '../workflows/names';

/** The site, or the docs site, cannot be used, and no agent can mend that. The run waits for a person. */
export class SiteUnavailable extends Error {}

/** By path from the project: `true` for a new file, else the numbers of its new lines. */
export type NewLines = Record<string, true | number[]>;

/** Marks a job that runs the product: the test suite, or a check. Where there is a site, the job runs on it. */
export interface Exercise {
  /** The check's path. Absent for the test suite. */
  check?: string;
  /** For a check on the head: the lines that came with the change, in the files that `isWanted` picks. */
  newLines?(isWanted: (path: string) => boolean): Promise<NewLines>;
}

export interface Shot {
  /** A path from the site's home. */
  screen: string;
  selector?: string;
  /** What to click first, in order. */
  clicks?: string[];
  /** A check to run first, for its fixtures. */
  after?: string;
}

/** The running application that the product is a part of. The shell runs each `Exercise` on it. */
export interface Site {
  /** A folder with the site's own interpreters, which commands find first on their PATH. */
  programs: string;
  /** Starts it, and proves where commands will land. Rejects with `SiteUnavailable`. */
  open(): Promise<{ evidence: string; disclosures: string[] }>;
  /** A PNG for each shot, or why there is none. */
  takeScreenshots(checkout: { folder: string }, shots: readonly Shot[]): Promise<(Buffer | string)[]>;
  /** What a maintainer must be told of the jobs since the last call. */
  disclose(): string[];
  /** What a role must know of the site. */
  guidance(role: RunRole): string;
  /** What to tell the writer of a check whose capture has `bypasses`. */
  bypassAdvice: string;
}

export interface DocsPage {
  request: string;
  /** The page's name on the docs site. */
  slug: string;
  title: string;
  /** With no title and no front matter. */
  markdown: string;
  /** In the order in which the page shows them. */
  images: readonly { path: string; bytes: Buffer }[];
}

/** A draft as the docs site gives it back. */
export interface FetchedDraft {
  id: number;
  /** Where a person edits it. */
  url: string;
  status: string;
  title: string;
  /** Its text, and the text that it should have. */
  text: string;
  sentText: string;
  /** The bytes are absent when the image does not load. */
  images: { url: string; bytes?: Buffer }[];
  /** A published page of the same name, which was left alone. */
  live?: { url: string; diff: string };
}

/** Where draft pages go. It has no way to publish, since only a person may. */
export interface DocsSite {
  /** What a role must know of the docs site. */
  guidance(role: RunRole): string;
  /** Why no draft can be delivered, if none can. */
  obstacle(): Promise<string | undefined>;
  /** Makes or updates the request's one draft, and then fetches it again. */
  deliver(page: DocsPage, project: string): Promise<FetchedDraft>;
}
