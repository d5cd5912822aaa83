import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { secretsOf } from '../session';
import { writeNew } from '../init/files';
import { correctionProblems } from '../../lint/format/correction';
import { openPage } from '../../lint/page';
import { loadConfig, openReferences } from '../../lint/project';
import { MEMORY_FOLDER } from '../../model/correction';
import { UserError } from '../../system/errors';
import { diskTree } from '../../repo/disk-tree';
import { refuseNewSecrets } from '../init/shared-commands';

export interface NewCorrection {
  text: string;
  roles?: string[];
  paths?: string[];
  search?: string;
  command?: string;
  from?: string;
}

/**
 * Writes a correction that lints clean, under a free name made from its first words. Gives its path.
 * One `from` a run may name a folder that only that run's branch has.
 */
export async function writeCorrection(project: string, { text, ...keys }: NewCorrection): Promise<string> {
  const { config } = await loadConfig(project);
  await refuseNewSecrets(project, [keys.command ?? '', keys.search ?? ''], 'a correction');
  const body = (await secretsOf(project, config)).redact(text.trim());
  const given = Object.entries(keys).filter(([, value]) => value !== undefined && value.length > 0);
  const front = given.length > 0 ? stringify(Object.fromEntries(given), { lineWidth: 0 }) : '';
  const source = `---\n${front}---\n\n${body}\n`;

  const name = (body.toLowerCase().match(/[a-z\d]{1,20}/g) ?? ['correction']).slice(0, 6).join('-');
  let path = `${MEMORY_FOLDER}/${name === 'readme' ? 'about-readme' : name}.md`;
  for (let count = 2; existsSync(join(project, path)); count++) path = `${MEMORY_FOLDER}/${name}-${count}.md`;

  const context = { code: diskTree(project, true), references: await openReferences(config, project) };
  const found = await correctionProblems(openPage(path, source, 'correction'), context);
  const problems = found.filter(({ severity }) => severity === 'error' || keys.from === undefined);
  if (problems.length > 0) throw new UserError(problems.map(({ message }) => message).join('\n'));
  await writeNew(project, new Map([[path, source]]));
  return path;
}
