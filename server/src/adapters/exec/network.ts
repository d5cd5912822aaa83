import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createHttpProxyServer } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import {
  canonicalizeHost,
  isValidHost,
  resolveParentProxy,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { LOOPBACK, type Boundary, type Environment } from './boundary';

/** The proxy's port inside a Linux sandbox, which has a loopback of its own. */
const PROXY_PORT = 29128;
const MOST_REFUSALS = 10;

export interface Network {
  env: Environment;
  /** Ports inside a Linux sandbox, each served by `<port>.sock` in the folder. */
  bridged: number[];
  refused: Set<string>;
  close(): void;
}

/** Ports below 1024 cannot be opened inside the sandbox. */
function loopbackPorts(hosts: string[]): Map<number, string> {
  const urls = hosts.flatMap((host) => URL.parse(`tcp://${host}`) ?? []);
  const local = urls.filter(({ hostname, port }) => LOOPBACK.includes(hostname) && Number(port) >= 1024);
  return new Map(local.map(({ hostname, port }) => [Number(port), hostname.replace(/[[\]]/g, '')]));
}

function bridge(port: number, host: string): Server {
  return createServer({ allowHalfOpen: true }, (inside) => {
    const outside = connect({ port, host, allowHalfOpen: true });
    outside.on('error', () => inside.destroy());
    inside.on('error', () => outside.destroy()).on('close', () => outside.end().unref());
    inside.pipe(outside).pipe(inside);
  });
}

/** One command's only ways out: a proxy that knows its hosts, and a bridge for each local port. */
export async function openNetwork({ hosts, proxy }: Boundary, folder: string): Promise<Network> {
  const linux = process.platform === 'linux';
  const refused = new Set<string>();
  // On macOS the proxy is on the machine's loopback, where other users could reach it.
  const token = linux ? undefined : randomUUID();
  const proxyServer = createHttpProxyServer({
    proxyAuthToken: token,
    parentProxy: resolveParentProxy(proxy ? { http: proxy, https: proxy } : undefined),
    filter(port, asked) {
      if (!isValidHost(asked)) return false;
      const host = canonicalizeHost(asked) ?? asked;
      if (hosts.some((pattern) => matchesDomainPatternWithPort(host, port, pattern))) return true;
      if (refused.size < MOST_REFUSALS) refused.add(`${host}:${port}`);
      return false;
    },
  });

  const servers = new Map<number, Server>([[PROXY_PORT, proxyServer]]);
  if (linux) for (const [port, host] of loopbackPorts(hosts)) servers.set(port, bridge(port, host));
  const open = new Set<Socket>();
  for (const [port, server] of servers) {
    server.on('connection', (socket) => open.add(socket.once('close', () => open.delete(socket))));
    server.listen(linux ? { path: join(folder, `${port}.sock`) } : { port: 0, host: '127.0.0.1' }).unref();
    await once(server, 'listening');
  }

  const port = linux ? PROXY_PORT : (proxyServer.address() as AddressInfo).port;
  const url = `http://${token ? `srt:${token}@` : ''}127.0.0.1:${port}`;
  const settings = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: 'localhost,127.0.0.1,::1,0.0.0.0' };
  const lower = Object.entries(settings).map(([name, value]) => [name.toLowerCase(), value] as const);
  return {
    env: { ...settings, ...Object.fromEntries(lower), npm_config_https_proxy: url, YARN_HTTPS_PROXY: url },
    bridged: [...servers.keys()],
    refused,
    close() {
      for (const server of servers.values()) server.close();
      for (const socket of open) socket.destroy();
    },
  };
}
