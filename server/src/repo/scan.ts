import { fingerprintOf, mayHold, type Fingerprint } from './fingerprint';
import { folderIndexOf } from './folders';
import { isUtf16, TextFile } from '../system/text-file';
import { cpuTime, OutOfTime, runWithTimeLimit } from '../system/time-limit';
import type { Tree } from './tree';

export interface Scan {
  paths: { has(path: string): boolean };
  /** A file is of interest only if it holds every word of one of these lists. They are ASCII, in any case. */
  words: readonly (readonly string[])[];
  /** `file` is undefined when it cannot be read. */
  visit(path: string, file: TextFile | undefined): void;
  signal?: AbortSignal;
  /** Multiplies its time limit for each batch. */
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
/** The part of that limit that is added for other searches to run in first. */
const SHARED = 0.05;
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
    await scanOnce(tree, scanner, jobs).then(
      () => jobs.forEach((job) => job.resolve()),
      (error: unknown) => jobs.forEach((job) => job.reject(error)),
    );
  }
  scanner.busy = false;
}

function wants({ paths, words }: Scan, path: string, bits: Fingerprint | undefined): boolean {
  return (!bits || words.some((all) => all.every((word) => mayHold(bits, word)))) && paths.has(path);
}

interface Opened {
  path: string;
  file?: TextFile;
  bits?: Fingerprint;
}

function open(scanner: Scanner, path: string, bytes: Buffer | undefined): Opened {
  if (!bytes) return { path };
  let bits = scanner.fingerprints.get(path);
  const file = new TextFile(bytes);
  if (!bits && !isUtf16(bytes)) {
    bits = fingerprintOf(file.folded);
    if ((scanner.room -= bits.byteLength + 200) > 0) scanner.fingerprints.set(path, bits);
  }
  return { path, file, bits };
}

async function* readEach(tree: Tree, paths: readonly string[]): AsyncGenerator<Buffer | undefined> {
  for (const path of paths) yield tree.read(path);
}

async function* batches(tree: Tree, scanner: Scanner, jobs: readonly Job[]): AsyncGenerator<Opened[]> {
  const paths: string[] = [];
  for (const [path, { kind }] of (await folderIndexOf(tree)).entries) {
    const bits = scanner.fingerprints.get(path);
    if (kind === 'file' && jobs.some((job) => wants(job, path, bits))) paths.push(path);
  }
  let batch: Opened[] = [];
  let [size, read] = [0, 0];
  for await (const bytes of tree.readEach?.(paths) ?? readEach(tree, paths)) {
    batch.push(open(scanner, paths[read++] as string, bytes));
    size += bytes?.length ?? 0;
    if (size < BATCH_BYTES && batch.length < BATCH_FILES) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function scanOnce(tree: Tree, scanner: Scanner, jobs: Set<Job>): Promise<void> {
  const deadline = cpuTime() + PASS_SECONDS * 1000;
  let stuck = 0;
  for await (const files of batches(tree, scanner, [...jobs])) {
    const turns = [...jobs].map((job) => ({ job, own: files.filter(({ path, bits }) => wants(job, path, bits)) }));
    for (let first = turns.shift(); first; first = turns.shift()) {
      let turn = first;
      try {
        turn.job.signal?.throwIfAborted();
        // A page full of runaway patterns must not cost the whole limit for each.
        const allowed = Math.min((BATCH_SECONDS * 1000) / (stuck < 2 ? 1 : 8), deadline - cpuTime());
        if (allowed <= 0) throw new OutOfTime();
        if (turn.own.length === 0) continue;
        const { patience } = turn.job;
        // Each time limit starts a thread, so the searches that can start in its first moments share it.
        const lastStart = performance.now() + allowed * SHARED;
        runWithTimeLimit(allowed * ((patience ?? 1) + SHARED), () => {
          for (;;) {
            for (const { path, file } of turn.own) turn.job.visit(path, file);
            const [next] = turns;
            if (!next || next.job.patience !== patience || performance.now() > lastStart) return;
            turn = next;
            turns.shift();
            turn.job.signal?.throwIfAborted();
          }
        });
      } catch (error) {
        if (error instanceof OutOfTime) stuck++;
        jobs.delete(turn.job);
        turn.job.reject(error);
        await new Promise(setImmediate);
      }
    }
    if (jobs.size === 0) return;
    // Lets the editor's messages in, a cancellation among them.
    await new Promise(setImmediate);
  }
}
