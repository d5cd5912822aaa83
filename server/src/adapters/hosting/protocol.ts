/** What differs between hosted services in reaching them and signing in. */
export interface Protocol {
  /** The service's name, for messages. */
  title: string;
  /** The site's address. `configured` is from the config, and `ofRemote` from `remote`, the address of `origin`. */
  siteUrl(configured: string | undefined, ofRemote: string | undefined, remote: string): string | undefined;
  apiUrl(site: string): string;
  /** The variables that may hold a token for this site, in order. A token is never sent to another site. */
  tokenVariables(site: string): string[];
  /** A program that prints the user's token, and the command that signs it in. */
  tokenProgram?: { name: string; args(host: string): string[]; signIn: string };
  headers: Record<string, string>;
  /** The query for the first page of a list. */
  firstPage: Record<string, number>;
  /** Whether a redirected write is still a write. After a 301, `fetch` repeats a POST as a GET. */
  redirectsWrites: boolean;
  /** What to do about a refusal, if its headers say. */
  adviceIn?(headers: Headers): string | undefined;
}

/** A repository on a hosted service. */
export interface Address {
  protocol: Protocol;
  /** The site, as a browser reaches it, with no final slash. */
  url: string;
  api: string;
  owner: string;
  repo: string;
}
