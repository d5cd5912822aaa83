import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, UserError } from '../../system/errors';
import { refuseNewerJson } from '../../model/newer';
import type { SiteView } from './policy';
import { stateFolder } from '../../record/home';
import { realPath, userPath } from '../../system/paths';
import type { SetupChoices } from './choices';
import { commandName } from '../../system/command-names';
import { sha256 } from '../../system/text';

export const RECORD_FILE = 'site.json';

/** What set-up remembers of a site. */
export interface SiteRecord {
  path: string;
  choices: SetupChoices;
  /** Made once. A server that answers with it is serving this very folder. */
  probe: string;
  /** Every entry that we ever put in a user's JSON settings, by file, so that an outdated one is found and taken out. */
  written: Record<string, string[]>;
  /** The plugins that set-up installed. */
  installed: string[];
  view?: SiteView;
}

export interface AgentSite extends SiteRecord {
  /** Holds the record, memory, tokens and captures, outside the web root. */
  state: string;
}

export type ReadySite = AgentSite & { view: SiteView };

/** With LINECLEAR_SYSTEM_ROOT, system files go under that folder, and no package, user or service is touched. */
export const isStaged = (): boolean => Boolean(process.env.LINECLEAR_SYSTEM_ROOT);
export const inSystem = (path: string): string => join(resolve(process.env.LINECLEAR_SYSTEM_ROOT || '/'), path);
export const isRoot = (): boolean => process.getuid?.() === 0;

export function siteId(path: string): string {
  return `${basename(path).replace(/[^\w-]+/g, '_')}-${sha256(path).slice(0, 8)}`;
}

/** A service user cannot reach into root's home, so its site's state is the system's. */
export function siteStateFolder(path: string, system: boolean): string {
  return join(system ? inSystem('var/lib/lineclear') : join(stateFolder(), 'sites'), siteId(path));
}

const hasRecord = (state: string): boolean => existsSync(join(state, RECORD_FILE));

export function siteAt(path: string): AgentSite | undefined {
  const state = [true, false].map((system) => siteStateFolder(path, system)).find(hasRecord);
  return state === undefined ? undefined : refuseNewer(readRecord(realPath(state)));
}

function statesOnMachine(): string[] {
  const folders = [true, false].map((system) => dirname(siteStateFolder('', system))).filter(existsSync);
  return folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))).filter(hasRecord);
}

/** Those that are set up, and whose record can be read. */
export function allSites(): AgentSite[] {
  return statesOnMachine().flatMap((state) => {
    try {
      return [refuseNewer(readRecord(state))].filter(isReady);
    } catch {
      return [];
    }
  });
}

/** Those that give their requests to this project. The record of another project's site is ignored, whatever its format. */
export function sitesOfProject(project: string): AgentSite[] {
  const sites = statesOnMachine().map(readRecord);
  return sites.filter((site: Partial<AgentSite>) => site.choices?.project === project).map(refuseNewer);
}

function refuseNewer(site: AgentSite): AgentSite {
  refuseNewerJson('site', site, join(site.state, RECORD_FILE));
  return site;
}

function readRecord(state: string): AgentSite {
  const file = join(state, RECORD_FILE);
  try {
    return { ...(JSON.parse(readFileSync(file, 'utf8')) as SiteRecord), state };
  } catch (error) {
    throw new UserError(
      `${file} cannot be read: ${messageOf(error)}. Restore it, or remove it and set the site up again.`,
    );
  }
}

/** The nearest folder, from this one up, that holds WordPress. */
export function installAround(folder: string): string | undefined {
  if (existsSync(join(folder, 'wp-load.php'))) return realpathSync.native(folder);
  return dirname(folder) === folder ? undefined : installAround(dirname(folder));
}

/** The install that a command means. */
export function locateInstall(given: string | undefined): string {
  const named = given ?? process.env.LINECLEAR_SITE;
  if (named === undefined) {
    const found = installAround(process.cwd());
    if (found) return found;
    throw new UserError(`${process.cwd()} is not in a WordPress install. Name one with --wp-path.`);
  }
  const folder = userPath(process.cwd(), named);
  // Local keeps WordPress two folders down from the one that it shows as the site's.
  const found = [folder, join(folder, 'app/public')].find((path) => existsSync(join(path, 'wp-load.php')));
  if (!found) throw new UserError(`${folder} is not a WordPress install. Give --wp-path the folder with wp-load.php.`);
  return realpathSync.native(found);
}

export const isReady = (site: AgentSite | undefined): site is ReadySite => site?.view !== undefined;

export function openSite(given: string | undefined): ReadySite {
  const path = locateInstall(given);
  const site = siteAt(path);
  if (!isReady(site)) throw new UserError(`${path} is not set up for agents. Run ${commandName('site setup')} there.`);
  return site;
}
