import { lstatSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { pathsIn } from './home';

/** /opt, /srv, /var and /Applications are not here: people keep projects and sites in them. */
const LINUX = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/sys'],
  ...['/nix', '/gnu', '/snap', '/run/current-system', '/run/wrappers', '/home/linuxbrew/.linuxbrew', '/opt/Local'],
  ...['alternatives', 'ca-certificates', 'dpkg', 'gems', 'php/modules'].map((name) => `/var/lib/${name}`),
  '/var/cache/fontconfig',
];

const MACOS = [
  ...['/usr', '/bin', '/sbin', '/private/etc', '/System', '/nix', '/opt/homebrew', '/opt/local', '/opt/X11'],
  ...['db', 'select'].map((name) => `/private/var/${name}`),
  ...['Apple', 'Developer', 'Fonts', 'Frameworks', 'Java', 'Perl', 'Python', 'Ruby'].map((name) => `/Library/${name}`),
  ...['Keychains', 'Security', 'Preferences', 'Managed Preferences', 'Filesystems'].map((name) => `/Library/${name}`),
  '/Library/Application Support/ClaudeCode',
  ...['Local.app', 'Herd.app', 'Google Chrome.app', 'Firefox.app'].map((name) => `/Applications/${name}`),
  ...['bin', 'conf', 'Library'].map((name) => `/Applications/MAMP/${name}`),
];

/** Inside the system's folders: where projects, sites and databases are kept, and where services are given tokens. */
const PRIVATE = [
  ...['/usr/src', '/usr/home', '/usr/local/src', '/usr/local/www', '/usr/local/var', '/usr/share/nginx'],
  ...['/opt/homebrew/var', '/opt/local/var', '/home/linuxbrew/.linuxbrew/var'],
  ...['/etc/environment', '/etc/systemd', '/etc/crontab', '/etc/cron.d', '/etc/lineclear'],
  // The whole of a Mac's data is here a second time.
  '/System/Volumes/Data',
];

/** The operating system's programs, libraries and settings, and those of its package managers. */
export function systemPaths(): string[] {
  if (process.platform !== 'darwin') return LINUX;
  return [
    ...MACOS,
    ...globSync('Xcode*.app', { cwd: '/Applications', onlyDirectories: true, absolute: true, deep: 1 }),
  ];
}

/** What the system keeps from other users, such as /etc/shadow. A run as root could read it. */
function ownersOnly(folder: string): string[] {
  return pathsIn(folder).flatMap((path) => {
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (!found || found.isSymbolicLink()) return [];
    if ((found.mode & 0o004) === 0) return [path];
    return found.isDirectory() && (found.mode & 0o001) !== 0 ? ownersOnly(path) : [];
  });
}

export const privateSystemPaths = (): string[] => [...PRIVATE, ...(process.getuid?.() === 0 ? ownersOnly('/etc') : [])];
