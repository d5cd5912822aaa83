import { pathToFileURL } from 'node:url';
import { UserError } from '../../../system/errors';
import { asUser } from '../facts';
import { agentEnvironment } from '../launcher';
import type { ReadySite } from '../record';
import { runProgram } from '../system';
import { readToken } from '../tokens';
import { chatFolder } from './bridges';
import { kimakiDatabase } from './kimaki';
import { storedTokens } from './variables';
import { terminalCommand } from '../../../system/command-names';

/** Telegram takes 4,096 characters in one message. */
const PIECE = /[^]{1,4096}/gu;

/** Posts a notice in the site's chat. It starts no agent. */
export async function postToChat(site: ReadySite, text: string, to?: string): Promise<void> {
  const { chat, serviceUser } = site.choices;
  if (!chat || !site.view.chat)
    throw new UserError(`This site has no chat. ${terminalCommand('site setup --chat')} adds one.`);
  if (!text.trim()) throw new UserError('The notice is empty. Give it as an argument, or on standard input.');
  if (to && !/^-?\w[\w:@.-]*$/.test(to)) throw new UserError(`--to ${JSON.stringify(to)} is no id of a chat.`);
  const tokens = storedTokens(readToken(site, `${chat}.env`));
  const runBridge = (words: string[], input = '', variables: NodeJS.ProcessEnv = {}): Promise<void> =>
    runProgram([...asUser(site, serviceUser), ...words], {
      input,
      ...agentEnvironment(site, variables),
    });

  if (chat === 'cc-connect') {
    return runBridge(
      [
        'cc-connect',
        'send',
        '--data-dir',
        chatFolder(site),
        '--project',
        'site',
        ...(to ? ['--session', to] : []),
        '--stdin',
      ],
      text,
    );
  }
  if (chat === 'kimaki') {
    const channel = to || tokens.KIMAKI_CHANNEL_ID;
    const target = channel ? `--channel=${channel}` : `--project=${site.path}`;
    // `kimaki send` takes no --data-dir, and reads ~/.kimaki unless it is given the database.
    return runBridge(['kimaki', 'send', '--notify-only', target, `--prompt=${text}`], '', {
      KIMAKI_BOT_TOKEN: tokens.KIMAKI_BOT_TOKEN,
      KIMAKI_DB_URL: pathToFileURL(kimakiDatabase(site)).href,
    });
  }
  const api = tokens.TELEGRAM_API_ROOT ?? 'https://api.telegram.org';
  for (const piece of text.match(PIECE) ?? []) {
    // The address holds the token, so it is in no message.
    const response = await fetch(`${api.replace(/\/+$/, '')}/bot${tokens.TELEGRAM_BOT_TOKEN}/sendMessage`, {
      method: 'POST',
      body: new URLSearchParams({ chat_id: to || (tokens.TELEGRAM_ALLOWED_USER_ID ?? ''), text: piece }),
      signal: AbortSignal.timeout(30_000),
    }).catch(() => undefined);
    if (!response?.ok) throw new UserError(`Telegram did not take the notice (${response?.status ?? 'no answer'}).`);
  }
}
