/** The site, or the docs site, cannot be used, and no agent can mend that. The run waits for a person. */
export class SiteUnavailable extends Error {}

/** Marks a job that runs on the WordPress site, where the config names one. */
export interface SiteUse {
  /** A check is held to more than a test is: no fatal, and no hook fired by hand. */
  check: boolean;
  /** The change's PHP files, by path from the project: all of a file, or its new lines. */
  newCode?: Record<string, true | number[]>;
}

export interface Shot {
  /** A path from the site's home. */
  screen: string;
  selector?: string;
  /** A check to run first, for its fixtures. */
  after?: string;
}

/** The user's WordPress site. Jobs reach it through `Job.site`. */
export interface Site {
  /** A folder with the site's own interpreters, which commands find first on their PATH. */
  programs: string;
  /** Starts it, and proves where commands will land. Rejects with `SiteUnavailable`. */
  open(): Promise<{ evidence: string; disclosures: string[] }>;
  /** A PNG for each shot, or why there is none. */
  shoot(checkout: { folder: string }, shots: readonly Shot[]): Promise<(Buffer | string)[]>;
  /** What a maintainer must be told of the jobs since the last call. */
  disclose(): string[];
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

/** There is no way to publish here, and that is the point. */
export interface DocsSite {
  /** Why no draft can be delivered, if none can. */
  obstacle(): Promise<string | undefined>;
  /** Makes or updates the request's one draft, and then fetches it again. */
  deliver(page: DocsPage, project: string): Promise<FetchedDraft>;
}
