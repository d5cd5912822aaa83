import { existsSync, statSync } from 'node:fs';
import { LOOPBACK, type Boundary } from './boundary';

const FAILED_TO_CONNECT = /refused|unreachable|(n't|not|failed to|unable to) connect|connect E[A-Z]+/i;
const ADDRESS = /(localhost|(?:\d{1,3}\.){3}\d{1,3})'?(?::| port |, port[ =]|', )(\d{2,5})\b/g;
const UNRESOLVED = /(?:EAI_AGAIN|ENOTFOUND|getaddrinfo for|resolve host:?) '?([\w.-]{1,253})/g;
const SOCKET = /(?<![\w/.-])\/[\w./-]{1,200}/g;

const allowHost = (address: string): string => `To allow it, add \`${address}\` to \`allow.hosts\` in the config.`;

/** A line for each address that the proxy refused. */
export function proxyRefusals(refused: Iterable<string>): string[] {
  return [...refused].map(
    (address) => `The sandbox refused ${address}. ${allowHost(address.replace(/:(80|443)$/, ''))}`,
  );
}

/** A connection that goes round the proxy just fails, so its address is read from what the failed command printed. */
export function likelyRefusals(tail: string, { hosts, sockets }: Boundary, isAgent: boolean): string[] {
  const lines = new Set<string>();
  for (const line of tail.split('\n').filter((text) => FAILED_TO_CONNECT.test(text))) {
    for (const [, host = '', port] of line.matchAll(ADDRESS)) {
      const names = LOOPBACK.includes(host) ? LOOPBACK : [host];
      if (names.some((name) => hosts.includes(`${name}:${port}`))) continue;
      lines.add(`If ${host}:${port} is a server outside the sandbox, it was refused. ${allowHost(`${host}:${port}`)}`);
    }
    for (const [path] of line.matchAll(SOCKET)) {
      if (sockets.includes(path) || !existsSync(path) || !statSync(path, { throwIfNoEntry: false })?.isSocket())
        continue;
      lines.add(`The sandbox refused the socket ${path}. To allow it, add it to \`allow.sockets\` in the config.`);
    }
  }
  for (const [, host = ''] of tail.matchAll(UNRESOLVED)) {
    lines.add(`The sandbox refused ${host}. ${allowHost(host)} The program must use the proxy in HTTPS_PROXY.`);
  }
  // An agent's program grumbles about its read-only settings, and that is never why it failed.
  if (!isAgent && /read-only file system/i.test(tail)) {
    lines.add('In the sandbox a command writes only to its checkout, to /tmp and to $XDG_CACHE_HOME.');
  }
  return [...lines].slice(0, 10);
}
