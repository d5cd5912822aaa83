import { UserError } from '../../../model/errors';
import { asUser } from '../facts';
import { agentEnvironment } from '../launcher';
import type { ReadySite } from '../record';
import { run } from '../system';
import { readToken } from '../tokens';
import { chatFolder } from './bridges';
import { storedTokens } from './variables';
import { terminalCommand } from '../../../system/command-names';

/** Telegram takes 4,096 characters in one message. */
const PIECE = /[^]{1,4096}/gu;

/** Posts a notice in the site's chat. It starts no agent. */
export async function notify(site: ReadySite, text: string, to?: string): Promise<void> {
  const { chat, serviceUser } = site.choices;
  if (!chat || !site.view.chat)
    throw new UserError(`This site has no chat. ${terminalCommand('site setup --chat')} adds one.`);
  if (!text.trim()) throw new UserError('The notice is empty. Give it as an argument, or on standard input.');
  if (to && !/^-?\w[\w:@.-]*$/.test(to)) throw new UserError(`--to ${JSON.stringify(to)} is no id of a chat.`);
  const tokens = storedTokens(readToken(site, `${chat}.env`));
  const bridge = (words: string[], input = ''): Promise<void> =>
    run([...asUser(site, serviceUser), ...words], {
      input,
      ...agentEnvironment(site, { KIMAKI_BOT_TOKEN: tokens.KIMAKI_BOT_TOKEN }),
    });

  if (chat === 'cc-connect') {
    return bridge(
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
    return bridge([
      'kimaki',
      'send',
      '--notify-only',
      channel ? `--channel=${channel}` : `--project=${site.path}`,
      `--prompt=${text}`,
    ]);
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
