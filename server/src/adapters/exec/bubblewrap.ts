import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Confinement } from './confinement';
import { mounts } from './mounts';

/** Where a command finds the folder with its bridges and helper files. */
export const BOX_INSIDE = '/run/lineclear';

/** A file in the box that is emptied just before the command starts, which takes no space on a full disk. */
const STARTING = 'starting';

/** bubblewrap's own failures exit with 1, as a command's may. */
export const neverStarted = (box: string): boolean =>
  Boolean(statSync(join(box, STARTING), { throwIfNoEntry: false })?.size);

/** Opens each bridged port, waits until it listens, then becomes the command. socat is left to the sandbox's init. */
const ENTRY = String.raw`
for port in $1; do
  pid=$(socat -t 3600 TCP4-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,backlog=512 UNIX-CONNECT:${BOX_INSIDE}/$port.sock >/dev/null 2>&1 & echo $!)
  printf -v listening ':%04X 00000000:0000 0A' $port
  until [[ $(</proc/net/tcp) == *$listening* ]]; do
    kill -0 $pid 2>/dev/null || { echo "The sandbox could not start socat on port $port." >&2; exit 126; }
  done
done
shift
: > ${BOX_INSIDE}/${STARTING}
exec "$@"`;

/** The command as bubblewrap runs it, with processes and a network of its own. */
export function inBubblewrap({ command, cwd, boundary, box, temp, network, sharesProc }: Confinement): string[] {
  const empty = join(box, 'empty');
  writeFileSync(empty, '');
  writeFileSync(join(box, STARTING), STARTING);
  return [
    'bwrap',
    ...['--die-with-parent', '--unshare-user', '--unshare-pid', '--unshare-net', '--unshare-ipc', '--cap-drop', 'ALL'],
    ...(sharesProc ? ['--ro-bind', '/proc', '/proc'] : ['--proc', '/proc']),
    ...['--dev', '/dev', '--tmpfs', '/run', '--bind', temp, '/tmp'],
    ...['--tmpfs', '/var/tmp', '--symlink', '/run', '/var/run'],
    ...['--ro-bind', box, BOX_INSIDE, '--bind', join(box, STARTING), join(BOX_INSIDE, STARTING)],
    ...mounts(boundary, { empty, temp }),
    ...(boundary.standIns ?? []).flatMap(({ path, folder }) => ['--bind', folder, path]),
    ...['--remount-ro', '/', '--setenv', 'TMPDIR', '/tmp', '--chdir', cwd],
    ...['--', 'bash', '--norc', '-c', ENTRY, 'lineclear', network.bridged.join(' '), ...command],
  ];
}
