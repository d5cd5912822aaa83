import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import type { Confinement } from './confinement';

/** /dev/stdout and /dev/stderr are links into /dev/fd. */
const DEVICES = ['fd', 'stdout', 'stderr', 'null', 'tty', 'dtracehelper', 'autofs_nowait'].map(
  (name) => `/dev/${name}`,
);

/** The command as macOS's sandbox-exec runs it. */
export function inSeatbelt({ command, boundary, box, temp, network }: Confinement): string[] {
  // A socket's path has at most 104 bytes, so the temporary folder gets a short name.
  const shortTemp = join(box, 'tmp');
  symlinkSync(temp, shortTemp);
  const writable = [...boundary.writable, temp];
  // Claude Code and zsh would write to /tmp itself, whatever TMPDIR says.
  const temps = { TMPDIR: shortTemp, CLAUDE_CODE_TMPDIR: shortTemp, TMPPREFIX: join(shortTemp, 'zsh') };
  const settings = Object.entries({ ...network.env, ...temps }).map(([name, value]) => `${name}=${value}`);
  const line = wrapCommandWithSandboxMacOS({
    command: `exec ${quote(['env', ...settings, ...command])}`,
    needsNetworkRestriction: true,
    httpProxyPort: network.port,
    // Told of it, the library has git send the password unasked.
    proxyAuthToken: network.token,
    allowLocalBinding: true,
    allowUnixSockets: [...boundary.sockets, ...writable],
    allowGitConfig: true,
    readConfig: {
      // There is no throwaway mount here, so a hidden folder inside an agent's own state stays open to it.
      denyOnly: boundary.hidden.filter((path) => !writable.some((folder) => `${path}/`.startsWith(`${folder}/`))),
      allowWithinDeny: boundary.readable,
    },
    writeConfig: {
      allowOnly: [...DEVICES, ...writable, ...boundary.locks],
      denyWithinAllow: boundary.readable.filter((path) => writable.some((folder) => path.startsWith(`${folder}/`))),
    },
  });
  return ['/bin/sh', '-c', `exec ${line}`];
}
