import { join } from 'node:path';
import * as z from 'zod';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { refuseNewerJson } from '../../model/newer';
import { readTextFile } from '../../system/read-text';
import { agentsOnDisk, templateText } from './files';
import { gitOnTexts } from '../../repo/git';

/** The agent files as `init` wrote them, by path. Without it, an upgrade could not tell a user's edits from ours. */
export const ORIGINALS_FILE = '.lineclear/originals.json';

const originalsSchema = z.record(z.string(), z.string());
export type Originals = z.infer<typeof originalsSchema>;

export interface Upgrade {
  path: string;
  current: string;
  /** Today's template, with the user's edits. Where both changed a line, theirs stands. */
  text: string;
  /** Today's template alone. */
  original: string;
}

export function readOriginals(project: string): Originals {
  const text = readTextFile(join(project, ORIGINALS_FILE), ORIGINALS_FILE) ?? '{}';
  try {
    const { format, ...originals } = JSON.parse(text) as Record<string, unknown>;
    refuseNewerJson('originals', { format }, ORIGINALS_FILE);
    return originalsSchema.parse(originals);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${ORIGINALS_FILE} cannot be read. Restore it from git, or remove it.`);
  }
}

/** The agent files whose template, or the config that it is fitted to, has changed since they were written. */
export async function upgradesFor(project: string, config: Config, wordpress: boolean): Promise<Upgrade[]> {
  const originals = readOriginals(project);
  const upgrades: Upgrade[] = [];
  for (const { path, name = '', role } of await agentsOnDisk(project)) {
    const before = originals[path];
    const template = path.endsWith('SKILL.md') ? 'skill' : role;
    if (before === undefined || template === undefined) continue;
    const original = await templateText(template, { name, config, wordpress });
    if (original === before) continue;
    const current = readTextFile(join(project, path), path) ?? '';
    const asSaved = (text: string): string => (current.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
    const versions = { ours: current, base: asSaved(before), theirs: asSaved(original) };
    const text = await gitOnTexts(['merge-file', '-p', '--ours'], versions);
    if (text !== current) upgrades.push({ path, current, text, original });
  }
  return upgrades;
}

export async function diffOfUpgrade({ path, current, text }: Upgrade): Promise<string> {
  const diff = await gitOnTexts(['diff', '--no-index', '--no-color', '--no-ext-diff', '-U1'], { current, text });
  return `--- ${path}\n+++ ${path}\n${diff.slice(diff.indexOf('\n@@') + 1)}`;
}
