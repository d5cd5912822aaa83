import { fingerprintOf, mayHold, type Fingerprint } from './fingerprint';
import { foldersOf } from './folders';
import { isUtf16, TextFile } from './text-file';
import { cpuTime, OutOfTime, within } from './time-limit';
import type { Tree } from './tree';

export interface Scan {
  paths: ReadonlySet<string>;
  /** A file is of interest only if it holds every word of one of these lists. They are ASCII, in any case. */
  words: readonly (readonly string[])[];
  /** `file` is undefined when it cannot be read. */
  visit(path: string, file: TextFile | undefined): void;
  signal?: AbortSignal;
  /** How many times the usual limit it gets for a batch. */
  patience?: number;
}

interface Job extends Scan {
  resolve(): void;
  reject(reason: unknown): void;
}

interface Scanner {
  waiting: Job[];
  busy: boolean;
  fingerprints: Map<string, Fingerprint>;
  room: number;
}

/** For all the searches that share a pass over a tree. It is CPU time, so a busy machine voids no honest receipt. */
export const PASS_SECONDS = 30;
/** For one search in one batch of files. A sound pattern takes a hundredth of this. */
export const BATCH_SECONDS = 2;
const BATCH_BYTES = 2_000_000;
const BATCH_FILES = 1000;
const FINGERPRINT_BYTES = 24_000_000;

const scanners = new WeakMap<Tree, Scanner>();

/** Shows each file of interest to `visit`. Searches that start together share one reading of the files. */
export function scan(tree: Tree, wanted: Scan): Promise<void> {
  const scanner: Scanner = scanners.get(tree) ?? {
    waiting: [],
    busy: false,
    fingerprints: new Map(),
    room: FINGERPRINT_BYTES,
  };
  scanners.set(tree, scanner);
  return new Promise((resolve, reject) => {
    scanner.waiting.push({ ...wanted, resolve, reject });
    if (!scanner.busy) void drain(tree, scanner);
  });
}

async function drain(tree: Tree, scanner: Scanner): Promise<void> {
  scanner.busy = true;
  while (scanner.waiting.length > 0) {
    await new Promise(setImmediate);
    const jobs = new Set(scanner.waiting.splice(0));
    await pass(tree, scanner, jobs).then(
      () => jobs.forEach((job) => job.resolve()),
      (error: unknown) => jobs.forEach((job) => job.reject(error)),
    );
  }
  scanner.busy = false;
}

function wants({ paths, words }: Scan, path: string, bits: Fingerprint | undefined): boolean {
  return paths.has(path) && (!bits || words.some((all) => all.every((word) => mayHold(bits, word))));
}

async function* batches(tree: Tree, isWanted: (path: string) => boolean): AsyncGenerator<string[]> {
  let batch: string[] = [];
  let bytes = 0;
  for (const [path, entry] of (await foldersOf(tree)).entries) {
    if (entry.kind !== 'file' || !isWanted(path)) continue;
    batch.push(path);
    bytes += entry.size;
    if (bytes < BATCH_BYTES && batch.length < BATCH_FILES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function pass(tree: Tree, scanner: Scanner, jobs: Set<Job>): Promise<void> {
  const deadline = cpuTime() + PASS_SECONDS * 1000;
  const isWanted = (path: string): boolean => {
    for (const job of jobs) if (wants(job, path, scanner.fingerprints.get(path))) return true;
    return false;
  };
  const open = async (path: string): Promise<{ path: string; file?: TextFile; bits?: Fingerprint }> => {
    const bytes = await tree.read(path);
    if (!bytes) return { path };
    let bits = scanner.fingerprints.get(path);
    if (!bits && !isUtf16(bytes)) {
      bits = fingerprintOf(bytes);
      if ((scanner.room -= bits.byteLength + 200) > 0) scanner.fingerprints.set(path, bits);
    }
    return { path, file: new TextFile(bytes), bits };
  };

  let stuck = 0;
  for await (const batch of batches(tree, isWanted)) {
    const files = await Promise.all(batch.map(open));
    for (const job of jobs) {
      try {
        job.signal?.throwIfAborted();
        // A page full of runaway patterns must not cost the whole limit for each.
        const allowed = Math.min((BATCH_SECONDS * 1000) / (stuck < 2 ? 1 : 8), deadline - cpuTime());
        if (allowed <= 0) throw new OutOfTime();
        const own = files.filter(({ path, bits }) => wants(job, path, bits));
        if (own.length > 0)
          within(allowed * (job.patience ?? 1), () => own.forEach(({ path, file }) => job.visit(path, file)));
      } catch (error) {
        if (error instanceof OutOfTime) stuck++;
        jobs.delete(job);
        job.reject(error);
        await new Promise(setImmediate);
      }
    }
    // Lets the editor's messages in, a cancellation among them.
    await new Promise(setImmediate);
  }
}
