import { join } from 'node:path';
import { realPath } from '../../system/paths';
import type { Boundary } from './boundary';
import { pathsIn, statOptional } from './home';
import { accessTo, foldersAbove, pathRules, type PathAccess, type PathRules } from './path-rules';
import { keychains } from './private-paths';
import { DEVICE_RULES, FIXED_TEMP_RULES, LOOPBACK_RULES, SYSTEM_RULES, TLS_RULE } from './seatbelt-services';

const READ = 'file-read* file-test-existence';
/** A hidden file looks missing, as on Linux. Yarn and git stop at a settings file that is there and refused. */
const AS_MISSING = '(with errno ENOENT)';
/** A compiled profile has a limit on its size. */
const MOST_NAMED_ENTRIES = 100;

const subpath = (path: string): string => `(subpath ${JSON.stringify(path)})`;
const literal = (path: string): string => `(literal ${JSON.stringify(path)})`;

/** An agent's folders of sessions cannot be swapped for empty ones here, so it may add to them, and use only that. */
function hiddenInWritable(path: string): string[] {
  const entries = statOptional(path)?.isDirectory() ? pathsIn(path) : [path];
  if (entries.length === 0) return [];
  // It must still be able to add an entry, and none may be renamed to where it could be read.
  if (entries.length > MOST_NAMED_ENTRIES)
    return [`(deny ${READ} ${subpath(path)} ${AS_MISSING})`, `(deny file-write-unlink ${subpath(path)})`];
  const named = entries.map(subpath).join(' ');
  return [`(deny ${READ} ${named} ${AS_MISSING})`, `(deny file-write* ${named})`];
}

/** Rules go by path, so renaming a folder would free all that is closed or read-only inside it. */
function renameRules(rules: PathRules): string[] {
  const isWritable = (path: string): boolean => accessTo(path, rules) === 'writable';
  const limited = [...rules.keys()].filter((path) => !isWritable(path) && isWritable(join(path, '..')));
  const fixed = new Set(limited.flatMap((path) => [path, ...foldersAbove(path).filter(isWritable)]));
  return fixed.size > 0 ? [`(deny file-write-unlink ${[...fixed].map(literal).join(' ')})`] : [];
}

function rulesFor(path: string, access: PathAccess, rules: PathRules): string[] {
  const isInWritable = accessTo(join(path, '..'), rules) === 'writable';
  if (access === 'writable') return [`(allow ${READ} file-write* ${subpath(path)})`];
  if (access === 'hidden')
    return isInWritable ? hiddenInWritable(path) : [`(deny ${READ} ${subpath(path)} ${AS_MISSING})`];
  return [`(allow ${READ} ${subpath(path)})`, ...(isInWritable ? [`(deny file-write* ${subpath(path)})`] : [])];
}

/**
 * The profile for `sandbox-exec`. Of the rules that match, the last one decides, but one that names an operation beats
 * one that covers it with `*`. `userCache` is the folder that `getconf DARWIN_USER_CACHE_DIR` gives.
 */
export function seatbeltProfile(boundary: Boundary, cwd: string, userCache: string): string {
  // The Keychain takes a lock in `mds` for each query, and without it reports that nothing was found.
  const mds = join(userCache, 'mds');
  const hasKeychain = boundary.writable.includes(keychains());
  const rules = pathRules({
    ...boundary,
    readable: [...boundary.readable, mds],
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
    ...renameRules(rules),
    ...DEVICE_RULES,
    ...FIXED_TEMP_RULES,
    // To resolve a path, a program looks at each folder and link on the way.
    '(allow file-read-metadata file-test-existence (vnode-type DIRECTORY) (vnode-type SYMLINK))',
    // The loader lists the root. Bun and esbuild list each folder above their own.
    `(allow file-read-data ${[...new Set(['/', ...foldersAbove(realPath(cwd))])].map(literal).join(' ')})`,
  ];
  return `${lines.join('\n')}\n`;
}
