import { existsSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadConfig } from '../../lint/project';
import { CONFIG_FILE, parseConfig, type Config } from '../../model/config';
import { PRODUCT_POLICY_FILE } from '../../model/correction';
import { UserError } from '../../system/errors';
import { FORMATS } from '../../record/formats';
import { diskTree } from '../../repo/disk-tree';
import { locationOf } from '../../repo/location';
import { decodeSource, encodeLike, readBytes, rewriteLike } from '../../system/read-text';
import { commandsOf } from '../../model/config-commands';
import { DENIED, missingDenyRules, type MissingDenyRules } from './deny-rules';
import type { Detected } from './detect';
import { missingFiles, writeNew } from './files';
import { proveWorkflow } from './forge';
import { isWordPress } from './php';
import { releaseLines } from './release';
import { refuseNewSecrets, withSharedCommands } from './shared-commands';
import { listProjectFiles } from './survey';
import { ORIGINALS_FILE, readOriginals, upgradesFor, type Upgrade } from './upgrade';
import { relativeToProject } from '../../repo/git';

/** All that `init` would write, worked out before any of it is. */
export interface InitPlan {
  config: Config;
  /** The text of each new file, by path. */
  files: Map<string, string>;
  /** What goes at the end of a file of the user's, by path. */
  appended: Map<string, string>;
  upgrades: Upgrade[];
  /** The settings, with the deny rules that they lack. */
  settings?: MissingDenyRules['change'];
}

interface FilePreview {
  path: string;
  text: string;
  /** What the file holds now, if it exists. */
  current?: string;
}

/** `fresh` is given for a project that has no config yet. */
export async function planInit(
  project: string,
  fresh?: { found: Detected; text: string },
  upgrade = false,
): Promise<InitPlan> {
  const { config, source } = fresh ? { config: configIn(fresh.text), source: fresh.text } : await loadConfig(project);
  if (fresh) await refuseNewSecrets(project, commandsOf(config));
  const shown = withSharedCommands(config, source);
  const wordpress = fresh?.found.wordpress ?? (await isWordPress(await listProjectFiles(diskTree(project, true))));
  const files = new Map(fresh && [[CONFIG_FILE, fresh.text]]);
  if (fresh && !existsSync(join(project, PRODUCT_POLICY_FILE))) files.set(PRODUCT_POLICY_FILE, fresh.found.policy);
  for (const [path, text] of await missingFiles(project, shown, wordpress)) files.set(path, text);
  const appended = wordpress ? releaseLines(project) : new Map<string, string>();
  const { rules, change } = missingDenyRules(project);
  // Settings with none of the rules are all the user's own, and change only on their word.
  const settings = upgrade || rules.length < DENIED.length ? change : undefined;
  return { config, files, appended, settings, upgrades: await upgradesFor(project, shown, wordpress) };
}

/** Adds the workflow that proves pull requests. False when there is one. */
export async function planWorkflow(project: string, { config, files }: InitPlan, npmPackage: string): Promise<boolean> {
  if (npmPackage.trim() === '')
    throw new UserError('`--workflow` needs the address of the package that `npm pack` makes. Nothing was written.');
  const { repository = { root: project, prefix: '' } } = await locationOf(project);
  const workflow = await proveWorkflow(repository, config, npmPackage.trim());
  for (const [path, text] of workflow) files.set(relativeToProject(repository.prefix, path), text);
  return workflow.size > 0;
}

/** Each file as the plan would leave it. */
export function previewsOf(project: string, { files, appended, upgrades, settings }: InitPlan): FilePreview[] {
  return [
    ...[...files].map(([path, text]) => ({ path, text })),
    ...[...appended].map(([path, lines]) => {
      const current = decodeSource(bytesOf(project, path));
      return { path, text: current + lines, ...(current !== '' && { current }) };
    }),
    ...upgrades.map(({ path, text, current }) => ({ path, text, current })),
    ...(settings ? [settings] : []),
  ];
}

function bytesOf(project: string, path: string): Buffer {
  return readBytes(join(project, path), path) ?? Buffer.alloc(0);
}

function configIn(text: string): Config {
  const { config, flaws } = parseConfig(text);
  if (!config) throw new UserError(`${flaws.map(({ message }) => message).join('\n')}\nNothing was written.`);
  return config;
}

export async function applyInitPlan(
  project: string,
  { files, appended, upgrades, settings }: Omit<InitPlan, 'config'>,
): Promise<void> {
  const originals = [
    ...[...files].filter(([path]) => /^\.claude\/.*\.md$/.test(path)),
    ...upgrades.map(({ path, original }): [string, string] => [path, original]),
  ];
  await writeNew(project, files);
  for (const [path, lines] of appended)
    await appendFile(join(project, path), encodeLike(bytesOf(project, path), lines));
  for (const { path, text } of [...upgrades, ...(settings ? [settings] : [])])
    await writeFile(join(project, path), rewriteLike(bytesOf(project, path), text));
  if (originals.length === 0) return;
  const all = { format: FORMATS.originals, ...readOriginals(project), ...Object.fromEntries(originals) };
  await writeFile(join(project, ORIGINALS_FILE), `${JSON.stringify(all, null, 2)}\n`);
}
