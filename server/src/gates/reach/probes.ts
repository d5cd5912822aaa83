import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { constants } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Subject } from '../../engine/gate';
import type { Checkout } from '../../engine/ports';
import { languageOf } from '../../languages';
import { insertProbes, type ProbedSource } from '../../languages/probes/insert';
import { LOG_VARIABLE } from '../../languages/probes/probe';
import { decodeSource, rewriteLike } from '../../system/read-text';
import type { Lines } from './changed-lines';

/** Probes in the head's files. */
export interface Probes {
  /** The files that could take them. */
  files: ReadonlyMap<string, Omit<ProbedSource, 'text'>>;
  /** The files that could not. */
  without: string[];
  overlay: ReadonlyMap<string, Buffer>;
  /** Their log, in the project's folder. Its name is new each time, so that no runner answers from a cache. */
  log: string;
}

/** For each probe that fired, the tests' files as it noted them. */
export type Hits = ReadonlyMap<number, ReadonlySet<string>>;

/** Several checks are measured on the same lines, and `setup` then builds from the same probes only once. */
const made = new WeakMap<Lines, { place: string; probes: Promise<Probes> }>();

/** Probes that write to a log in this checkout. A file that is given with no lines gets the one for its loading. */
export function probesFor(subject: Subject, lines: Lines, checkout: Checkout): Promise<Probes> {
  const place = `${subject.head.commit} ${checkout.folder}`;
  const known = made.get(lines);
  const probes = known?.place === place ? known.probes : makeProbes(subject, lines, checkout);
  made.set(lines, { place, probes });
  return probes;
}

/** Whether any of these lines is in a function, and can take a probe. */
export async function hasFunctionLines(subject: Subject, lines: Lines, checkout: Checkout): Promise<boolean> {
  const { files } = await probesFor(subject, lines, checkout);
  return [...files.values()].some(({ byLine }) => [...byLine.values()].flat().some(({ inFunction }) => inFunction));
}

async function makeProbes({ head }: Subject, lines: Lines, { folder }: Checkout): Promise<Probes> {
  const log = `.lineclear-reach-${randomBytes(4).toString('hex')}`;
  const files = new Map<string, Omit<ProbedSource, 'text'>>();
  const overlay = new Map<string, Buffer>();
  let count = 0;
  // Files that are asked for together are read by one git.
  const contents = new Map(
    await Promise.all([...lines.keys()].map(async (path) => [path, await head.read(path)] as const)),
  );
  for (const [path, numbers] of lines) {
    const bytes = contents.get(path);
    if (!bytes || !isUtf8(bytes)) continue;
    const source = decodeSource(bytes);
    const target = { log: join(folder, log), name: `_lineclear${count}` };
    const probed = await insertProbes(languageOf(path, source), source, numbers, target, () => count++);
    if (!probed) continue;
    files.set(path, { load: probed.load, byLine: probed.byLine, work: probed.work });
    overlay.set(path, rewriteLike(bytes, probed.text));
  }
  return { files, without: [...lines.keys()].filter((path) => !files.has(path)), overlay, log };
}

/** Starts an empty log in a checkout that was just reset. Gives the variables for the command that is to fill it. */
export async function startLog({ log }: Probes, { folder }: Checkout): Promise<Record<string, string>> {
  await writeFile(join(folder, log), '', { flag: 'wx' });
  return { [LOG_VARIABLE]: join(folder, log) };
}

/** Undefined when the command removed the log, or put something else in its place. */
export async function readLog({ log }: Probes, { folder }: Checkout): Promise<Hits | undefined> {
  const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const text = await readFile(join(folder, log), { encoding: 'utf8', flag }).catch(() => undefined);
  if (text === undefined) return undefined;
  const hits = new Map<number, Set<string>>();
  for (const [, id, test = ''] of text.matchAll(/^(\d+) (.*)$/gm))
    hits.set(Number(id), (hits.get(Number(id)) ?? new Set<string>()).add(test));
  return hits;
}
