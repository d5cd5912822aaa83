import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { createFileOnce } from '../system/create-file';
import { messageOf } from '../system/errors';
import { eventSchema, type LoggedEvent, type RunEvent } from './events';
import { RECORD_FILES } from './files';
import { formatOf, newerFormat } from './formats';
import { MOVED_TO_FILE } from './home';

const stampSchema = z.object({ at: z.iso.datetime() });

export class NewerRecord extends Error {}

const eventFile = (record: string, index: number): string =>
  join(record, RECORD_FILES.events, `${String(index + 1).padStart(5, '0')}.json`);

async function countEvents(record: string): Promise<number> {
  return (await readdir(join(record, RECORD_FILES.events))).filter((name) => /^\d+\.json$/.test(name)).length;
}

export async function readLastEvent(record: string): Promise<LoggedEvent | undefined> {
  return (await readEvents(record, (await countEvents(record)) - 1)).at(-1);
}

/** Whether a newer release began it, by its first event alone. */
export async function isNewerRecord(record: string): Promise<boolean> {
  const first: unknown = JSON.parse(await readFile(eventFile(record, 0), 'utf8'));
  return newerFormat('record', formatOf(first), 'It') !== undefined;
}

/** An event is so small that a read through the thread pool costs several times what the file does. */
function readStored(record: string, index: number): unknown {
  try {
    return JSON.parse(readFileSync(eventFile(record, index), 'utf8'));
  } catch (error) {
    throw new Error(`Event ${index + 1} is missing or damaged (${messageOf(error)}).`, { cause: error });
  }
}

/** The events from one index up to another. Rejects when one is missing or damaged. */
export async function readEvents(record: string, from = 0, to = Infinity): Promise<LoggedEvent[]> {
  const count = Math.min(await countEvents(record), to);
  const events: LoggedEvent[] = [];
  for (let index = from; index < count; index++) {
    const stored = readStored(record, index);
    const refusal = newerFormat('record', formatOf(stored), 'It');
    if (refusal !== undefined) throw new NewerRecord(refusal);
    const [event, stamp] = [eventSchema.safeParse(stored).data, stampSchema.safeParse(stored).data];
    if (!event || !stamp) throw new Error(`Event ${index + 1} is damaged.`);
    if (event.type === 'started')
      event.project = await readFile(join(dirname(record), MOVED_TO_FILE), 'utf8').catch(() => event.project);
    events.push(Object.assign(event, stamp));
  }
  return events;
}

/** Stores an event whole or not at all. Of two processes that take a run at the same point, one is rejected with `EEXIST`. */
export async function writeEvent(record: string, index: number, event: RunEvent): Promise<LoggedEvent> {
  const logged = { at: new Date().toISOString(), ...event };
  await createFileOnce(eventFile(record, index), `${JSON.stringify(logged)}\n`);
  return logged;
}
