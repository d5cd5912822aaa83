import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { RECORD_FILES } from '../../server/src/record/files';
import { readRun, type Run } from '../../server/src/record/runs';

export interface StoredRun {
  run: Run;
  /** The names in its record. */
  files: readonly string[];
}

export interface Changes {
  /** Whether a run came or went, or the order changed. */
  list: boolean;
  changed: { before?: Run; after: Run }[];
}

async function stampOf(record: string): Promise<string> {
  const times = [record, join(record, RECORD_FILES.events)].map((path) => stat(path).catch(() => undefined));
  return (await Promise.all(times)).map((stats) => stats?.mtimeMs).join();
}

const summary = ({ run: { state }, files }: StoredRun): string => [state?.length, state?.status, ...files].join();

/** The runs as their records stand. It is polled, because no file changes when an engine dies. */
export class RunStore {
  private readonly known = new Map<string, StoredRun & { stamp: string }>();

  /** Newest first. */
  all(): Run[] {
    const startOf = ({ state }: Run): string => state?.startedAt ?? '';
    return [...this.known.values()]
      .map(({ run }) => run)
      .sort((one, other) => startOf(other).localeCompare(startOf(one)));
  }

  get(record: string): StoredRun | undefined {
    return this.known.get(record);
  }

  running(): string[] {
    return [...this.known].filter(([, { run }]) => run.state?.status === 'running').map(([record]) => record);
  }

  /** Makes these the only runs. */
  async sync(records: readonly string[]): Promise<Changes> {
    const wanted = new Set(records);
    const gone = [...this.known.keys()].filter((record) => !wanted.has(record));
    for (const record of gone) this.known.delete(record);
    const changes = await this.update(records);
    return { ...changes, list: changes.list || gone.length > 0 };
  }

  /** A run that has stopped is read again only when its record has changed. */
  async update(records: readonly string[]): Promise<Changes> {
    const changes: Changes = { list: false, changed: [] };
    for (const record of records) {
      const before = this.known.get(record);
      const stamp = await stampOf(record);
      if (before?.stamp === stamp && before.run.state?.status !== 'running') continue;
      const after = { stamp, run: await readRun(record), files: await readdir(record).catch(() => []) };
      this.known.set(record, after);
      if (before && summary(before) === summary(after)) continue;
      changes.list ||= !before || before.run.state?.startedAt !== after.run.state?.startedAt;
      changes.changed.push({ before: before?.run, after: after.run });
    }
    return changes;
  }
}
