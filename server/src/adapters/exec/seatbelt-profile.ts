import { join } from 'node:path';
import { realPath } from '../../system/paths';
import type { Boundary } from './boundary';
import { pathsIn, statOptional } from './home';
import { accessTo, foldersAbove, pathRules, type Access, type PathRules } from './path-rules';
import { keychains } from './private-paths';
import { DEVICE_RULES, FIXED_TEMP_RULES, LOOPBACK_RULES, SYSTEM_RULES, TLS_RULE } from './seatbelt-services';

/** The folders that `getconf DARWIN_USER_CACHE_DIR` and `DARWIN_USER_TEMP_DIR` give. */
export interface DarwinFolders {
  cache: string;
  temp: string;
}

const READ = 'file-read* file-test-existence';
/** A hidden file looks missing, as on Linux. Yarn and git stop at a settings file that is there and refused. */
const AS_MISSING = '(with errno ENOENT)';
/** A compiled profile has a limit on its size. */
const MOST_NAMED_ENTRIES = 100;

const subpath = (path: string): string => `(subpath ${JSON.stringify(path)})`;
const literal = (path: string): string => `(literal ${JSON.stringify(path)})`;

/** An agent's folders of sessions cannot be swapped for empty ones here, so it may add to them, and read only that. */
function hiddenInWritable(path: string): string[] {
  const entries = pathsIn(path);
  const named = entries.length > 0 && entries.length <= MOST_NAMED_ENTRIES ? entries : [path];
  const isEmptyFolder = entries.length === 0 && statOptional(path)?.isDirectory();
  return isEmptyFolder ? [] : [`(deny ${READ} ${named.map(subpath).join(' ')} ${AS_MISSING})`];
}

function rulesFor(path: string, access: Access, rules: PathRules): string[] {
  const isInWritable = accessTo(join(path, '..'), rules) === 'writable';
  if (access === 'writable') return [`(allow ${READ} file-write* ${subpath(path)})`];
  if (access === 'hidden')
    return isInWritable ? hiddenInWritable(path) : [`(deny ${READ} ${subpath(path)} ${AS_MISSING})`];
  return [`(allow ${READ} ${subpath(path)})`, ...(isInWritable ? [`(deny file-write* ${subpath(path)})`] : [])];
}

/** The profile for `sandbox-exec`. Of the rules that match, the last one decides. */
export function seatbeltProfile(boundary: Boundary, cwd: string, darwin: DarwinFolders): string {
  // The Keychain takes a lock in `mds` for each query, and without it reports that nothing was found.
  const mds = join(darwin.cache, 'mds');
  const hasKeychain = boundary.writable.includes(keychains());
  const rules = pathRules({
    ...boundary,
    // /usr/bin/git and /usr/bin/cc look up their real programs in `xcrun_db`.
    readable: [...boundary.readable, mds, join(darwin.temp, 'xcrun_db')],
    writable: [...boundary.writable, ...boundary.locks, ...(hasKeychain ? [mds] : [])],
  });
  const sockets = [...boundary.sockets, ...boundary.writable].map((path) => subpath(realPath(path)));
  const lines = [
    '(version 1)',
    '(deny default)',
    ...SYSTEM_RULES,
    ...(boundary.hosts.length > 0 ? [TLS_RULE] : []),
    ...LOOPBACK_RULES,
    ...sockets.flatMap((path) => [
      `(allow network-bind network-inbound (local unix-socket ${path}))`,
      `(allow network-outbound (remote unix-socket ${path}))`,
    ]),
    '(allow file-map-executable)',
    `(deny ${READ} ${AS_MISSING})`,
    ...[...rules].flatMap(([path, access]) => rulesFor(path, access, rules)),
    ...DEVICE_RULES,
    ...FIXED_TEMP_RULES,
    // To resolve a path, a program looks at each folder and link on the way.
    '(allow file-read-metadata file-test-existence (vnode-type DIRECTORY) (vnode-type SYMLINK))',
    // The loader lists the root. Bun and esbuild list each folder above their own.
    `(allow file-read-data ${['/', ...foldersAbove(realPath(cwd))].map(literal).join(' ')})`,
  ];
  return `${lines.join('\n')}\n`;
}
