import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';

/** How a browser reaches the twin. On Linux a sandbox has a loopback of its own, so the way in is then a socket. */
export interface WayIn {
  port: number;
  socket?: string;
}

export interface Proxy {
  port: number;
  /** For how many milliseconds no request has been under way. */
  quietFor(): number;
  close(): void;
}

export function isOnTwin(address: string, { port }: WayIn): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'http:' && url.port === String(port) && /^127\.0\.0\.1$|(^|\.)localhost$/.test(url.hostname);
}

/** The browser's proxy. It reaches the twin, and nothing else. */
export async function openProxy(way: WayIn): Promise<Proxy> {
  const { port, socket: socketPath } = way;
  let [underWay, lastEnd] = [0, 0];
  const server = createServer(({ url = '' }, answer) => {
    const asked = answer.req;
    if (!isOnTwin(url, way) || (socketPath && !lstatSync(socketPath, { throwIfNoEntry: false })?.isSocket()))
      return void answer.writeHead(403).end();
    underWay++;
    answer.once('close', () => ([underWay, lastEnd] = [underWay - 1, performance.now()]));
    const [{ method, headers }, { pathname, search }] = [asked, new URL(url)];
    const inner = request({
      socketPath,
      host: '127.0.0.1',
      port,
      path: pathname + search,
      method,
      headers,
      agent: false,
    });
    inner.on('response', (reply) =>
      reply.on('error', () => answer.destroy()).pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    asked.pipe(inner.on('error', () => answer.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    quietFor: () => (underWay > 0 ? 0 : performance.now() - lastEnd),
    close: () => server.close().closeAllConnections(),
  };
}
