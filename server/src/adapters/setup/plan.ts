import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadConfig } from '../../lint/project';
import { CONFIG_FILE, parseConfig, type Config } from '../../model/config';
import { PRODUCT_POLICY_FILE } from '../../model/correction';
import { UserError } from '../../model/errors';
import { FORMATS } from '../../record/formats';
import { diskTree } from '../../repo/disk-tree';
import type { Detected } from './detect';
import { missingFiles, writeNew } from './files';
import { isWordPress } from './php';
import { survey } from './survey';
import { ORIGINALS_FILE, readOriginals, upgradesFor, type Upgrade } from './upgrade';

/** All that `init` would write, worked out before any of it is. */
export interface Plan {
  config: Config;
  wordpress: boolean;
  /** The text of each new file, by path. */
  files: Map<string, string>;
  upgrades: Upgrade[];
}

/** `fresh` is given for a project that has no config yet. */
export async function planFor(project: string, fresh?: { found: Detected; text: string }): Promise<Plan> {
  const config = fresh ? configIn(fresh.text) : (await loadConfig(project)).config;
  const wordpress = fresh?.found.wordpress ?? (await isWordPress(await survey(diskTree(project, true))));
  const files = new Map(fresh && [[CONFIG_FILE, fresh.text]]);
  if (fresh && !existsSync(join(project, PRODUCT_POLICY_FILE))) files.set(PRODUCT_POLICY_FILE, fresh.found.policy);
  for (const [path, text] of await missingFiles(project, config, wordpress)) files.set(path, text);
  return { config, wordpress, files, upgrades: await upgradesFor(project, config, wordpress) };
}

function configIn(text: string): Config {
  const { config, flaws } = parseConfig(text);
  if (!config) throw new UserError(`${flaws.map(({ message }) => message).join('\n')}\nNothing was written.`);
  return config;
}

export async function carryOut(project: string, { files, upgrades }: Pick<Plan, 'files' | 'upgrades'>): Promise<void> {
  const originals = [
    ...[...files].filter(([path]) => /^\.claude\/.*\.md$/.test(path)),
    ...upgrades.map(({ path, original }): [string, string] => [path, original]),
  ];
  await writeNew(project, files);
  for (const { path, text } of upgrades) await writeFile(join(project, path), text);
  if (originals.length === 0) return;
  const all = { format: FORMATS.originals, ...(await readOriginals(project)), ...Object.fromEntries(originals) };
  await writeFile(join(project, ORIGINALS_FILE), `${JSON.stringify(all, null, 2)}\n`);
}
