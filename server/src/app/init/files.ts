import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { fillTemplate } from '../../guidance/fit';
import { parseAgentFile, type AgentFile } from '../../model/agent-file';
import type { Config } from '../../model/config';
import { messageOf, UserError } from '../../system/errors';
import { DENIED, SETTINGS_FILE } from './deny-rules';
import { refuseNewerMarkdown } from '../../model/newer';
import { PIPELINE } from '../../model/roles';
import { ROLES, type Role } from '../../workflows/names';
import { assetPath } from '../../adapters/assets';
import { decodeSource } from '../../system/read-text';

const NAMES: Record<Role, string> = {
  triage: 'triager',
  scope: 'scoper',
  implement: 'implementer',
  verify: 'verifier',
  document: 'documenter',
  review: 'reviewer',
};

/** Read from disk and not through git, since many projects ignore `.claude`. */
export async function agentsOnDisk(project: string): Promise<AgentFile[]> {
  const paths = await glob(['.claude/agents/**/*.md', '.claude/skills/*/SKILL.md'], { cwd: project, dot: true });
  const files = await Promise.all(
    paths.sort().map(async (path) => ({ path, text: decodeSource(await readFile(join(project, path))) })),
  );
  refuseNewerMarkdown(files);
  return files.map(({ path, text }) => parseAgentFile(path, text));
}

export async function templateText(
  template: Role | 'skill',
  values: Parameters<typeof fillTemplate>[1],
): Promise<string> {
  const path = template === 'skill' ? 'skills/lineclear.md' : `agents/${template}.md`;
  return fillTemplate(await readFile(assetPath('server/templates', path), 'utf8'), values);
}

/** The files, other than the config, that a project with this config still lacks: their text, by path. */
export async function missingFiles(project: string, config: Config, wordpress: boolean): Promise<Map<string, string>> {
  const present = await agentsOnDisk(project);
  const files = new Map<string, string>();
  const isFree = (path: string): boolean => !existsSync(join(project, path));
  const add = async (template: Role | 'skill', wanted: string, pathOf: (name: string) => string): Promise<void> => {
    let name = wanted;
    for (let count = 1; !isFree(pathOf(name)) || present.some((agent) => agent.name === name); count++)
      name = `lineclear-${wanted.replace('lineclear', 'pipeline')}${count > 1 ? `-${count}` : ''}`;
    files.set(pathOf(name), await templateText(template, { name, config, wordpress }));
  };

  for (const role of ROLES)
    if (!present.some((agent) => agent.pipeline === PIPELINE && agent.role === role))
      await add(role, NAMES[role], (name) => `.claude/agents/${name}.md`);
  const hasSkill = present.some(({ path, name }) => path.endsWith('SKILL.md') && name === 'lineclear');
  if (!hasSkill && isFree('.claude/skills/lineclear/SKILL.md'))
    await add('skill', 'lineclear', (name) => `.claude/skills/${name}/SKILL.md`);
  if (isFree('.lineclear/.gitignore')) files.set('.lineclear/.gitignore', 'config.local.yml\nrequesters/\n');
  if (isFree(SETTINGS_FILE))
    files.set(SETTINGS_FILE, `${JSON.stringify({ permissions: { deny: DENIED } }, null, 2)}\n`);
  return files;
}

/** Rejects rather than overwrite a file. */
export async function writeNew(project: string, files: ReadonlyMap<string, string>): Promise<void> {
  for (const [path, text] of files) {
    try {
      await mkdir(dirname(join(project, path)), { recursive: true });
      await writeFile(join(project, path), text, { flag: 'wx' });
    } catch (error) {
      throw new UserError(
        `${path} could not be written (${messageOf(error)}). Make ${dirname(path)} a folder that you can write to, and run this again.`,
      );
    }
  }
}
