import { basename } from 'node:path';
import { execa } from 'execa';
import { withoutAddresses } from '../../model/addresses';
import type { Config } from '../../model/config';
import { messageOf } from '../../system/errors';
import { isOwnSecret } from '../../system/own-secrets';
import { shellCommand } from '../exec/process';

const TIMEOUT_MS = 30_000;

/** Why a person is needed. Its text has passed the redactor. */
export interface Notification {
  /** A run's status, `shortlist`, or `failed` for a command that could not go on. */
  event: string;
  message: string;
  request?: string;
  run?: string;
}

export function webhookOf(config: Config): string | undefined {
  return process.env.LINECLEAR_NOTIFY_WEBHOOK?.trim() || config.notify.webhook;
}

/** A chat reads `<!channel>` and `@here` in `text` as orders, and customers and agents wrote some of it. */
function escapeForChat(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '@\u200b');
}

async function postWebhook(url: string, body: string): Promise<void> {
  // The address is a secret, and fetch would quote it.
  if (!URL.canParse(url) || new URL(url).username) throw new Error('The webhook is no URL, or has a user in it.');
  const headers = { 'content-type': 'application/json' };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' }).catch(
    (error: Error) => {
      throw new Error(`The webhook at ${new URL(url).host} cannot be reached: ${messageOf(error.cause ?? error)}.`);
    },
  );
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The webhook at ${new URL(url).host} answered ${response.status}.`);
}

async function runCommand(command: string, project: string, message: string, body: string): Promise<void> {
  // The user's own variables stay, since their command may need them. The secrets that were set for Lineclear do not.
  const ours = Object.keys(process.env).filter(isOwnSecret);
  const unset = Object.fromEntries([...ours, 'ELECTRON_RUN_AS_NODE'].map((name) => [name, undefined]));
  const env = { ...unset, LINECLEAR_MESSAGE: message };
  const [shell = '', ...args] = shellCommand(command);
  const options = { cwd: project, env, input: body, timeout: TIMEOUT_MS, reject: false };
  const { failed, exitCode } = await execa(shell, args, { ...options, stdout: 'ignore', stderr: 'ignore' });
  if (failed) throw new Error(`\`notify.command\` ${exitCode ? `exited with ${exitCode}` : 'did not finish'}.`);
}

/** Never rejects, since the work is done whether or not anyone hears of it. Gives what went wrong. */
export async function notify(config: Config, project: string, notification: Notification): Promise<string[]> {
  const message = withoutAddresses(`${basename(project)}: ${notification.message}`).replaceAll('\0', '');
  const body = JSON.stringify({ text: escapeForChat(message), project: basename(project), ...notification, message });
  const [webhook, { command }] = [webhookOf(config), config.notify];
  const results = await Promise.allSettled([
    ...(webhook ? [postWebhook(webhook, body)] : []),
    ...(command ? [runCommand(command, project, message, body)] : []),
  ]);
  const faults = results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []));
  for (const fault of faults) console.error(`lineclear: A notification was not sent. ${fault}`);
  return faults;
}
