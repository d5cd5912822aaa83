import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import which from 'which';
import { UserError } from '../../../system/errors';
import { variables } from '../../../adapters/exec/environment';
import { inHome } from '../../../adapters/exec/home';
import { makePrivateFolder } from '../../../adapters/exec/process';
import { startReaper } from '../../../adapters/exec/reaper';
import { programAt } from '../inspect';

const ON_PATH = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'brave-browser',
];
const APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge', 'Brave Browser'];
const QUIET = `--headless --remote-debugging-pipe --no-first-run --disable-background-networking --disable-component-update
  --disable-sync --disable-quic --disable-gpu --disable-extensions --hide-scrollbars --use-mock-keychain --password-store=basic
  --force-webrtc-ip-handling-policy=disable_non_proxied_udp`;
const LIMIT_MS = 120_000;

export function findChromium(setting: string | undefined, project: string): string {
  const usual = (): string[] => [
    ...ON_PATH.flatMap((name) => which.sync(name, { nothrow: true }) ?? []),
    ...['/Applications', inHome('Applications')].flatMap((folder) =>
      APPS.map((app) => `${folder}/${app}.app/Contents/MacOS/${app}`),
    ),
    '/opt/google/chrome/chrome',
  ];
  const found = (setting === undefined ? usual() : [programAt(project, setting)]).find(existsSync);
  if (found) return found;
  throw new UserError(
    `Screenshots and a check's browser need Chromium or Chrome, and ${setting ?? 'neither'} was ${setting ? 'not ' : ''}found. Install one, or name it in \`site.chromium\`.`,
  );
}

/** One tab, driven by the DevTools protocol. */
export interface Tab {
  send<Result>(method: string, params?: object): Promise<Result>;
  /** Emits each event under its method's name. */
  events: EventEmitter;
  close(): Promise<void>;
}

interface Message {
  id?: number;
  method?: string;
  params?: object;
  result?: unknown;
  error?: { message: string };
}

/** A new browser with an empty profile, whose only way out is the proxy on this port. */
export async function openTab(program: string, proxyPort: number): Promise<Tab> {
  const box = makePrivateFolder();
  const reaper = startReaper(box);
  const args = [
    ...QUIET.split(/\s+/),
    `--user-data-dir=${box}`,
    `--proxy-server=127.0.0.1:${proxyPort}`,
    '--proxy-bypass-list=<-loopback>',
  ];
  // Its own sandbox does not start as root.
  const child = spawn(program, process.getuid?.() === 0 ? [...args, '--no-sandbox'] : args, {
    env: { ...variables(['PATH', 'LANG']), HOME: box, TMPDIR: box, ...reaper.mark },
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (child.pid) reaper.watch(child.pid);
  const [, , log, input, output] = child.stdio as [null, null, Readable, Writable, Readable];
  const events = new EventEmitter();
  let [said, pending, count] = ['', '', 0];
  log.on('data', (chunk: Buffer) => (said = (said + chunk.toString()).slice(-500)));
  for (const pipe of [input, output]) pipe.on('error', () => undefined);
  output.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = (pending + chunk).split('\0');
    pending = messages.pop() ?? '';
    for (const message of messages.map((text) => JSON.parse(text) as Message)) {
      events.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
    }
  });
  const gone = new Promise<Message>((resolve) => {
    const ended = (): void => resolve({ error: { message: `it ended. ${said}` } });
    child.once('exit', ended).once('error', ended);
  });

  async function call<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const id = ++count;
    input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const reply = new Promise<Message>((resolve) => {
      events.once(`reply ${id}`, resolve);
      setTimeout(resolve, LIMIT_MS, { error: { message: 'it did not answer.' } }).unref();
    });
    const { result, error } = await Promise.race([reply, gone]);
    if (error) throw new Error(`Chromium failed at ${method}: ${error.message}`);
    return result as Result;
  }

  try {
    const { targetId } = await call<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
    const { sessionId } = await call<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
    return { events, send: (method, params) => call(method, params, sessionId), close: () => reaper.reap() };
  } catch (error) {
    await reaper.reap();
    throw error;
  }
}
