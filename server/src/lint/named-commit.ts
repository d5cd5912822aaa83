import { entryOf } from '../model/yaml';
import type { Page } from './rule';

const KEYS = ['git_commit', 'git-commit', 'commit', 'commit_hash', 'git_sha', 'base_commit', 'base', 'sha'];
/** A line near the top, such as `**Git Commit**: 3d54a8e`. */
const COMMIT_LINE = /^[-*_ ]{0,6}(?:git|base) commit[*_]{0,2}:[*_` ]{1,5}([\da-f]{7,40})\b/im;

/** The commit that a plan says it was written against. */
export function commitNamedBy({ front, text }: Page): string | undefined {
  const values = KEYS.map((key) => entryOf(front.data, key)).filter((value) => typeof value === 'string');
  const named = values.map((value) => /^[\da-f]{7,40}\b/i.exec(value)?.[0]).find(Boolean);
  return named ?? COMMIT_LINE.exec(text.slice(front.bodyStart, front.bodyStart + 1000))?.[1];
}
