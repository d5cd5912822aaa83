import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutsFolder, stateFolder } from '../../record/home';
import { keyOf } from './key';
import type { Place } from './place';

const MOST_CONVERSATIONS = 40;
const MOST_KEYS = 5000;
const STATE_FILE = 'state.json';

/** The files before the agent's changes. */
export interface Baseline {
  head: string;
  /** `head`, or with uncommitted work a commit in the repository at `store`. */
  commit: string;
  store?: string;
}

/** The last tree that was judged. */
export interface Judged {
  tree: string;
  /** What the person is told of it. */
  summary: string[];
  /** Whether it has no secret and no broken test. */
  isSound: boolean;
  /** The keys of its broken and lost tests. */
  tests: string[];
}

/** What the hook remembers of one conversation in one repository. */
export interface Conversation {
  /** Absent with no earlier event, and `unknown` when it could not be kept. */
  baseline?: Baseline | 'unknown';
  /** The disk's stamp when it was last kept or judged. */
  stamp?: string;
  /** Set from a prompt until the agent is let go. */
  turn?: { sentBack: number; wasAskedForTests?: boolean };
  judged?: Judged;
  /** The keys of the findings that the agent was sent back for. */
  sentBack: string[];
  /** The keys of the false statements that it was told of after a tool. */
  noted: string[];
  /** The keys of lines in plans that were true when they were written. */
  settled: string[];
  /** The plans that held a false statement when they were last written. */
  openPlans: string[];
}

export const conversationFolder = ({ root }: Place, session: string): string =>
  join(stateFolder(), 'conversations', `conversation-${keyOf(root, session)}`);

/** A damaged file is taken for a conversation whose start is not known. */
export function readConversation(folder: string): Conversation {
  const empty = { sentBack: [], noted: [], settled: [], openPlans: [] };
  const file = join(folder, STATE_FILE);
  if (!existsSync(file)) return empty;
  try {
    return { ...empty, ...(JSON.parse(readFileSync(file, 'utf8')) as Partial<Conversation>) };
  } catch {
    return { ...empty, baseline: 'unknown' };
  }
}

/** Makes its folder, and room for it: those that were idle longest go. */
export function openConversation(folder: string): void {
  if (mkdirSync(folder, { recursive: true, mode: 0o700 }) === undefined) return;
  const all = readdirSync(dirname(folder)).map((name) => {
    const path = join(dirname(folder), name);
    return { path, usedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { path } of all.sort((one, other) => other.usedAt - one.usedAt).slice(MOST_CONVERSATIONS))
    removeConversation(path);
}

/** With the checkouts that a killed proof left. */
export function removeConversation(folder: string): void {
  for (const path of [dirname(checkoutsFolder(join(folder, 'proof'))), folder])
    rmSync(path, { recursive: true, force: true });
}

export function writeConversation(folder: string, conversation: Conversation): void {
  openConversation(folder);
  const newest = (keys: string[]): string[] => [...new Set(keys)].slice(-MOST_KEYS);
  const { sentBack, noted, settled } = conversation;
  const kept = { ...conversation, sentBack: newest(sentBack), noted: newest(noted), settled: newest(settled) };
  const draft = join(folder, `${process.pid}.tmp`);
  writeFileSync(draft, JSON.stringify(kept));
  renameSync(draft, join(folder, STATE_FILE));
}
