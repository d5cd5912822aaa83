import assert from 'node:assert/strict';
import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { editor } from '../editor/support/editor';
import { makeVsix, SETTINGS } from '../editor/support/packaged';
import { makeProfile } from '../editor/support/profile';
import { personAt } from '../editor/support/window';
import { tempFolder } from '../support/repo';

describe('the .vsix, in a clean editor with no node on PATH', () => {
  it('is under 5 MB, and takes the demo to its end', async () => {
    const profile = makeProfile({ settings: SETTINGS });
    profile.env.PATH = tempFolder('bin');
    for (const name of ['git', 'bash', 'sh']) symlinkSync(which.sync(name), join(profile.env.PATH, name));
    const vsix = await makeVsix(profile);
    assert.ok(statSync(vsix).size < 5_000_000);

    const { page, close } = await editor.openWindow(profile, tempFolder('empty'), vsix);
    try {
      const person = personAt(page);
      await person.ready();
      await person.palette('Lineclear: Run Demo');
      await page.locator('.activitybar [aria-label^="Lineclear"]').first().click();
      await person.view('Runs', /^overdue-report, .*branch ready · scripted agent/, 400);
    } finally {
      await personAt(page).picture('demo');
      await close();
    }
  }).timeout(600_000);
});
