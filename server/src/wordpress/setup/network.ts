import { isIP } from 'node:net';
import { UserError } from '../../system/errors';
import { managedBlock } from './blocks';
import { inWordPress, type InstallFacts } from './facts';
import { readIfExists, requireUtf8, writeAtomically } from './files';
import type { SetupPlan } from './plan';
import { defines } from './server/wordpress';

const LOADS_WORDPRESS = /^[ \t]*require(_once)?\b.*wp-settings\.php/m;

/** Turns a single site into a network. Nothing turns it back. */
export function planNetwork(plan: SetupPlan, { network, url, admin, layout, wordpress }: InstallFacts): void {
  const { site } = plan;
  const { multisite, subdomain = false, domain } = site.choices;
  if (!multisite) return;
  if (network === 'subdirectory' && subdomain)
    throw new UserError('--subdomain is refused: this network uses subfolders.');
  if (network) return;
  const { host, hostname, pathname } = new URL(url);
  if (subdomain && (hostname === 'localhost' || isIP(hostname) || pathname !== '/')) {
    throw new UserError(`--subdomain is refused: ${url} cannot have subdomains.`);
  }
  const file = layout.config;
  requireUtf8(file);
  if (wordpress && !LOADS_WORDPRESS.test(readIfExists(file) ?? '')) {
    throw new UserError(
      `--multisite is refused: ${file} has no line that requires wp-settings.php, to put its constants before.`,
    );
  }
  const path = pathname.replace(/\/?$/, '/');
  const current = {
    DOMAIN_CURRENT_SITE: host,
    PATH_CURRENT_SITE: path,
    SITE_ID_CURRENT_SITE: 1,
    BLOG_ID_CURRENT_SITE: 1,
  };
  const edit = managedBlock(
    { file, name: 'network', syntax: 'php', at: (text) => text.search(LOADS_WORDPRESS) },
    defines({ MULTISITE: true, SUBDOMAIN_INSTALL: subdomain, ...current }),
  );
  const convert = async (): Promise<void> => {
    await inWordPress(site, 'network.php', { admin, host, path, subdomain });
    writeAtomically(file, edit(readIfExists(file)) ?? '');
  };
  plan.add(
    `Make the site a network of ${subdomain ? 'subdomains' : 'subfolders'}, in its database and ${file}`,
    convert,
    true,
  );
  if (subdomain) plan.afterwards.push(`Point *.${hostname} at this server.`);
  if (!domain) plan.afterwards.push('Give your web server the rules under Network Admin → Settings → Network Setup.');
}
