import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { UserError } from '../../system/errors';
import { isWithin } from '../../system/paths';
import { projectFolder } from '../../repo/source';
import { readOptional } from '../../adapters/exec/home';
import type { SiteFacts } from './inspect';

export const CODE_FOLDERS = ['plugins', 'themes', 'mu-plugins'] as const;

/** A plugin or theme of the site that is loaded from the checkout instead. */
export interface Mount {
  kind: (typeof CODE_FOLDERS)[number];
  name: string;
  /** Where it is in the project. */
  path: string;
}

export const entriesOf = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => existsSync(join(folder, name))) : [];

/** What the header of a plugin or theme in this folder says. */
function headerIn(folder: string): { kind: Mount['kind']; title: string } | undefined {
  if (!statSync(folder).isDirectory()) return undefined;
  for (const file of entriesOf(folder).filter((name) => /\.php$|^style\.css$/.test(name))) {
    const kind = file === 'style.css' ? 'Theme' : 'Plugin';
    const title = new RegExp(`^(?:\uFEFF?<\\?php)?[ \\t/*#@]*${kind} Name:(.+)`, 'im').exec(
      readOptional(join(folder, file)).slice(0, 8192),
    )?.[1];
    if (title) return { kind: kind === 'Theme' ? 'themes' : 'plugins', title: title.replace(/\*\/.*/, '').trim() };
  }
  return undefined;
}

/** The site's entries that are the project's own files; else a copy of the same plugin or theme; else a new entry. */
export function mountsOf({ folders }: SiteFacts, project: string, tracked: readonly string[]): Mount[] {
  const own = CODE_FOLDERS.flatMap((kind) =>
    entriesOf(folders[kind]).flatMap((name) => {
      const path = relative(project, realpathSync.native(join(folders[kind], name)));
      return path === '' || tracked.some((file) => isWithin(file, path)) ? { kind, name, path } : [];
    }),
  );
  if (own.length > 0) return own;

  const path = headerIn(project) ? '' : projectFolder(tracked).slice(0, -1);
  const header = headerIn(join(project, path));
  if (!header) {
    throw new UserError(
      `${project} is not among the site's plugins and themes, and no file at its top has a \`Plugin Name\` or \`Theme Name\` header. Link the plugin's folder into ${folders.plugins}.`,
    );
  }
  const { kind, title } = header;
  const copies = entriesOf(folders[kind]).filter((name) => headerIn(join(folders[kind], name))?.title === title);
  return (copies.length > 0 ? copies : [basename(join(project, path))]).map((name) => ({ kind, name, path }));
}
