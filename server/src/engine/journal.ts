import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { LoggedEvent, RunEvent } from '../record/events';
import { RECORD_FILES } from '../record/files';
import { unredactedFolder } from '../record/home';
import { writeEvent } from '../record/log';
import { apply } from '../record/fold';
import type { RunState } from '../record/state';
import type { Secrets } from './ports';
import { renameWhenFree } from '../system/rename';

/** Fields of an event that hold prose. The others are the engine's own names, paths and commits. */
const PROSE = new Set(['message', 'reason', 'evidence', 'disclosures', 'notJudged', 'options', 'answer', 'title']);

export interface Watcher {
  onEvent(event: LoggedEvent, state: RunState): void;
  onActivity(line: string): void;
}

/** The one way into a run's record, so that all of it passes the redactor. */
export class Journal {
  constructor(
    readonly record: string,
    readonly state: RunState,
    private readonly secrets: Secrets,
    private readonly watcher?: Watcher,
  ) {}

  async log(event: RunEvent): Promise<void> {
    const clean = (value: unknown): unknown => (typeof value === 'string' ? this.secrets.redact(value) : value);
    const text = JSON.stringify(event, (key, value: unknown) => {
      if (!PROSE.has(key)) return value;
      return Array.isArray(value) ? value.map(clean) : clean(value);
    });
    const logged = await writeEvent(this.record, this.state.length, JSON.parse(text) as RunEvent);
    apply(this.state, logged);
    this.watcher?.onEvent(logged, this.state);
  }

  activity(line: string): void {
    this.watcher?.onActivity(line);
    try {
      appendFileSync(join(this.record, RECORD_FILES.activity), `${this.state.stage}: ${line}\n`);
    } catch {
      // This is called from a stream's handler. A full disk is met, and reported, by the next event.
    }
  }

  save(name: string, text: string): Promise<void> {
    return replace(join(this.record, name), this.secrets.redact(text));
  }

  /** The record gets an answer redacted. Its author gets it back as written, less the user's own secrets. */
  async saveAnswer(name: string, text: string): Promise<void> {
    const exact = join(unredactedFolder(this.record), name);
    await replace(exact, this.secrets.redactKnown(text));
    await this.save(name, text);
  }

  /** For the answer's author, and for a gate. The record's copy serves once the checkouts are gone. */
  readExactAnswer(name: string): Promise<string> {
    return readFile(join(unredactedFolder(this.record), name), 'utf8').catch(() => this.read(name));
  }

  read(name: string): Promise<string> {
    return readFile(join(this.record, name), 'utf8');
  }
}

/**
 * Keeps each value in the record. They are worked out from captures, which are redacted already.
 * With `unsaved`, the record is only read, and new values go there.
 */
export function memoIn(
  record: string,
  unsaved?: Map<string, string>,
): <Value>(key: string, compute: () => Promise<Value>) => Promise<Value> {
  return async <Value>(key: string, compute: () => Promise<Value>): Promise<Value> => {
    const file = join(record, RECORD_FILES.memo, `${createHash('sha256').update(key).digest('hex').slice(0, 16)}.json`);
    const stored = await readFile(file, 'utf8').catch(() => unsaved?.get(key));
    if (stored !== undefined) return (JSON.parse(stored) as { value: Value }).value;
    const value = await compute();
    if (unsaved) unsaved.set(key, JSON.stringify({ value }));
    else await replace(file, JSON.stringify({ value }));
    return value;
  };
}

async function replace(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.tmp`, text);
  await renameWhenFree(`${file}.tmp`, file);
}
