import { join } from 'node:path';
import { folderFrom, inConfigHome, inHome } from '../../adapters/exec/home';
import { UserError } from '../../system/errors';
import { isWithin, realPath } from '../../system/paths';
import type { AgentSite } from './record';

/** Each of these may itself be a link into a repository of dotfiles. */
const INSIDE = [
  '',
  'AGENTS.md',
  'CLAUDE.md',
  'settings.json',
  'config.toml',
  'opencode.json',
  'opencode.jsonc',
  'skills',
  'rules',
];

/** A file of the site is the user's global one when it is a link to that, or when the site is their home folder. */
export function refuseGlobal({ path: site }: AgentSite, file: string): void {
  if (!isWithin(file, site)) return;
  const folders = [
    folderFrom('CLAUDE_CONFIG_DIR', '.claude'),
    folderFrom('CODEX_HOME', '.codex'),
    inConfigHome('opencode'),
    inHome('.agents'),
  ];
  const real = realPath(file);
  const global = folders
    .flatMap((folder) => INSIDE.map((name) => join(folder, name)))
    .find((each) => isWithin(real, realPath(each)) && !isWithin(site, realPath(each)));
  if (!global) return;
  const way = /\/skills\//.test(file.slice(site.length)) ? ', or use --no-skills' : '';
  throw new UserError(
    `${file} is part of your global agent settings, ${global}, which set-up never changes. Give the site one of its own${way}.`,
  );
}
