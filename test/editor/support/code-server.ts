import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import which from 'which';
import { editorArguments, ROOT } from './profile';

const INSTALL = join(ROOT, '.components/code-server');
const NODE = join(INSTALL, 'bin/node');
const QUIET_BROWSER = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

export const launchBrowser = () => chromium.launch({ executablePath: which.sync('chromium'), args: QUIET_BROWSER });

const command = (profile) => [
  join(INSTALL, 'share/code-server/out/node/entry.js'),
  `--config=${join(profile.folder, 'config.yaml')}`,
  ...editorArguments(profile),
];
const environment = (profile) => ({ ...profile.env, EXTENSIONS_GALLERY: '{}' });

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
    if (host) return host;
  }
  throw new Error('code-server ended before it printed its address.');
}

/** A server and a blank browser tab. */
async function start(profile) {
  const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', '--disable-update-check', '--disable-proxy'];
  const browser = await launchBrowser();
  const server = spawn(NODE, [...command(profile), ...flags], {
    detached: true,
    env: environment(profile),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  async function close() {
    await browser.close();
    if (server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    await ended;
  }
  try {
    const host = await addressOf(server);
    server.stdout.resume();
    const page = await browser.newPage({ viewport: { width: 1320, height: 840 } });
    const visit = (workspace, payload = []) => {
      const query = new URLSearchParams({
        [workspace.endsWith('.code-workspace') ? 'workspace' : 'folder']: workspace,
        payload: JSON.stringify([
          ['skipWelcome', 'true'],
          ...payload.map(([key, path]) => [key, `vscode-remote://${host}${path}`]),
        ]),
      });
      return page.goto(`http://${host}/?${query}`, { timeout: 180_000 });
    };
    return { page, visit, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export const codeServer = {
  installed: existsSync(NODE),

  builtInExtensions: async () => join(INSTALL, 'share/code-server/lib/vscode/extensions'),

  async runSuite(profile, workspace, suite) {
    const { page, visit, close } = await start(profile);
    try {
      let exit;
      const exited = new Promise((resolve) => (exit = resolve));
      await page.exposeFunction('codeAutomationExit', exit);
      await page.exposeFunction('codeAutomationLog', () => {});
      await visit(workspace, [
        ['extensionDevelopmentPath', ROOT],
        ['extensionTestsPath', suite],
      ]);
      await Promise.race([exited, page.waitForEvent('close', { timeout: 480_000 })]);
    } finally {
      await close();
    }
  },

  async openWindow(profile, workspace, vsix) {
    await execa(NODE, [...command(profile), '--install-extension', vsix], {
      env: environment(profile),
      extendEnv: false,
    });
    const { page, visit, close } = await start(profile);
    await visit(workspace);
    return { page, close };
  },
};
