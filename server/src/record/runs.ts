import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { allRunsFolder, runsFolder } from './home';
import { NewerRecord, readEvents } from './log';
import type { GateName } from '../workflows/stages';
import type { Stage, Status } from '../workflows/names';
import { isAlive } from './process';
import { apply, fold } from './fold';
import { headOf, type RunState } from './state';
import { buildsRequest } from '../workflows';

export interface ReadableRun {
  run: string;
  record: string;
  state: RunState;
}

/** A damaged record is one unreadable run, and hides no other. So is a `newer` one, which may be running. */
export type RunOnDisk =
  ReadableRun | { run: string; record: string; state?: undefined; unreadable: string; newer: boolean };

export async function readRun(record: string): Promise<RunOnDisk> {
  const run = basename(record);
  try {
    const state = fold(await readEvents(record));
    if (state.status === 'running' && !isAlive(state.process)) {
      // It may have ended in good order since its events were read.
      for (const event of await readEvents(record, state.length)) apply(state, event);
      if (state.status === 'running' && !isAlive(state.process)) state.status = 'interrupted';
    }
    return { run, record, state };
  } catch (error) {
    return { run, record, unreadable: (error as Error).message, newer: error instanceof NewerRecord };
  }
}

/** An unreadable run has only the folder that holds its project's records. */
export const projectNameOf = ({ record, state }: RunOnDisk): string =>
  basename(state?.started.project ?? dirname(record));

async function foldersIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(folder, name));
}

/** The records of one project, or of every project. */
export async function listRecords(project?: string): Promise<string[]> {
  const projects = project === undefined ? await foldersIn(allRunsFolder()) : [runsFolder(project)];
  return (await Promise.all(projects.map(foldersIn))).flat();
}

const RECORDS_AT_ONCE = 32;

/** Newest first. */
export async function listRuns(project?: string): Promise<RunOnDisk[]> {
  const runs: RunOnDisk[] = [];
  const records = await listRecords(project);
  for (let from = 0; from < records.length; from += RECORDS_AT_ONCE)
    runs.push(...(await Promise.all(records.slice(from, from + RECORDS_AT_ONCE).map(readRun))));
  return runs.sort((one, other) => (other.state?.startedAt ?? '').localeCompare(one.state?.startedAt ?? ''));
}

/** What `--json` prints. */
export interface Summary {
  run: string;
  status: Status;
  stage: Stage | null;
  gate: GateName | null;
  reason: string | null;
  branch: string | null;
  head: string | null;
  record: string;
  /** The pull request's address, once there is one on a hosted forge. */
  url?: string;
  /** The files that an edit needs a person to approve. */
  asks?: string[];
}

export function summarise(found: RunOnDisk): Summary {
  const { run, record, state } = found;
  if (!state) {
    const reason = `Unreadable record: ${found.unreadable}`;
    return { run, status: 'blocked', stage: null, gate: null, reason, branch: null, head: null, record };
  }
  const { status, stage, stop, branch, work, started } = state;
  const head = work === started.base.commit && buildsRequest(state) ? null : headOf(state);
  return {
    run,
    status,
    stage,
    gate: stop?.gate ?? null,
    reason: stop?.reason ?? null,
    branch: branch ?? null,
    head,
    record,
    ...(state.pull && { url: state.pull.url }),
    ...(stop?.asks && { asks: stop.asks.files }),
  };
}
