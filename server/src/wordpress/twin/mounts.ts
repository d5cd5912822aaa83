import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { UserError } from '../../system/errors';
import { isWithin } from '../../system/paths';
import { projectFolder } from '../../repo/source';
import { headerIn } from '../header';
import type { TwinSource } from './inspect';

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

/** The site's entries that are the project's own files; else a copy of the same plugin or theme; else a new entry. */
export function mountsOf({ folders, database }: TwinSource, project: string, tracked: readonly string[]): Mount[] {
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
    const advice = database
      ? `Link the plugin's folder into ${folders.plugins}.`
      : 'Name its folder in `site.plugins`.';
    throw new UserError(
      `${project} is not among the site's plugins and themes, and no file at its top has a \`Plugin Name\` or \`Theme Name\` header. ${advice}`,
    );
  }
  const { kind, title } = header;
  const copies = entriesOf(folders[kind]).filter((name) => headerIn(join(folders[kind], name))?.title === title);
  return (copies.length > 0 ? copies : [basename(join(project, path))]).map((name) => ({ kind, name, path }));
}
