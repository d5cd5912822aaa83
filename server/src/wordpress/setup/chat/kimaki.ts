import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../model/errors';
import { realPath } from '../../../system/real-path';
import { userPath } from '../../../system/user-path';
import { read } from '../files';
import { type Site } from '../record';
import { unitFolder, unitName } from './services';

export interface KimakiUnit {
  name: string;
  folder?: string;
  dataDir?: string;
  lockPort?: string;
}

/** The systemd units, other than this site's own, that start Kimaki. */
function otherUnits(site: Site): KimakiUnit[] {
  const units = unitFolder(site);
  const names = existsSync(units) ? readdirSync(units).filter((name) => name.endsWith('.service')) : [];
  return names.flatMap((name) => {
    const text = read(join(units, name)) ?? '';
    if (name === unitName(site, 'kimaki') || !/^\s*ExecStart\s*=.*\bkimaki\b/m.test(text)) return [];
    const last = (pattern: RegExp): string | undefined => [...text.matchAll(pattern)].at(-1)?.[1];
    const [folder, dataDir] = [
      last(/^\s*WorkingDirectory\s*=\s*-?"?(.*?)"?\s*$/gm),
      last(/^[^#;\n]*(?:--data-dir[ =]|KIMAKI_DATA_DIR=)"?([^\s"]+)/gm),
    ].map((path) => path && realPath(userPath('/', path.replace(/^%h/, '~').replaceAll('%%', '%'))));
    return { name, folder, dataDir, lockPort: last(/^[^#;\n]*KIMAKI_LOCK_PORT=(\d+)/gm) };
  });
}

/** The user's own unit for this site, if they have one. */
export function adoptedUnit(site: Site): KimakiUnit | undefined {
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

export function kimakiCommand(site: Site): string[] {
  const { kimakiDataDir, kimakiLockPort, serviceUser } = site.choices;
  // Two bots must not share the default folder, from which Kimaki also derives its lock port.
  const isShared = !serviceUser && otherUnits(site).length > 0;
  const dataDir = serviceUser
    ? join(site.state, 'home/.kimaki')
    : (kimakiDataDir ?? (isShared && join(site.state, 'chat')));
  const port = kimakiLockPort ? ['env', `KIMAKI_LOCK_PORT=${kimakiLockPort}`] : [];
  // Its `critique` step uploads every diff to a third party.
  return [...port, 'kimaki', '--no-critique', ...(dataDir ? ['--data-dir', dataDir] : [])];
}
