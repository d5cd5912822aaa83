import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { isWithin } from '../../system/paths';
import { readOptional } from '../../adapters/exec/home';
import { locateSite, readSiteFacts } from './inspect';
import { localSites } from './local';
import { CODE_FOLDERS, entriesOf } from './mounts';

function nearestInstall(folder: string): string | undefined {
  if (existsSync(join(folder, 'wp-load.php'))) return folder;
  return folder === dirname(folder) ? undefined : nearestInstall(dirname(folder));
}

function linksTo(install: string, project: string): boolean {
  const folders = CODE_FOLDERS.map((kind) => join(install, 'wp-content', kind));
  return folders.some((folder) =>
    entriesOf(folder).some((name) => isWithin(realpathSync.native(join(folder, name)), project)),
  );
}

/** The site that a project lies in, or the site of Local that links to it. The address is absent when nothing tells it. */
export async function discoverSite(project: string): Promise<{ path: string; url?: string } | undefined> {
  // A config with a `site` could not run there.
  if (process.platform === 'win32') return undefined;
  const around = nearestInstall(project);
  // A shell that came in through the site's link to the project still knows that way.
  const { PWD = project } = process.env;
  const near = [nearestInstall(PWD) ?? [], ...localSites().map(({ path }) => join(path, 'app/public'))].flat();
  const install = around ?? near.find((folder) => linksTo(folder, project));
  if (install === undefined) return undefined;

  const fromHome = isWithin(install, homedir()) ? join('~', relative(homedir(), install)) : install;
  const path = around ? relative(project, install) || '.' : fromHome;
  const site = locateSite(project, { path });
  const written = /['"]WP_HOME['"]\s*,\s*['"](https?:\/\/[^'"$]+)['"]\s*\)/.exec(
    readOptional(join(install, 'wp-config.php')),
  )?.[1];
  const facts = await readSiteFacts(site, AbortSignal.timeout(60_000)).catch(() => undefined);
  const url = [facts?.home, written, site.local && `http://${site.local.domain}`].find(
    (found) => found && URL.canParse(found),
  );
  return { path, url };
}
