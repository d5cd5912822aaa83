import { existsSync, statSync } from 'node:fs';
import { execaSync } from 'execa';
import type { SiteView } from '../policy';
import { isWithin } from '../../../system/paths';
import { asUser, webGroup } from '../facts';
import { setAccess } from '../files';
import type { SetupPlan } from '../plan';
import { runProgram, succeeds } from '../system';

/** A part of the install, without the zones inside it, with the `find` test for wrong owners or modes and the commands that correct them. */
interface Zone {
  path: string;
  says: string;
  amiss: string[];
  mend: string[][];
}

/** What only root can read, such as a key or a dump left in the site. In the web server's group it would be served. */
const SKIP_ROOT_ONLY_FILES = '-user root ! -perm -004 ( -group root -o ! -perm -040 ) -prune -o'.split(' ');

/** Has the system enforce the policy: core is root's, the rest the web server's, and the agent owns only what it may edit. */
export function planAccess(plan: SetupPlan, { layout, owned, uncaptured, logs, dataMachine }: SiteView): void {
  const { serviceUser, webUser } = plan.site.choices;
  if (!webUser) return planUnmanaged(plan, layout.config);
  const group = webGroup(plan.site);
  const ownedBy = (path: string, user: string, amiss: string[], mode: string): Zone => ({
    path,
    says: `Give ${path} to ${user}:${group}`,
    amiss: ['!', '-user', user, '-o', '!', '-group', group, '-o', ...amiss],
    mend: [
      ['chown', '-h', `${user}:${group}`],
      ['chmod', mode],
    ],
  });
  const closed = (path: string, user: string): Zone => ownedBy(path, user, ['-perm', '/022'], 'g+rX,go-w');
  const agent = serviceUser ?? 'root';
  const zones = [
    closed(layout.root, 'root'),
    closed(layout.content, webUser),
    closed(layout.muPlugins, 'root'),
    ...(dataMachine ? [ownedBy(`${layout.root}AGENTS.md`, webUser, ['-perm', '/002'], 'o-w')] : []),
    ...[...owned, ...uncaptured].map((path) => ownedBy(path, agent, ['-perm', '/002'], 'u+w,g+rX,o-w')),
    ownedBy(layout.config, uncaptured.includes(layout.config) ? agent : 'root', ['!', '-perm', '640'], '640'),
    {
      path: layout.uploads,
      says: `Let the group ${group} write in ${layout.uploads}`,
      amiss: ['!', '-group', group, '-o', '-type', 'd', '!', '-perm', '-2070'],
      mend: [
        ['chgrp', '-h', group],
        ['chmod', 'g+rwX'],
        ['-type', 'd', 'chmod', 'g+s'],
      ],
    },
  ];
  plan.folder(layout.uploads);
  checkLogs(
    plan,
    logs.filter((log) => !isWithin(log, layout.root)),
  );
  for (const zone of new Map(zones.map((each) => [each.path, each])).values()) {
    const inner = zones.filter(({ path }) => path !== zone.path && isWithin(path, zone.path));
    const bare = (path: string): string => path.replace(/\/$/, '');
    const pruned = inner.flatMap(({ path }) => ['-path', bare(path).replace(/[[\]*?\\]/g, '\\$&'), '-prune', '-o']);
    const find = [bare(zone.path), ...pruned, ...SKIP_ROOT_ONLY_FILES, '!', '-type', 'l', '(', ...zone.amiss, ')'];
    const found = existsSync(zone.path)
      ? execaSync('find', [...find, '-print', '-quit'], { reject: false }).stdout
      : '';
    if (!found && existsSync(layout.root)) continue;
    const actions = zone.mend.flatMap((words) => {
      const tests = words[0] === '-type' ? words.slice(0, 2) : [];
      return [...tests, '-exec', ...words.slice(tests.length), '{}', '+'];
    });
    plan.add(zone.says, () => existsSync(zone.path) && runProgram(['find', ...find, ...actions]));
  }
}

/** Reports a log outside the install that the agent cannot read. Its owner and mode are never changed. */
function checkLogs({ site, problems }: SetupPlan, logs: string[]): void {
  const { serviceUser } = site.choices;
  if (!serviceUser || logs.length === 0 || !succeeds(['id', serviceUser])) return;
  for (const log of logs.filter(existsSync)) {
    if (!succeeds([...asUser(site, serviceUser), 'test', '-r', log]))
      problems.push(`${serviceUser} cannot read --log-path ${log}. Let the group ${webGroup(site)} read it.`);
  }
}

/** On an install that set-up did not make, only removes everyone's write access to wp-config.php, since the web server must still read it. */
function planUnmanaged(plan: SetupPlan, config: string): void {
  const { mode, uid } = statSync(config);
  if (!(mode & 0o002) || ![0, uid].includes(process.getuid?.() ?? -1)) return;
  plan.add(`Stop every user from writing ${config}`, () => setAccess(config, { mode: mode & ~0o002 }));
}
