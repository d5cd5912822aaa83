import { readdir } from 'node:fs/promises';
import { RECORD_FILES, readTail } from '../../server/src/record/files';
import { readLastEvent } from '../../server/src/record/log';
import { STATUSES_NEEDING_PERSON } from '../../server/src/view/need';
import { isSpecReady } from '../../server/src/view/status';
import { isSuperseded, lastMovedAt, requestKeyOf } from '../../server/src/record/superseded';
import { readRun, type RunOnDisk } from '../../server/src/record/runs';

/** The latest runs are read at once. Older ones wait until they are asked for, unless they need a person. */
const FIRST_PAGE = 10;
const NEXT_PAGE = 50;

export interface StoredRun {
  run: RunOnDisk;
  /** The names in its record. */
  files: readonly string[];
  /** What the agent has just done. */
  activity?: string;
}

export interface Changes {
  /** Whether a run came or went, or the order changed. */
  list: boolean;
  changed: { before?: RunOnDisk; after: RunOnDisk }[];
}

const summary = ({ run: { state }, files, activity }: StoredRun): string =>
  [state?.length, state?.status, activity, ...files].join();

async function isOver(record: string): Promise<boolean> {
  const last = await readLastEvent(record).catch(() => undefined);
  if (last?.type !== 'stopped') return last?.type === 'published';
  if (last.status !== 'clear') return !STATUSES_NEEDING_PERSON.includes(last.status);
  const { state } = await readRun(record);
  return state !== undefined && !isSpecReady(state);
}

/** The runs as their records stand. It is polled, because no file changes when an engine dies. */
export class RunStore {
  private readonly known = new Map<string, StoredRun & { stamp: number }>();
  private stamps = new Map<string, number>();
  /** Older runs that need no person, each with its record's modification time when that was checked. */
  private readonly over = new Map<string, number>();
  /** The records of each request. */
  private byRequest = new Map<string, string[]>();
  private limit = FIRST_PAGE;

  /** Those that have been read, newest first. */
  all(): RunOnDisk[] {
    return this.newestFirst([...this.known.values()].map(({ run }) => run));
  }

  /** The same with the older ones, which are read for this once, and not kept. */
  async allWithOlder(): Promise<RunOnDisk[]> {
    const runs: RunOnDisk[] = [];
    for (const record of this.stamps.keys()) runs.push(this.known.get(record)?.run ?? (await readRun(record)));
    return this.newestFirst(runs);
  }

  get(record: string): StoredRun | undefined {
    return this.known.get(record);
  }

  get notLoaded(): number {
    return this.stamps.size - this.known.size;
  }

  running(): string[] {
    return [...this.known].filter(([, { run }]) => run.state?.status === 'running').map(([record]) => record);
  }

  isSuperseded(record: string): boolean {
    return isSuperseded(record, this.byRequest.get(requestKeyOf(record)) ?? []);
  }

  loadMore(): void {
    this.limit = this.known.size + NEXT_PAGE;
  }

  /** Makes these the only runs, and reads the latest. */
  async sync(records: readonly string[]): Promise<Changes> {
    const before = this.stamps.size;
    this.stamps = new Map(records.map((record) => [record, lastMovedAt(record)]));
    this.byRequest = new Map();
    for (const record of records) {
      const key = requestKeyOf(record);
      if (!this.byRequest.get(key)?.push(record)) this.byRequest.set(key, [record]);
    }
    const gone = [...this.known.keys()].filter((record) => !this.stamps.has(record));
    for (const record of gone) this.known.delete(record);
    const latest = [...this.stamps].sort((one, other) => other[1] - one[1]).slice(0, this.limit);
    const changes = await this.update([...new Set([...latest.map(([record]) => record), ...this.known.keys()])]);
    return { ...changes, list: changes.list || gone.length > 0 || before !== this.stamps.size };
  }

  /** Reads an older run that something has asked for by name. */
  include(record: string): Promise<Changes> {
    return this.update(this.stamps.has(record) ? [record] : []);
  }

  /** Reads the older runs that may need a person, as told by the last event of each. */
  async findUnfinished(): Promise<Changes> {
    const unfinished: string[] = [];
    for (const [record, stamp] of this.stamps) {
      if (this.known.has(record) || this.over.get(record) === stamp) continue;
      if (this.isSuperseded(record) || (await isOver(record))) this.over.set(record, stamp);
      else unfinished.push(record);
    }
    return this.update(unfinished);
  }

  /** A run that has stopped is read again only when its record has changed. */
  async update(records: readonly string[]): Promise<Changes> {
    const changes: Changes = { list: false, changed: [] };
    for (const record of records) {
      const before = this.known.get(record);
      const stamp = lastMovedAt(record);
      if (before?.stamp === stamp && before.run.state?.status !== 'running') continue;
      const [run, files] = await Promise.all([readRun(record), readdir(record).catch((): string[] => [])]);
      const working = run.state?.status === 'running' && files.includes(RECORD_FILES.activity);
      const tail = working ? await readTail(record, RECORD_FILES.activity, 2000).catch(() => undefined) : undefined;
      const after = { stamp, run, files, activity: tail?.text.split('\n').at(-1) };
      this.known.set(record, after);
      if (before && summary(before) === summary(after)) continue;
      changes.list ||= !before || before.run.state?.startedAt !== run.state?.startedAt;
      changes.changed.push({ before: before?.run, after: run });
    }
    return changes;
  }

  private newestFirst(runs: RunOnDisk[]): RunOnDisk[] {
    const startOf = ({ record, state }: RunOnDisk): number =>
      state ? Date.parse(state.startedAt) : (this.stamps.get(record) ?? 0);
    return runs.sort((one, other) => startOf(other) - startOf(one));
  }
}
