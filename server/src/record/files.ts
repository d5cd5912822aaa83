import { open } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import type { Finding } from './verdict';

/** What a record holds, by path from its folder. */
export const RECORD_FILES = {
  events: 'events',
  pinned: 'pinned.json',
  answers: 'answers',
  memo: 'memo',
  activity: 'activity.log',
  spec: 'spec.md',
  acceptance: 'acceptance.json',
  diff: 'change.diff',
  pullRequest: 'pull-request.md',
  proof: 'proof',
  screenshots: 'screenshots',
  calibration: 'calibration.json',
  delivery: 'delivery.json',
  docsDiff: 'docs.diff',
  superseded: 'superseded',
} as const;

/** A record can come from another machine, so a name in its events is not trusted to stay inside it. */
export function inRecord(record: string, name: string): string {
  const path = join(resolve(record), name);
  if (!path.startsWith(resolve(record) + sep)) throw new Error(`${name} is not a file of the record.`);
  return path;
}

/** The end of a file of the record, where a check's verdict and an agent's latest step are. */
export async function readTail(record: string, name: string, bytes: number): Promise<{ text: string; cut: boolean }> {
  const file = await open(inRecord(record, name));
  try {
    const position = Math.max(0, (await file.stat()).size - bytes);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(bytes), position });
    return { text: buffer.toString('utf8', 0, bytesRead).trimEnd(), cut: position > 0 };
  } finally {
    await file.close();
  }
}

/** Tools list their failures last, and the whole output may be too large to read. */
const OUTPUT_BYTES = 8192;

/** The end of each output that these findings rest on. */
export function outputsBehind(record: string, findings: readonly Finding[]): Promise<string[]> {
  const captures = findings.flatMap(({ capture }) => capture || []);
  return Promise.all(captures.map(async (capture) => (await readTail(record, capture, OUTPUT_BYTES)).text));
}
