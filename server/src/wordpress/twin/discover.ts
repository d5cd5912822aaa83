import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { isWithin } from '../../system/paths';
import { readOptional } from '../../adapters/exec/home';
import { containerOf } from './containers';
import { locateSite, readSiteFacts } from './inspect';
import { localSites } from './local';
import { CODE_FOLDERS, entriesOf } from './mounts';
import { proposeSite, type ProposedSite } from './propose';

interface Nearby {
  path: string;
  url?: string;
  /** The tool that keeps its database out of reach. */
  container?: string;
}

export interface FoundSite {
  /** The value of `site` for a new config. */
  settings: { path: string; url: string } | ProposedSite;
  /** In a few words. */
  summary: string;
  /** What the config says above it. */
  comment: string[];
}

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
async function siteAround(project: string): Promise<Nearby | undefined> {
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
  const container = facts ? undefined : containerOf(install);
  if (container) return { path, container };
  const url = [facts?.home, written, site.local && `http://${site.local.domain}`].find(
    (found) => found && URL.canParse(found),
  );
  return { path, url };
}

/** The user's own site where one can be copied, else a twin from nothing. `inner` is the plugin's folder in the project. */
export async function discoverSite(project: string, inner: string): Promise<FoundSite | undefined> {
  // A config with a `site` could not run there.
  if (process.platform === 'win32') return undefined;
  const { path, url, container } = (await siteAround(project)) ?? {};
  if (path !== undefined && url !== undefined) {
    const comment = ['The development site. Tests and checks run on a throwaway twin of it.'];
    return { settings: { path, url }, summary: url, comment };
  }
  const settings = proposeSite(project, join(project, inner));
  const other = container
    ? `The site in ${path} is one of ${container}. Its database is in a container, so it is not copied.`
    : `For a twin of your own site, give its \`path\`${path ? ` (${path})` : ''} and \`url\` instead.`;
  const versions = [`WordPress ${settings.wordpress}`, ...(settings.plugins ?? [])].join(', ');
  return {
    settings,
    summary: `a twin from nothing (${versions})${container ? `, in place of your ${container} site` : ''}`,
    comment: ['Tests and checks run on a throwaway WordPress, which is built from nothing.', other],
  };
}
