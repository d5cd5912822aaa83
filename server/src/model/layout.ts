import { posix } from 'node:path';
import type { Config } from './config';

// Where a request's own files live, relative to the project.

export const REQUESTS_FOLDER = '.lineclear/requests';
/** Customers' addresses. `init` has git ignore it. */
export const REQUESTERS_FOLDER = '.lineclear/requesters';
export const SPECS_FOLDER = '.lineclear/specs';
export const CHECKS_FOLDER = '.lineclear/checks';

export function specPath(request: string): string {
  return `${SPECS_FOLDER}/${request}.md`;
}

/** Ends with a slash. */
export function checksFolder(request: string): string {
  return `${CHECKS_FOLDER}/${request}/`;
}

export function draftPath(config: Config, request: string): string | undefined {
  return config.docs.target === 'files' ? posix.join(config.docs.path, `${request}.md`) : undefined;
}
