import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pinnedCommands, pinnedSchema, redactPinned, type Pinned } from '../engine/pinned';
import { UserError } from '../system/errors';
import type { EventOf } from '../record/events';
import { RECORD_FILES } from '../record/files';
import { FORMATS } from '../record/formats';
import { checkoutsFolder, runsFolder, unredactedFolder } from '../record/home';
import { writeEvent } from '../record/log';
import { identify } from '../record/process';
import { listRecords, readRun } from '../record/runs';
import type { RunState } from '../record/state';
import { renameWhenFree } from '../system/rename';
import { commandName } from '../system/command-names';
import { buildsRequest } from '../workflows';
import { readTextFile } from '../system/read-text';
import { createSecrets } from './secrets';
import { MASK } from './secrets/spans';
import { throwAway } from './trash';
import { requestKeyOf } from '../record/superseded';

export type StartedFields = Omit<EventOf<'started'>, 'type' | 'format' | 'run' | 'process'>;

/** The numbers of the runs that are called `<name>-<number>`. */
async function numbersOf(project: string, name: string): Promise<number[]> {
  const runs = (await listRecords(project)).map((record) => basename(record));
  return runs.flatMap((run) => (requestKeyOf(run) === name ? Number(run.slice(name.length + 1)) : []));
}

/** Refuses while a request has a live run. Gives the number for its next. */
export async function reserveRunNumber(project: string, name: string): Promise<number> {
  const numbers = await numbersOf(project, name);
  for (const number of numbers) {
    const found = await readRun(join(runsFolder(project), `${name}-${number}`));
    if (!found.state && found.newer) throw new UserError(`${found.run} may be running. ${found.unreadable}`);
    const { run, state } = found;
    if (state?.status === 'running' && buildsRequest(state)) {
      throw new UserError(
        `"${name}" is already running, as ${run}. Wait for it, or stop it with ${commandName('cancel', run)}.`,
      );
    }
  }
  return Math.max(0, ...numbers) + 1;
}

/** A record appears whole, by a rename. Of two starts that race for a number, one then finds the other running. */
export async function createRecord(name: string, start: StartedFields, pinned: Pinned): Promise<string> {
  const folder = runsFolder(start.project);
  await mkdir(folder, { recursive: true });
  // A webhook's address is a secret.
  const exact = { ...pinned, config: { ...pinned.config, notify: {} } };
  const secrets = createSecrets({ files: [], env: process.env, commands: pinnedCommands(pinned) });
  const exactText = JSON.stringify(exact, null, 2);
  const text = JSON.stringify(
    redactPinned(exact, (part) => secrets.redactKnown(part)),
    null,
    2,
  );
  for (;;) {
    const run = `${name}-${await reserveRunNumber(start.project, name)}`;
    const draft = await mkdtemp(join(folder, '.new-'));
    try {
      await writeFile(join(draft, RECORD_FILES.pinned), text, { flush: true });
      if (text.includes(MASK)) await saveUnredacted(join(folder, run), exactText);
      await writeEvent(draft, 0, { type: 'started', format: FORMATS.record, run, process: identify(), ...start });
      await renameWhenFree(draft, join(folder, run));
      return join(folder, run);
    } catch (error) {
      await rm(draft, { recursive: true, force: true });
      if (!(await listRecords(start.project)).includes(join(folder, run))) throw error;
    }
  }
}

/** A command's secret is kept with the checkouts, and goes when they do. */
async function saveUnredacted(record: string, text: string): Promise<void> {
  await mkdir(unredactedFolder(record), { recursive: true });
  await writeFile(join(unredactedFolder(record), RECORD_FILES.pinned), text, { flush: true, mode: 0o600 });
}

export async function readPinned(record: string): Promise<Pinned> {
  const stored = await readFile(join(record, RECORD_FILES.pinned), 'utf8');
  const exact = stored.includes(MASK) ? readTextFile(join(unredactedFolder(record), RECORD_FILES.pinned)) : undefined;
  return pinnedSchema.parse(JSON.parse(exact ?? stored));
}

/** Whether a run has stopped and cannot be resumed. */
function isOver(state: RunState): boolean {
  return (
    state.status === 'pr_opened' || state.status === 'declined' || (!buildsRequest(state) && state.status !== 'running')
  );
}

/** Removes a stopped run's checkouts, except the one with unpublished work, and the caches that its `setup` may point into. */
export async function removeCheckouts(record: string, state: RunState): Promise<void> {
  const folder = checkoutsFolder(record);
  const finished = isOver(state);
  // In preflight, the agents' checkout holds only the base.
  const kept = state.stage === 'preflight' ? /^(work\.git|scratch|unredacted)$/ : /^(work|scratch|unredacted)(\.|$)/;
  const names = finished ? [''] : (await readdir(folder).catch(() => [])).filter((name) => !kept.test(name));
  // What cannot be removed now costs only space, and is tried again by the next run.
  await Promise.allSettled(names.map((name) => throwAway(join(folder, name))));
}

/** Does the tidying that earlier runs of this project died before doing. */
export async function removeLeftoverCheckouts(record: string): Promise<void> {
  for (const run of await readdir(dirname(checkoutsFolder(record))).catch(() => [])) {
    const other = await readRun(join(dirname(record), run));
    if (other.state && isOver(other.state)) await removeCheckouts(other.record, other.state);
  }
}
