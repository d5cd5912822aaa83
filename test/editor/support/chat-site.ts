import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { machine, stateIn, text } from '../../site/setup-support';
import { tempFolder, writeFiles } from '../../support/repo';
import { startWordPress } from '../../support/wordpress';

/** A WordPress site that this profile knows, whose chat is a stand-in for Telegram on loopback. */
export async function startChatSite({ env: { LINECLEAR_HOME } }) {
  const [wordpress, tools, notices] = [await startWordPress(), tempFolder('tools'), []];
  const telegram = createServer(async (request, response) => {
    notices.push(new URLSearchParams(await readAll(request)).get('text'));
    response.end('{"ok":true}');
  }).listen(0, '127.0.0.1');
  const stop = () => (telegram.close(), wordpress.stop());
  try {
    await once(telegram, 'listening');
    for (const name of ['opencode', 'opencode-telegram']) {
      writeFiles(tools, { [name]: '#!/bin/sh\n' });
      chmodSync(`${tools}/${name}`, 0o755);
    }
    const api = `http://127.0.0.1:${telegram.address().port}`;
    const printed = await machine({ PATH: `${tools}:${process.env.PATH}` }).ok(
      ['site', 'setup', '--local', '--runtime', 'opencode', '--chat', 'telegram', '--wp-path', wordpress.path],
      {
        env: {
          LINECLEAR_HOME,
          TELEGRAM_BOT_TOKEN: '1:made-up',
          TELEGRAM_API_ROOT: api,
          TELEGRAM_ALLOWED_USER_ID: '42',
        },
      },
    );
    // Else a notice would go to the real service.
    assert.ok(text(`${stateIn(printed)}/tokens/telegram.env`).includes(api));
  } catch (error) {
    await stop();
    throw error;
  }
  return { path: wordpress.path, notices, stop };
}
