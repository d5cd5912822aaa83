import type { Config } from '../../model/config';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf } from '../../system/errors';
import { diskTree } from '../../repo/disk-tree';
import { wordpressDocs } from '../docs/deliver';
import { describeVersion } from '../../adapters/versions';
import { findChromium } from './chromium';
import { serverProgram } from './database-server';
import { inspectSite, locateSite } from './inspect';
import { mountsOf } from './mounts';
import { refuseClaimed } from './pending';
import { SiteDown } from './php';
import { healthOf } from './start';

/** What the tests run against. */
export const TESTED_SITE = { WordPress: '6.1', PHP: '8.2' };

type Check = [name: string, look: () => Promise<string> | string];

async function checkSite(project: string, settings: SiteConfig): Promise<string> {
  const site = locateSite(project, settings);
  refuseClaimed(site.path);
  const how = settings.mode === 'copy' ? `copied onto ${serverProgram(site, settings, project)}` : 'used in place';
  try {
    const facts = await inspectSite(site);
    const mounts = mountsOf(facts, project, await diskTree(project, true).list()).map(
      ({ kind, name }) => `${kind}/${name}`,
    );
    const versions = `WordPress ${describeVersion(facts.version, TESTED_SITE.WordPress)} on PHP ${describeVersion(facts.php, TESTED_SITE.PHP)}`;
    return `${facts.home}, ${versions}, ${how}, with ${mounts.join(', ')} from the checkout`;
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
