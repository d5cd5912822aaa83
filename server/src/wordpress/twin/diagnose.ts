import { join } from 'node:path';
import type { Config } from '../../model/config';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf, UserError } from '../../system/errors';
import { diskTree } from '../../repo/disk-tree';
import { projectFolder } from '../../repo/source';
import { headerIn, unmetVersion } from '../header';
import { wordpressDocs } from '../docs/deliver';
import { describeVersion } from '../../adapters/versions';
import { versionOfCore } from '../versions';
import { choosePrograms, coreFolder, pluginFolder } from './blank-site';
import { findChromium } from './browser/chromium';
import { serverFor } from './database-server';
import { inspectSite, locateSite, ownSite } from './inspect';
import { mountsOf } from './mounts';
import { refuseClaimed } from './pending';
import { SiteDown } from './php';
import { healthOf } from './start';
import { namedLibrary } from './test-suite';

/** What the tests run against. */
export const TESTED_SITE = { WordPress: '6.1', PHP: '8.2' };

type Check = [name: string, look: () => Promise<string> | string];

function describeVersions(wordpress: string, php: string): string {
  return `WordPress ${describeVersion(wordpress, TESTED_SITE.WordPress)} on PHP ${describeVersion(php, TESTED_SITE.PHP)}`;
}

/** Fails where a plugin or theme in these folders asks for a newer WordPress or PHP. */
function refuseTooOld(folders: string[], versions: { wordpress?: string; php: string }, settings: SiteConfig): void {
  for (const header of folders.flatMap((folder) => headerIn(folder) ?? [])) {
    const unmet = unmetVersion(header, versions);
    if (!unmet) continue;
    const forCore = settings.wordpress ? 'Name a newer one in `site.wordpress`.' : 'Update the site.';
    const advice = unmet.name === 'PHP' ? 'Name a newer one in `site.php`.' : forCore;
    throw new UserError(`${header.title} needs ${unmet.name} ${unmet.least}, and ${unmet.have} is too old. ${advice}`);
  }
}

/** Downloads nothing, so `latest` passes for new enough. */
async function checkBlankSite(project: string, settings: SiteConfig): Promise<string> {
  const site = locateSite(project, { path: '.', php: settings.php });
  const { php, mysqld } = await choosePrograms(site, settings, project);
  const core = coreFolder(project, settings);
  const version = (core ? versionOfCore(core) : settings.wordpress) ?? 'latest';
  const own = [project, join(project, projectFolder(await diskTree(project, true).list()))];
  const others = settings.plugins.flatMap((entry) => pluginFolder(project, entry) ?? []);
  refuseTooOld([...own, ...others], { wordpress: version === 'latest' ? undefined : version, php }, settings);
  return `a twin from nothing, of ${describeVersions(version, php)}, on ${mysqld ?? 'SQLite'}`;
}

async function checkSite(project: string, settings: SiteConfig): Promise<string> {
  namedLibrary(project, settings);
  const site = ownSite(project, settings);
  if (!site) return checkBlankSite(project, settings);
  refuseClaimed(site.path);
  try {
    const facts = await inspectSite(site);
    const server = serverFor(site, settings, facts, project) ?? 'SQLite';
    const how = settings.mode === 'copy' ? `copied onto ${server}` : 'used in place';
    const mounts = mountsOf(facts, project, await diskTree(project, true).list());
    const folders = mounts.map(({ path }) => join(project, path));
    refuseTooOld(folders, { wordpress: facts.version, php: facts.php }, settings);
    const loaded = mounts.map(({ kind, name }) => `${kind}/${name}`).join(', ');
    return `${facts.home}, ${describeVersions(facts.version, facts.php)}, ${how}, with ${loaded} from the checkout`;
  } catch (error) {
    if (!(error instanceof SiteDown) || !(settings.start ?? site.local)) throw error;
    return `down, so its address was not proved; a run starts it. ${messageOf(error)}`;
  }
}

async function checkDocsSite({ docs }: Config): Promise<string> {
  const obstacle = await wordpressDocs(docs).obstacle();
  if (obstacle) throw new Error(obstacle);
  return `${docs.user} may draft ${docs.type} on ${docs.url}`;
}

/** What `doctor` looks at for WordPress. It starts nothing, and writes nothing to the site. */
export function siteChecks(project: string, config: Config): Check[] {
  const { site, docs } = config;
  const checks: Check[] = [];
  if (site) {
    checks.push(['site', () => checkSite(project, site)]);
    checks.push(...site.health.map((url): Check => ['outside service', async () => (await healthOf(url)).text]));
    if (docs.target !== 'none') checks.push(['screenshots', () => findChromium(site.chromium, project)]);
  }
  if (docs.target === 'wordpress') checks.push(['docs site', () => checkDocsSite(config)]);
  return checks;
}
