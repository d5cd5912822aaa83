import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHECK, CHECK_PATH, pluginIn } from '../site/twin-sample';
import { pullRequestOf, turnsOf } from '../support/scripted';
import { startWordPress } from '../support/wordpress';
import { openPackagedEditor } from './support/packaged';

describe('a plugin in a real WordPress site, with the packaged extension, the sandbox and a scripted agent', function () {
  this.timeout(900_000);
  let site, editor;
  before(async () => (site = await startWordPress()));
  after(() => Promise.all([editor?.close(), site?.stop()]));

  it('goes from the palette to a finished branch', async () => {
    // The verifier runs its check on the twin, and fails if it can read the site's own settings.
    const sh = `lineclear-site ${CHECK_PATH}; test ! -s ${site.path}/wp-config.php`;
    const plugin = await pluginIn(site, { script: { verify: [{ files: { [CHECK_PATH]: CHECK }, sh, say: 'Done.' }] } });
    const before = await site.dump();
    editor = await openPackagedEditor(plugin.cwd);
    const { person } = editor;

    const record = await editor.runFromPalette('locked');
    const { status, reason, branch } = await editor.untilStopped(record);
    await person.picture('wordpress');
    assert.equal(status, 'pr_opened', reason);

    await person.view('Runs', /^locked, branch ready · scripted agent/);
    await person.view('Requests', /^Branch ready, 1/);
    await person.panel.getByText('hollow fails, as it must').first().waitFor();
    const { config } = JSON.parse(readFileSync(join(record, 'pinned.json'), 'utf8'));
    assert.deepEqual([config.sandbox, config.site.php], [true, undefined]);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
    assert.match(pullRequestOf(record), /Path: GET .*shelf_hide_locked/);
    assert.match(plugin.repo.git('show', `${branch}:inc/hide-locked.php`), /has_password/);
    assert.deepEqual([plugin.repo.git('status', '--porcelain'), await site.dump()], ['', before]);
  });
});
