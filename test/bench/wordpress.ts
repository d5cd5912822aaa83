import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { makeRepo } from '../support/repo';

const WORDPRESS = process.env.LINECLEAR_WORDPRESS ?? '/usr/share/wordpress';

/** A repository of WordPress and these files, all in the commit `head`. */
export function wordpressRepo(files = {}) {
  assert.ok(existsSync(WORDPRESS), `There is no WordPress at ${WORDPRESS}. Set LINECLEAR_WORDPRESS to a copy.`);
  const repo = makeRepo(files);
  cpSync(WORDPRESS, repo.root, { recursive: true, verbatimSymlinks: true });
  return { ...repo, head: repo.commit() };
}
