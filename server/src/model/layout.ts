import { posix } from 'node:path';
import type { Config } from './config-schema';

// Where a request's own files live, relative to the project.

export const OWN_FOLDER = '.lineclear';
export const REQUESTS_FOLDER = '.lineclear/requests';
/** Customers' addresses. `init` has git ignore it. */
export const REQUESTERS_FOLDER = '.lineclear/requesters';
export const SPECS_FOLDER = '.lineclear/specs';
const DRAFTS_FOLDER = '.lineclear/drafts';
export const CHECKS_FOLDER = '.lineclear/checks';

export function specPath(request: string): string {
  return `${SPECS_FOLDER}/${request}.md`;
}

/** Ends with a slash. */
export function checksFolder(request: string): string {
  return `${CHECKS_FOLDER}/${request}/`;
}

/** Whether a path is one of the request's own in Lineclear's folder: its spec, a check, or its draft for a docs site. */
export function isProofFile(request: string, path: string): boolean {
  const draft = `${DRAFTS_FOLDER}/${request}.md`;
  return (
    path === specPath(request) ||
    path.startsWith(checksFolder(request)) ||
    path === draft ||
    isScreenshotOf(draft, path)
  );
}

/** Whether draft pages go to a site, and not into the project's own docs. */
export const hasDocsSite = ({ docs }: Config): boolean => docs.target !== 'none' && docs.target !== 'files';

export function draftPath(config: Config, request: string): string | undefined {
  const { target, path } = config.docs;
  return target === 'none' ? undefined : posix.join(target === 'files' ? path : DRAFTS_FOLDER, `${request}.md`);
}

/** A screenshot lies in a folder beside its page, and is named by its content. */
export function screenshotPath(page: string, sha256: string): string {
  return `${page.replace(/\.md$/, '')}/screenshot-${sha256.slice(0, 12)}.png`;
}

export function isScreenshotOf(page: string, path: string): boolean {
  return path.replace(/\/screenshot-[\da-f]{12}\.png$/, '.md') === page && path !== page;
}

export const CONFIG_FILE = '.lineclear/config.yml';
export const LOCAL_CONFIG_FILE = '.lineclear/config.local.yml';
