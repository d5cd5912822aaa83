import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Overlay } from '../../engine/ports';
import type { Ground, Witness } from './witness';

const MOST_FILES = 2000;
const MOST_BYTES = 50_000_000;
const madeFor = new WeakMap<Witness, Promise<Overlay | undefined>>();

/**
 * The new files that a witness's builds make of the head. Tests that run the source may still need them to load.
 * Undefined when the builds fail, or make nothing or too much.
 */
export function prebuiltBy(ground: Ground, witness: Witness): Promise<Overlay | undefined> {
  const made = madeFor.get(witness) ?? build(ground, witness);
  madeFor.set(witness, made);
  return made;
}

async function build({ checkout, clock, warm }: Ground, witness: Witness): Promise<Overlay | undefined> {
  const command = [witness.builds, witness.prebuild ?? []].flat().join(' && ');
  if (command === '') return undefined;
  const { folder } = checkout;
  const ignore = ['**/node_modules/**', '**/vendor/**'];
  const list = (): Promise<string[]> => glob('**', { cwd: folder, followSymbolicLinks: false, ignore });
  await warm?.stop();
  await checkout.reset();
  const before = new Set(await list());
  const { env } = witness.job(checkout);
  const { exit } = await checkout.run({ command, env, label: 'mutant-build', purpose: 'test', seconds: clock.left() });
  const made = exit === 0 ? (await list()).filter((path) => !before.has(path)) : [];
  if (made.length === 0 || made.length > MOST_FILES) return undefined;

  const files = new Map<string, Buffer>();
  let bytes = 0;
  for (const path of made) {
    const stats = await lstat(join(folder, path));
    if ((bytes += stats.size) > MOST_BYTES) return undefined;
    if (stats.isFile()) files.set(path, await readFile(join(folder, path)));
  }
  return files;
}
