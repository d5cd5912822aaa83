import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { localSiteAt } from '../twin/local';
import { runPhp } from '../twin/php';
import type { SiteLayout } from './policy';
import { templatePath } from './files';
import { isRoot, type AgentSite } from './record';

interface Component {
  /** As WordPress knows it: a plugin's main file, or a theme's folder. */
  id: string;
  path: string;
  name: string;
  version: string;
  active: boolean;
}

/** What WordPress last heard from wordpress.org about its plugins or themes. */
interface UpdateCheck {
  /** In seconds since 1970. */
  at: number;
  known: string[];
  /** What it asked about. WordPress does not always keep this. */
  asked: string[];
}

export interface InstallFacts {
  name: string;
  /** The address of the install's folder. */
  url: string;
  restUrl: string;
  uploadsUrl: string;
  wordpress: string;
  php: string;
  network: false | 'subdomain' | 'subdirectory';
  sites: string[];
  postTypes: string[];
  layout: SiteLayout;
  plugins: Component[];
  themes: Component[];
  updates: Partial<Record<'plugins' | 'themes', UpdateCheck>>;
  /** The first administrator's id. */
  admin: number;
  workspace: string | null;
  composesAgents: boolean;
  gateway: Record<'provider' | 'model' | 'token_hash', string>;
}

export function webGroup({ choices }: AgentSite): string {
  const user = choices.webUser ?? 'www-data';
  return execaSync('id', ['-gn', user], { reject: false }).stdout || user;
}

/** The words that start a program as this user, in the web server's group and no other. Only root needs them. */
export function asUser(site: AgentSite, user: string | undefined): string[] {
  if (!user || !isRoot()) return [];
  return ['setpriv', `--reuid=${user}`, `--regid=${webGroup(site)}`, '--clear-groups', '--no-new-privs'];
}

/** Containers configure WordPress by these. The rest of root's environment may hold root's keys, and the bridges' tokens. */
const SITES_VARIABLE = /^(PATH$|LANG$|PHP|WORDPRESS_|WP_|DB_)/;

/** An agent may have written the site's code, so root does not run it. */
export function inWordPress<Result>(
  site: AgentSite,
  script: string,
  input: unknown = null,
  installing = false,
): Promise<Result> {
  const { php: named, webUser } = site.choices;
  const user = asUser(site, webUser);
  const unset = Object.keys(process.env).flatMap((name) => (SITES_VARIABLE.test(name) ? [] : ['-u', name]));
  const php = [
    ...(user.length > 0 ? ['env', ...unset, ...user] : []),
    ...(named ? [named] : (localSiteAt(site.path)?.php ?? ['php'])),
  ];
  const constants = installing ? { WP_INSTALLING: true } : undefined;
  return runPhp({ path: site.path, php }, { file: templatePath(script), input, ...(constants && { constants }) });
}

export const readInstallFacts = (site: AgentSite): Promise<InstallFacts> => inWordPress(site, 'facts.php');

/** What a server will be like once it is installed, so that its whole plan can be shown first. */
export function expectedFacts({ path }: AgentSite, url: string): InstallFacts {
  const [root, content] = [join(path, '/'), join(path, 'wp-content/')];
  const [plugins, themes, muPlugins] = [`${content}plugins/`, `${content}themes/`, `${content}mu-plugins/`];
  return {
    ...{ name: '', url, restUrl: url, wordpress: '', php: '', network: false, admin: 1, workspace: null },
    ...{ sites: [], postTypes: [], plugins: [], themes: [], updates: {}, composesAgents: false },
    uploadsUrl: `${url}/wp-content/uploads`,
    layout: {
      root,
      content,
      plugins,
      themes,
      muPlugins,
      uploads: `${content}uploads/`,
      config: `${root}wp-config.php`,
    },
    gateway: { provider: '', model: '', token_hash: '' },
  };
}

export function findPlugin({ plugins }: InstallFacts, slug: string): Component | undefined {
  return plugins.find(({ id, path }) => id.startsWith(`${slug}/`) && existsSync(path));
}
