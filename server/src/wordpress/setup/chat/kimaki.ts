import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inHome } from '../../../adapters/exec/home';
import { UserError } from '../../../system/errors';
import { realPath, userPath } from '../../../system/paths';
import { readIfExists } from '../files';
import type { AgentSite } from '../record';
import { unitFolder, unitName } from './services';

export interface KimakiUnit {
  name: string;
  folder?: string;
  dataDir?: string;
  lockPort?: string;
}

/** `ExecStart=/usr/bin/kimaki` */
const STARTS_KIMAKI = /^\s*ExecStart\s*=.*\bkimaki\b/m;
/** `WorkingDirectory=-"/srv/site"` */
const WORKING_DIRECTORY = /^\s*WorkingDirectory\s*=\s*-?"?(.*?)"?\s*$/gm;
/** `--data-dir /srv/bot` or `KIMAKI_DATA_DIR=/srv/bot`, outside a comment */
const DATA_DIR = /^[^#;\n]*(?:--data-dir[ =]|KIMAKI_DATA_DIR=)"?([^\s"]+)/gm;
/** `Environment=KIMAKI_LOCK_PORT=4100` */
const LOCK_PORT = /^[^#;\n]*KIMAKI_LOCK_PORT=(\d+)/gm;

/** The systemd units, other than this site's own, that start Kimaki. */
function otherUnits(site: AgentSite): KimakiUnit[] {
  const units = unitFolder(site);
  const names = existsSync(units) ? readdirSync(units).filter((name) => name.endsWith('.service')) : [];
  return names.flatMap((name) => {
    const text = readIfExists(join(units, name)) ?? '';
    if (name === unitName(site, 'kimaki') || !STARTS_KIMAKI.test(text)) return [];
    const last = (pattern: RegExp): string | undefined => [...text.matchAll(pattern)].at(-1)?.[1];
    const [folder, dataDir] = [last(WORKING_DIRECTORY), last(DATA_DIR)].map(
      (path) => path && realPath(userPath('/', path.replace(/^%h/, '~').replaceAll('%%', '%'))),
    );
    return { name, folder, dataDir, lockPort: last(LOCK_PORT) };
  });
}

/** The user's own unit for this site, if they have one. */
export function adoptedUnit(site: AgentSite): KimakiUnit | undefined {
  const { kimakiUnit, kimakiDataDir, kimakiLockPort } = site.choices;
  const units = otherUnits(site);
  const here = units.filter(({ folder }) => folder === site.path);
  if (kimakiUnit) {
    const named = units.find(({ name }) => name === kimakiUnit || name === `${kimakiUnit}.service`);
    if (!named)
      throw new UserError(`--kimaki-unit ${kimakiUnit} is no unit in ${unitFolder(site)} that starts Kimaki.`);
    if (named.folder && !here.includes(named))
      throw new UserError(`--kimaki-unit ${kimakiUnit} serves ${named.folder}, not this site.`);
    return named;
  }
  const fits = here.filter(
    ({ dataDir, lockPort }) => (kimakiDataDir ?? dataDir) === dataDir && (kimakiLockPort ?? lockPort) === lockPort,
  );
  if (here.length > 1 && fits.length !== 1) {
    const names = here.map(({ name }) => name).join(', ');
    throw new UserError(
      `Several Kimaki units work in this site: ${names}. Choose with --kimaki-unit, --kimaki-data-dir or --kimaki-lock-port.`,
    );
  }
  return fits[0] ?? here[0];
}

/** The data folder of our own unit. Undefined for Kimaki's default, `~/.kimaki`. */
function ownDataDir(site: AgentSite): string | undefined {
  const { kimakiDataDir, serviceUser } = site.choices;
  if (serviceUser) return join(site.state, 'home/.kimaki');
  // Two bots must not share the default folder, from which Kimaki also derives its lock port.
  return kimakiDataDir ?? (otherUnits(site).length > 0 ? join(site.state, 'chat') : undefined);
}

/** The database of the bot that serves this site. It holds the channels, and the token if Kimaki's wizard took that. */
export function kimakiDatabase(site: AgentSite): string {
  const adopted = site.choices.serviceUser ? undefined : adoptedUnit(site);
  return join((adopted ? adopted.dataDir : ownDataDir(site)) ?? inHome('.kimaki'), 'discord-sessions.db');
}

export function kimakiCommand(site: AgentSite): string[] {
  const { kimakiLockPort } = site.choices;
  const dataDir = ownDataDir(site);
  const port = kimakiLockPort ? ['env', `KIMAKI_LOCK_PORT=${kimakiLockPort}`] : [];
  // Its `critique` step uploads every diff to a third party.
  return [...port, 'kimaki', '--no-critique', ...(dataDir ? ['--data-dir', dataDir] : [])];
}
