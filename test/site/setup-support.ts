import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { lineclear } from '../support/cli';
import { tempFolder } from '../support/repo';

export const text = (path) => readFileSync(path, 'utf8');
export const modeOf = (path) => (lstatSync(path).mode & 0o777).toString(8);
export const plugin = (name, code = '') => `<?php\n/* Plugin Name: ${name} */\n${code}\n`;

/** A machine of a test's own. With a staged root, set-up starts no service and installs no program. */
export function machine(more = {}) {
  const HOME = more.HOME ?? tempFolder('home');
  const env = { HOME, LINECLEAR_SYSTEM_ROOT: tempFolder('root'), ...more, LINECLEAR_HOME: `${HOME}/state folder` };
  const run = (args, options = {}) => lineclear(args, { input: '', ...options, env: { ...env, ...options.env } });
  const ok = async (args, options) => {
    const result = await run(args, options);
    assert.equal(result.exitCode, 0, `${result.stdout}\n${result.stderr}`);
    return result.stdout;
  };
  return { env, run, ok };
}

/** The state folder, from set-up's summary. */
export const stateIn = (output) => /^State +(.*)$/m.exec(output)[1];

/** Changes when any file in these folders is written, even with the same text. */
export function fingerprint(...folders) {
  const hash = createHash('sha256');
  for (const folder of folders) {
    for (const name of readdirSync(folder, { recursive: true }).sort()) {
      const found = lstatSync(`${folder}/${name}`);
      hash.update(`${name} ${found.mode} ${found.uid} ${found.isFile() && found.mtimeMs}`);
    }
  }
  return hash.digest('hex');
}

/** Sets what WordPress last heard from wordpress.org. Null deletes it. */
export function hearFromWordPressOrg(wordpress, { plugins, themes = ['twentytwentythree'], hoursAgo = 0, checked }) {
  return wordpress.php(
    `foreach ( array( 'plugins', 'themes' ) as $kind ) {
      delete_site_transient( "update_$kind" );
      if ( null !== $input[ $kind ] ) set_site_transient( "update_$kind", (object) array(
        'last_checked' => time() - $input['hoursAgo'] * 3600, 'response' => array(),
        'no_update' => array_fill_keys( $input[ $kind ], array() ), 'checked' => array_fill_keys( $input['checked'], '1' ) ) );
    }`,
    { plugins, themes, hoursAgo, checked: checked ?? [] },
  );
}

/** Has `php -S` refuse what matches, until the function that this gives is called. */
export async function refusing(wordpress, pattern) {
  const router = `${wordpress.root}/router.php`;
  writeFileSync(
    router,
    `<?php if ( ! preg_match( '${pattern}', $_SERVER['REQUEST_URI'] ) ) return false; http_response_code( 403 );`,
  );
  const restart = async () => {
    await wordpress.stopWeb();
    await wordpress.startWeb();
  };
  wordpress.webCommand.push(router);
  await restart();
  return async () => {
    wordpress.webCommand.pop();
    await restart();
  };
}
