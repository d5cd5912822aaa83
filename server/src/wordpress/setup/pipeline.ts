import { mkdirSync, writeFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Pinned } from '../../engine/pinned';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { REQUESTS_FOLDER } from '../../model/layout';
import { realPath, userPath } from '../../system/paths';
import { readMemory } from './memory';
import { installAround, isReady, siteAt, sitesOfProject, type ReadySite } from './record';
import { terminalCommand } from '../../system/command-names';

/** The site that a project's config names, else the one that it lies in or that takes its requests. */
function siteOf(project: string, config: Config): ReadySite | undefined {
  const named = config.site?.path;
  const path = named ? realPath(userPath(project, named)) : installAround(project);
  return (path === undefined ? sitesOfProject(project) : [siteAt(path)]).find(isReady);
}

/** The site's memory, as instructions for every stage of a run. Refuses where code is edited live. */
export function siteInstructions(project: string, config: Config): Pinned['instructions'] {
  const site = siteOf(project, config);
  if (site?.view.mode === 'owned') {
    throw new UserError(
      `The site ${site.path} is in \`owned\` mode, where agents edit it live, so the pipeline does not run. ${terminalCommand('site setup --source-mode workspace')} changes that.`,
    );
  }
  const memory = site ? readMemory(site) : [];
  return memory.filter(({ text }) => text.trim()).map(({ name, text }) => ({ path: `the site's ${name}`, text }));
}

/** All that an agent on the site may do to the pipeline. Gives the new file. */
export function fileRequest({ view }: ReadySite, id: string, text: string): string {
  if (!view.project) throw new UserError('This site has no pipeline. A person links one with `site setup --project`.');
  if (!/^[a-z0-9][a-z0-9-]{0,79}$/.test(id))
    throw new UserError(`"${id}" is no id. Use small letters, digits and hyphens.`);
  if (!text.trim()) throw new UserError('The request is empty. Say what is wanted.');
  const file = join(view.project, REQUESTS_FOLDER, `${id}.md`);
  if (existsSync(file)) throw new UserError(`The request "${id}" exists. Choose another id.`);
  mkdirSync(dirname(file), { recursive: true });
  // Behind a title, nothing in the text can pass for front matter and set the request's state.
  writeFileSync(file, `${text.startsWith('# ') ? '' : `# ${id}\n\n`}${text.trimEnd()}\n`, { flag: 'wx' });
  return file;
}
