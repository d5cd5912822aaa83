import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf, UserError } from '../../system/errors';
import { shellCommand } from '../../adapters/exec/process';
import { inspectSite, type SiteFacts, type SiteLocation } from './inspect';
import { startLocalSite } from './local';
import { stateOfSite } from './pending';
import { SiteDown } from './php';

const START_SECONDS = 120;

/** The status that an address answers with. Development certificates are self-signed, and nothing is sent. */
function statusOf(url: string): Promise<number | undefined> {
  return new Promise((resolve) => {
    const options = { rejectUnauthorized: false, agent: false, signal: AbortSignal.timeout(10_000) };
    (url.startsWith('https:') ? https : http)
      .get(url, options, (response) => resolve(response.destroy().statusCode))
      .on('error', () => resolve(undefined));
  });
}

/** A plain file, since a page would have WordPress write to the user's database and start its scheduled jobs. */
async function isServed(url: string): Promise<boolean> {
  return ((await statusOf(`${url.replace(/\/+$/, '')}/wp-includes/images/blank.gif`)) ?? 500) < 500;
}

export async function healthOf(url: string): Promise<{ fine: boolean; text: string }> {
  const status = await statusOf(url);
  const { origin, pathname } = new URL(url);
  const text = `The health probe of ${origin}${pathname} ${status ? `answered ${status}` : 'got no answer'}.`;
  return { fine: status !== undefined && status < 400, text };
}

/** Starts `site.start`, which may return or stay as the server. The result is a function that throws if it has failed. */
async function runStart(command: string, project: string, log: string): Promise<() => void> {
  mkdirSync(dirname(log), { recursive: true });
  const output = openSync(log, 'w');
  const [program = '', ...args] = shellCommand(command);
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    LINECLEAR_DOCS_PASSWORD: undefined,
    LINECLEAR_FORGE_TOKEN: undefined,
  };
  const child = spawn(program, args, { cwd: project, env, detached: true, stdio: ['ignore', output, output] });
  closeSync(output);
  await once(child, 'spawn');
  child.unref();
  return () => {
    if (!child.exitCode) return;
    throw new UserError(
      `\`site.start\` exited with ${child.exitCode}:\n${readFileSync(log, 'utf8').slice(-2000)}`.trimEnd(),
    );
  };
}

/** The inspected site, started first if it is down. Its address is asked only once it has proved to be the site's. */
export async function ensureSiteIsUp(
  site: SiteLocation & { url: string },
  { start }: SiteConfig,
  project: string,
  signal: AbortSignal,
): Promise<{ facts: SiteFacts; started: boolean }> {
  let facts: SiteFacts | undefined;
  let trouble = '';
  async function isUp(): Promise<boolean> {
    try {
      facts ??= await inspectSite(site, signal);
    } catch (error) {
      if (!(error instanceof SiteDown)) throw error;
      trouble = messageOf(error);
      return false;
    }
    trouble = `${site.url} serves nothing.`;
    return isServed(site.url);
  }

  if ((await isUp()) && facts) return { facts, started: false };
  const check =
    start === undefined ? undefined : await runStart(start, project, join(stateOfSite(site.path), 'start.log'));
  if (!check && !(site.local && (await startLocalSite(site.local)))) {
    // The twin has a web server of its own.
    if (facts) return { facts, started: false };
    const advice = site.local
      ? 'Open Local, and try again.'
      : 'Start the site, or give the command for that as `site.start`.';
    throw new UserError(`${trouble}\n${advice}`);
  }
  for (const end = Date.now() + START_SECONDS * 1000; Date.now() < end; await sleep(250, null, { signal })) {
    if ((await isUp()) && facts) return { facts, started: true };
    check?.();
  }
  throw new UserError(`The site was started, and is not up after ${START_SECONDS} seconds. ${trouble}`);
}
