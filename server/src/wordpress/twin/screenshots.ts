import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import { createServer, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import * as z from 'zod';
import type { Place, Secrets } from '../../engine/ports';
import { SiteUnavailable, type Shot } from '../../engine/site';
import type { Config } from '../../model/config';
import { messageOf } from '../../system/errors';
import { makePrivateFolder } from '../../adapters/exec/process';
import { startReaper } from '../../adapters/exec/reaper';
import { findChromium, openTab } from './chromium';
import { textsOf } from './notes';
import { phpFile } from './php';
import { takeScreenshot, VIEWPORT } from './screen';
import type { Twin } from './twin';

interface Options {
  project: string;
  config: Config;
  secrets: Secrets;
}

const READY = 'Ready for screenshots.';

/** On Linux a sandbox has a loopback of its own, so the browser comes in by a socket. */
const KEEP_SERVING = `set -e
php "$1/check.php" "$1/sign-in.php"
case $3 in '') ;; *.php) php "$1/check.php" "$3" ;; *.sh) bash -e "$3" ;; *.py) python3 "$3" ;; *) node "$3" ;; esac
if [ -n "$2" ]; then
  socat "UNIX-LISTEN:$2,fork" "TCP:127.0.0.1:$LINECLEAR_SITE_PORT" &
  until [ -S "$2" ]; do kill -0 $!; sleep 0.01; done
fi
echo '${READY}'
sleep 86400`;

const sessionSchema = z.object({ home: z.string(), cookies: z.array(z.record(z.string(), z.string())) });

/** The browser's proxy. It reaches the twin, and nothing else. */
async function openProxy(port: number, socketPath: string | undefined): Promise<Server> {
  const server = createServer((asked, answer) => {
    const url = URL.parse(asked.url ?? '');
    const isTwin = url?.port === String(port) && /^127\.0\.0\.1$|(^|\.)localhost$/.test(url.hostname);
    if (!isTwin || (socketPath && !lstatSync(socketPath, { throwIfNoEntry: false })?.isSocket()))
      return void answer.writeHead(403).end();
    const { method, headers } = asked;
    const inner = request({
      socketPath,
      host: '127.0.0.1',
      port,
      path: url.pathname + url.search,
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
  return server;
}

async function browse(
  twin: Twin,
  socket: string | undefined,
  shots: Shot[],
  program: string,
  { secrets }: Options,
): Promise<(Buffer | string)[]> {
  const { home, cookies } = sessionSchema.parse(twin.notes().find(({ kind }) => kind === 'session')?.data);
  const proxy = await openProxy(twin.parts.address.port, socket);
  const tab = await openTab(program, (proxy.address() as AddressInfo).port).catch((error: unknown) => {
    proxy.close();
    throw new SiteUnavailable(messageOf(error));
  });
  try {
    for (const domain of ['Page', 'Network']) await tab.send(`${domain}.enable`);
    await tab.send('Page.setLifecycleEventsEnabled', { enabled: true });
    await tab.send('Emulation.setDeviceMetricsOverride', { ...VIEWPORT, deviceScaleFactor: 1, mobile: false });
    const taken: (Buffer | string)[] = [];
    for (const shot of shots) {
      const faults = (): string[] => twin.notes().flatMap((note) => textsOf([note], 'fault'));
      const before = faults().length;
      await tab.send('Network.setCookies', { cookies });
      const picture = await takeScreenshot(tab, home, shot, (text) => secrets.redact(text)).catch(messageOf);
      taken.push(faults()[before] ?? picture);
    }
    return taken;
  } finally {
    await tab.close();
    proxy.close().closeAllConnections();
  }
}

/** One round for each check that shots come after. The twin's server stays in the sandbox, and the browser outside. */
export async function takeScreenshots(
  twin: Twin,
  place: Place,
  shots: readonly Shot[],
  options: Options,
): Promise<(Buffer | string)[]> {
  const { config, project } = options;
  let program: string;
  try {
    program = findChromium(config.site?.chromium, project);
  } catch (error) {
    throw new SiteUnavailable(messageOf(error));
  }
  const taken = new Map<Shot, Buffer | string | undefined>();
  for (const after of new Set(shots.map((shot) => shot.after))) {
    const some = shots.filter((shot) => shot.after === after);
    const box = makePrivateFolder();
    const reaper = startReaper(box);
    const socket = config.sandbox && process.platform === 'linux' ? join(box, 'web.sock') : undefined;
    let browsing: Promise<(Buffer | string)[]> | undefined;
    let printed = '';
    const capture = await twin
      .run(
        {
          label: 'screenshots',
          command: ['bash', '-c', KEEP_SERVING, 'hold', phpFile('harness'), socket ?? '', after ?? ''],
          rules: { isCheck: true },
          writable: [box],
          onOutput(chunk, _stream, end) {
            printed = printed.slice(-READY.length) + chunk.toString();
            if (browsing || !printed.includes(READY)) return;
            browsing = browse(twin, socket, some, program, options);
            browsing.then(end, end);
          },
        },
        place,
      )
      .finally(() => reaper.reap());
    const pictures = await browsing;
    some.forEach((shot, at) =>
      taken.set(shot, pictures?.[at] ?? `the site could not be readied for it: ${capture.tail.trim().slice(-300)}`),
    );
  }
  return shots.map((shot) => taken.get(shot) ?? '');
}
