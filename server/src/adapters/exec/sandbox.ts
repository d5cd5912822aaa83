import { execa } from 'execa';

/** Why commands cannot be sandboxed on this machine, if they cannot. */
export async function sandboxObstacle(): Promise<string | undefined> {
  const { failed } = await execa('bwrap', ['--ro-bind', '/', '/', '--unshare-net', 'true'], { reject: false });
  return failed ? 'The sandbox cannot start. Install bubblewrap and socat, or set `sandbox: false`.' : undefined;
}
