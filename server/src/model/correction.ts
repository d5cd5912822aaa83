import { ROLES, type Role } from '../workflows/names';
import { listOf } from './agent-file';
import { parseFrontMatter } from './front-matter';
import { suggestion } from './nearest';
import { FORMAT_KEY } from './newer';
import { pathMatcher } from './policy';
import type { Flaw } from './span';
import { entryOf, isMapping } from './yaml';

export const MEMORY_FOLDER = '.lineclear/memory';
export const PRODUCT_POLICY_FILE = '.lineclear/policy.md';

const KEYS = ['roles', 'paths', 'search', 'command', 'from'];

/** Something that a person wants no agent to get wrong again. With a `search` or a `command` it is a gate too. */
export interface Correction {
  path: string;
  text: string;
  /** Empty for every role. */
  roles: Role[];
  /** Empty for every change. */
  paths: string[];
  /** A change may add no hit to it. */
  search?: string;
  /** It must pass on the change. */
  command?: string;
  flaws: Flaw[];
}

export function isCorrectionPath(path: string): boolean {
  return /(^|\/)\.lineclear\/memory\/(?!readme\.md$).+\.md$/i.test(path);
}

export function parseCorrection({ path, text }: { path: string; text: string }): Correction {
  const front = parseFrontMatter(text);
  const flaws: Flaw[] = [...front.flaws, ...front.slips.filter(({ kind }) => kind !== 'colon')];
  const flaw = (key: string, message: string): number =>
    flaws.push({ span: front.keySpanOf([key]) ?? { start: 0, end: 0 }, message });
  const line = (key: string): string | undefined => {
    const value = entryOf(front.data, key);
    // What YAML takes for a tag or a comment would leave another gate than the one that was written.
    const dropped = front.droppedMarkOf([key]);
    if (dropped)
      flaw(
        key,
        `YAML drops the \`${dropped}\` in this ${key}. Write \`${key}: |\`, and the ${key} indented on the next line.`,
      );
    if (typeof value === 'string' && value.trim() !== '') return value.trim();
    if (value !== undefined) flaw(key, `\`${key}\` must be one piece of text. Write it, or remove the key.`);
    return undefined;
  };

  // A mistyped `search` would be a gate that never runs.
  for (const key of Object.keys(isMapping(front.data) ? front.data : {}))
    if (![...KEYS, FORMAT_KEY].includes(key.toLowerCase()))
      flaw(key, `\`${key}\` is not a key of a correction. ${suggestion(key, KEYS)}`);
  const roles = listOf(entryOf(front.data, 'roles')).flatMap((name) => {
    const role = ROLES.find((known) => known === name.toLowerCase());
    if (!role) flaw('roles', `\`${name}\` is not a role. ${suggestion(name, ROLES)}`);
    return role ?? [];
  });
  const paths = entryOf(front.data, 'paths');
  const body = (text.slice(0, front.start) + text.slice(front.bodyStart)).replace(/\r\n?/g, '\n').trim();
  if (body === '') flaw('', 'This correction says nothing. Write what an agent should do, and why.');
  return {
    path,
    text: body,
    roles,
    // A glob's braces hold commas.
    paths: [paths].flat().flatMap((entry) => (typeof entry === 'string' && entry ? entry.split(/, +/) : [])),
    search: line('search'),
    command: line('command'),
    flaws,
  };
}

export function isGate({ search, command }: Correction): boolean {
  return search !== undefined || command !== undefined;
}

export function appliesToFiles({ paths }: Correction, files: readonly string[]): boolean {
  return paths.length === 0 || files.some(pathMatcher(paths));
}
