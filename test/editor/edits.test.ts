import assert from 'node:assert/strict';
import { editProject } from '../support/edit-sample';
import { openPackagedEditor } from './support/packaged';

describe('an edit, with the packaged extension in the real editor', function () {
  this.timeout(600_000);

  it('is approved with one click, and declined with a reason', async () => {
    const { cwd } = editProject({}, { files: { '.lineclear/requests/spaces.md': '# Drop the spaces\n\nPlease.\n' } });
    const { person, runFromPalette, untilStopped, close } = await openPackagedEditor(cwd);
    try {
      const approved = await runFromPalette('shout');
      await person.view('Needs You', /^shout, escalated[^]*greet\.js[^]*is used at src\/cli\.js:3[^]*Approve the edit/);
      await person.picture('approval');
      await person.panel.getByRole('button', { name: 'Approve the edit' }).click();
      await person.view('Runs', /^shout, branch ready/, 400);
      assert.equal((await untilStopped(approved)).status, 'pr_opened');

      const declined = await runFromPalette('spaces');
      await person.panel.getByRole('button', { name: 'Decline…' }).click();
      await person.answer('The reason', 'Names keep their spaces.');
      await person.view('Runs', /^spaces, declined/);
      assert.equal((await untilStopped(declined)).reason, 'Names keep their spaces.');
      await person.view('Requests', /^Declined/m);
      await person.picture('declined');
    } finally {
      await close();
    }
  });
});
