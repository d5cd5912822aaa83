import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { lineclear } from '../support/cli';
import { started, writeRecord } from '../support/records';
import { tempFolder, writeFiles } from '../support/repo';
import { eventsOf } from '../support/scripted';
import { itInFull } from '../support/table';
import { waitFor } from '../support/wait-for';
import { startChatSite } from './support/chat-site';
import { editor } from './support/editor';
import { makeInvoices, makeVsix, SETTINGS, weekFiles } from './support/invoices';
import { makeProfile } from './support/profile';
import { personAt } from './support/window';

/** For a wait that spans several stages of a run. */
const LONG = 400;

describe("a maintainer's week, with the packaged extension in the real editor", function () {
  this.timeout(900_000);
  this.bail(true);
  const profile = makeProfile({ settings: SETTINGS });
  let repo, window, page, person, panel;
  const cli = (args, cwd = repo.root) => lineclear(args, { cwd, env: profile.env });
  const runs = async () => JSON.parse((await cli(['runs', '--all', '--json'])).stdout);
  const button = (name) => panel.getByRole('button', { name }).first();

  before(async () => {
    repo = makeInvoices();
    window = await editor.openWindow(profile, repo.root, await makeVsix(profile));
    ({ page } = window);
    person = personAt(page);
    ({ panel } = person);
    await person.ready();
  });

  afterEach(async function () {
    if (this.currentTest.state === 'failed') await person.picture('failure');
  });

  after(async () => {
    // In its own project, since the demo's run has the name of another.
    for (const { record, run, status } of await runs())
      if (status === 'running') await cli(['cancel', run], eventsOf(record)[0].project);
    await window?.close();
  });

  it('ships the program, its templates and the rule pages, and no source', async () => {
    const listing = (await glob('*/**', { cwd: join(profile.folder, 'extensions') })).join('\n');
    for (const wanted of [
      'dist/lineclear.js',
      'templates/agents/scope.md',
      'docs/rules/format.md',
      'config.schema.json',
    ]) {
      assert.ok(listing.includes(wanted), wanted);
    }
    assert.doesNotMatch(listing, /\.map$|\.ts$|node_modules/m);
  });

  it('stays asleep in a project with no agent files, until a command opens the walkthrough', async () => {
    const log = async () => {
      const files = await glob('data/logs/**/*exthost.log', { cwd: profile.folder, absolute: true });
      return files.map((file) => readFileSync(file, 'utf8')).join('');
    };
    assert.doesNotMatch(await waitFor(log, (text) => text.includes('onStartupFinished')), /lineclear\.lineclear/);
    await person.palette('Lineclear: Get Started');
    await person.sees('Set up your project');
    await waitFor(log, (text) => text.includes('lineclear.lineclear'));
    await page.locator('.activitybar [aria-label^="Lineclear"]').first().click();
    await person.sees('Or watch a whole run');
    await person.picture('walkthrough');
  });

  it('sets up a pipeline, with one answer changed, and writes nothing before its preview is accepted', async () => {
    await person.palette('Lineclear: Set Up Pipeline');
    await person.pick('May change freely');
    await person.answer('such as a readme', 'README.md, NEWS.md');
    await person.sees('README.md, NEWS.md');
    await person.picture('set-up');
    await person.pick('Preview the files');
    const write = page.locator('.editor-actions').getByRole('button', { name: 'Write the Files' });
    // Further questions depend on the machine. The first answer to each is the safe one.
    await waitFor(async () => {
      if (await page.getByPlaceholder(/Who reviews|sandbox/).isVisible()) await page.keyboard.press('Enter');
      return write.isVisible();
    });
    await person.sees(/version:\s1/);
    await person.picture('preview');
    assert.equal(repo.git('status', '--porcelain'), '');
    await write.click();
    await person.sees('The pipeline is set up');
    await person.sees(/agent\sfiles:\severy\srole/);
    assert.match(readFileSync(join(repo.root, '.lineclear/config.yml'), 'utf8'), /NEWS\.md/);
    await person.sees('No requests yet');
    await person.picture('configured');
    await person.palette('Terminal: Kill All Terminals');
    await person.palette('Notifications: Clear All Notifications');
    await person.palette('View: Close All Editors');
  });

  it('ranks the requests, and queues the one that is picked', async () => {
    repo.commit(weekFiles(profile));
    await person.view('Requests', /^Open, 3/);
    await person.palette('Lineclear: Triage Requests');
    await person.view(
      'Requests',
      /^Shortlist, 3.*scripted agent\n {2}86 · Show which.*14 votes\n {4}Asked for most often/,
    );
    await person.picture('shortlist');
    await person.press('Requests', '86', 'Pick Request');
    await person.view('Requests', /Queued, 1\n {2}Show which/);
  });

  it('starts a run from the palette, and shows what its agent does, through a reload', async () => {
    await person.palette('Lineclear: Run Request');
    await person.pick('overdue-report');
    await panel.getByText('Read src/parse.js').waitFor();
    await page.reload();
    await person.view(
      'Runs',
      /^overdue-report, running at scope · scripted agent[^]*scope, running, Read src\/parse\.js/,
    );
    await person.click('Runs', 'overdue-report');
    await panel.getByText('Running at scope').first().waitFor();
    await button('Agent activity').click();
    await person.sees(/scope:\sRead\ssrc\/parse\.js/);
    await person.picture('running');
    writeFiles(profile.folder, { go: '' });
    await person.sees(/scope:\sRead\ssrc\/reports\/index\.js/);
    await person.palette('View: Toggle Panel Visibility');
  });

  it('shows an escalation, opens a citation, and resumes with one click on an option', async () => {
    await person.view(
      'Needs You',
      /^overdue-report, escalated[^]*2\. Compare the dates.*\n {4}src\/reports\/index\.js:4/,
    );
    await person.sees('1 run needs you');
    await page.locator('.activitybar .badge-content', { hasText: /^1$/ }).waitFor();
    await button('Choose option 2').waitFor();
    await person.picture('escalation');
    await button('src/parse.js:5').click();
    await person.tab('parse.js');
    await person.sees('Ln 5, Col 1');
    await page.getByText('1 run needs you').click();
    await button('Choose option 2').press('Enter');
    await panel.getByText('Decided: Option 2: Compare the dates').waitFor();
  });

  it('leads from a blocked run to the failing line, and takes the fix that was made there', async () => {
    await person.view('Needs You', /^overdue-report, blocked by additive.*\n {2}index\.js:10/, LONG);
    await panel.getByText('mend it in the checkout and resume').waitFor();
    await person.picture('blocked');
    await button('src/reports/index.js:10').click();
    await person.sees('The additive gate');
    await person.picture('failing-line');
    await page.locator('.view-line', { hasText: 'reports.reverse' }).click();
    await page.keyboard.press('ControlOrMeta+Shift+K');
    await page.locator('.tab.active.dirty').waitFor();
    await person.click('Needs You', 'Resume');
    const text = await person.view('Runs', /^overdue-report, pr_opened[^]*Pull request text/, LONG);
    assert.match(text, /scope, clear, \d+ gates · sent back once/);
    await person.view('Requests', /Pull request opened, 1/);
    assert.doesNotMatch(repo.git('show', 'lineclear/overdue-report:src/reports/index.js'), /reverse/);
  });

  it('shows the finished report, the change with its review, and the evidence', async () => {
    await panel.getByText('Changed src/reports/index.js by hand').waitFor();
    await panel.getByText('hollow fails, as it must').first().waitFor();
    await page.locator('.tab', { hasText: 'index.js' }).click({ button: 'middle' });
    await person.picture('finished');
    await button('Raw output').click();
    await person.sees(/OK:\sexactly\sthe\stwo/);
    await person.click('Runs', 'Changes');
    await person.tab('Changes of overdue-report-1');
    await person.sees('The help lists reports in this order.');
    await person.picture('changes');
    await person.click('Runs', 'Spec');
    await person.sees('blast_radius');
    await person.click('Runs', 'Pull request text');
    await person.tab('pull-request.md');
    await person.picture('pull-request');
    await person.click('Runs', 'preflight');
    await person.click('Runs', 'preflight, passed');
    await person.sees(/preflight:\sclear/);
    await person.palette('View: Close All Editors');
  });

  it('leads from a request to its run', async () => {
    await page.locator('[aria-label^="Show which invoices are overdue"] .monaco-tl-twistie').click();
    await person.click('Requests', 'Show its run');
    await person.tab('overdue-report-1');
    await person.palette('View: Close All Editors');
  });

  it("keeps an agent's words as text, waives a file, and cancels", async () => {
    await person.palette('Lineclear: New Request');
    await person.answer('A short title', 'Paid tier');
    await person.tab('paid-tier.md');
    await page.keyboard.type('Please add sorting.');
    await page.locator('.editor-actions').getByRole('button', { name: 'Run Request' }).click();
    await person.tab('paid-tier-1');
    await person.palette('View: Close All Editors');
    writeFiles(profile.folder, { 'go-again': '' });
    await person.sees(/paid-tier \(scripted agent\): A decision.*<b>paid<\/b>/);
    assert.equal(await page.locator('.notification-list-item-message a').count(), 0);
    await page.getByRole('button', { name: 'Show Run' }).click();
    await panel.getByText('It is in the <b>paid</b> [tier](command:').waitFor();
    await button('Waive src/money.js').click();
    const prompt = join(profile.folder, 'prompt');
    await waitFor(() => existsSync(prompt) && readFileSync(prompt, 'utf8').includes('Waived: src/money.js'));
    assert.match(readFileSync(prompt, 'utf8'), /Please add sorting/);
    await person.palette('Lineclear: Cancel Run');
    await person.pick('paid-tier');
    await person.view('Runs', /^paid-tier, cancelled at scope/);
  });

  it('shows a damaged record as one unreadable run, and discards it', async () => {
    const [{ record }] = await runs();
    writeFiles(dirname(record), { 'damaged-1/events/00001.json': '{"at' });
    await person.view('Runs', /^damaged-1, unreadable\npaid-tier, cancelled/);
    await person.palette('Lineclear: Discard Run');
    await person.pick('damaged-1');
    await page.getByRole('button', { name: 'Discard', exact: true }).click();
    await person.view('Runs', /^paid-tier/);
  });

  itInFull('keeps corrections on request, marks a request done, and shows statistics', async () => {
    await person.palette('Lineclear: Keep Corrections from a Run');
    await person.pick('overdue-report-1');
    await person.pick('The help lists reports');
    await person.picture('corrections');
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await person.sees('Wrote 1 correction');
    await person.palette('Lineclear: Remember a Correction');
    await person.answer('What an agent should do', 'Never reverse');
    await person.answer('A search that finds', 'grep -rn reverse src/');
    await person.tab('never-reverse.md');
    await person.palette('Lineclear: Mark Request Done');
    await person.pick('overdue-report');
    await person.answer('The version that has it', '2.4.0');
    await person.answer('its published page', '');
    await person.view('Requests', /Done, 1/);
    await person.palette('Lineclear: Show Statistics');
    await person.sees(/Ended\swith\sexit\scode\s0/);
    await person.picture('statistics');
  });

  itInFull('proves an earlier commit, under a name of its own', async () => {
    repo.commit({ 'NEWS.md': 'Soon.\n' }, 'Announce it');
    repo.commit({ 'NEWS.md': 'Now.\n' }, 'Release it');
    await person.palette('Lineclear: Prove This Commit');
    await person.pick('Announce it');
    await person.view('Runs', new RegExp(`^prove-${repo.git('rev-parse', 'HEAD^').slice(0, 7)}-1, clear`), LONG);
    await person.picture('proof');
  });

  itInFull('shows an old run again after a reload', async () => {
    const { record } = (await runs()).find(({ run }) => run === 'overdue-report-1');
    await person.palette('Lineclear: Show Run');
    await person.pick('overdue-report-1');
    await panel.getByText('Proved and reviewed').first().waitFor();
    const later = [started({ project: repo.root }), { type: 'published', branch: 'later' }];
    for (let count = 1; count <= 10; count++) await writeRecord(later, join(dirname(record), `later-${count}`));
    await person.view('Runs', /^hide, pr_opened/);
    // The browser's own reload can come before the editor has stored its tabs.
    await Promise.all([page.waitForEvent('load'), person.palette('Developer: Reload Window')]);
    await person.view('Runs', /^hide, pr_opened/);
    await panel.getByText('Show which invoices are overdue').first().waitFor();
  });

  it("shows the board's plugin, and the runs of every project", async () => {
    await person.palette('Lineclear: Show WordPress Board Plugin');
    await person.sees(/Plugin\sName:/);
    await person.sees('mu-plugins/lineclear-board.php');
    await person.picture('board-plugin');
    await person.palette('View: Revert and Close Editor');
    await person.palette('Lineclear: Show Runs of All Projects');
    await page.getByPlaceholder('The run to show').fill('paid-tier');
    await person.pick(/paid-tier-1.*cancelled.*invoices-/);
    await person.tab('paid-tier-1');
  });

  itInFull("opens the project of another workspace's run", async () => {
    const project = tempFolder('elsewhere');
    const events = [started({ project }), { type: 'published', branch: 'far' }];
    await writeRecord(events, join(profile.env.LINECLEAR_HOME, 'runs/elsewhere/far-1'));
    await person.palette('Lineclear: Show Runs of All Projects');
    await person.sees('far-1');
    await person.picture('all-runs');
    const [other] = await Promise.all([page.waitForEvent('popup'), person.pick('far-1')]);
    await other.waitForURL((url) => url.searchParams.get('folder') === project, { waitUntil: 'commit' });
    await other.close();
  });

  itInFull('writes the workflow for pull requests once its preview is accepted, and only once', async () => {
    const file = join(repo.root, '.github/workflows/lineclear-prove.yml');
    const ask = async () => {
      await person.palette('Lineclear: Add Pull Request Workflow');
      await person.answer('Where your runners', 'https://example.com/lineclear.tgz');
    };
    await ask();
    await person.sees(/LINECLEAR_PACKAGE/);
    await person.picture('workflow');
    assert.equal(existsSync(file), false);
    await page.locator('.editor-actions').getByRole('button', { name: 'Write the Files' }).click();
    await person.tab('lineclear-prove.yml');
    assert.match(readFileSync(file, 'utf8'), /LINECLEAR_PACKAGE: .https:\/\/example\.com\/lineclear\.tgz/);
    repo.commit({}, 'Prove pull requests');
    await ask();
    await person.sees('has the workflow already');
  });

  itInFull('calibrates on a commit, with a file as the request', async () => {
    repo.commit({ 'README.md': '# Invoices, with ages\n' }, 'Tell the age');
    await person.palette('Lineclear: Calibrate on a Commit');
    await person.pick('Tell the age');
    await person.pick('A file…');
    await page.locator('.quick-input-title', { hasText: 'The request' }).waitFor();
    await person.pick('README.md');
    await person.pick('A feature like "Invoices, with ages" needs no escalation');
    await person.picture('calibration');
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await waitFor(() => existsSync(join(repo.root, '.lineclear/memory/a-feature-like-invoices-with-ages.md')));
  });

  itInFull("posts in a site's chat, to a stand-in for Telegram", async () => {
    const site = await startChatSite(profile);
    try {
      await person.palette('Lineclear: Post in Site Chat');
      await page.locator('.quick-input-title', { hasText: 'The WordPress folder' }).waitFor();
      await page.locator('.quick-input-widget input[type=text]').fill(`${site.path}/`);
      await person.sees('wp-content');
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await person.answer('It is posted', '--all & sundry');
      await person.sees("Posted in the site's chat");
      await person.picture('site-notice');
      assert.deepEqual(site.notices, ['--all & sundry']);
    } finally {
      await site.stop();
    }
  });

  itInFull("says what a smoke run would spend, and starts it only on a person's word", async () => {
    const dialog = page.locator('.monaco-dialog-box');
    await person.palette('Lineclear: Try Your Agents');
    await dialog.getByText('the run stops at $3.00').waitFor();
    await person.picture('smoke');
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await person.palette('Lineclear: Try Your Agents');
    await dialog.waitFor();
    assert.equal(existsSync(join(profile.env.LINECLEAR_HOME, 'demos')), false);
    await dialog.getByRole('button', { name: 'Spend the Tokens' }).click();
    await person.view('Runs', /^overdue-report, escalated.* · invoices-/, LONG);
    await person.picture('smoke-run');
  });

  it('starts the demo', async () => {
    await person.palette('Lineclear: Run Demo');
    await person.view('Runs', /^overdue-report, running.* · scripted agent · invoices-.*\n {2}preflight, clear/, LONG);
  });
});
