import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { runsFolder } from '../../server/src/record/home';
import { ESCALATED, PREFLIGHT, started, writeRecord } from '../support/records';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { itInFull } from '../support/table';
import { waitFor } from '../support/wait-for';
import { startChatSite } from './support/chat-site';
import { makeInvoices, weekFiles } from './support/invoices';
import { openPackagedEditor } from './support/packaged';
import { steps } from './support/steps';

/** For a wait that spans several stages of a run. */
const LONG = 400;

describe("a maintainer's week, with the packaged extension in the real editor", function () {
  this.timeout(900_000);
  const step = steps();
  let repo, workspace, editor, profile, page, person, panel, runs;
  const button = (name) => panel.getByRole('button', { name }).first();
  const openFolders = (...paths) =>
    writeFileSync(workspace, JSON.stringify({ folders: paths.map((path) => ({ path })) }));
  const recordIn = (project, run) => join(profile.env.LINECLEAR_HOME, 'runs', basename(runsFolder(project)), run);

  before(async () => {
    repo = makeInvoices();
    workspace = join(tempFolder(), 'week.code-workspace');
    openFolders(repo.root);
    editor = await openPackagedEditor(workspace, { title: 'invoices' });
    ({ profile, page, person, runs } = editor);
    ({ panel } = person);
  });

  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    await person.picture(`failure-${this.currentTest.title.slice(0, 20).replace(/\W+/g, '-')}`);
    // A list or a dialog that is left open would fail the next test too.
    for (let count = 0; count < 3; count++) await page.keyboard.press('Escape');
  });

  after(() => editor?.close());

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
    await person.showSidebar();
    await person.sees('Or watch a whole run');
    await person.picture('walkthrough');
  });

  const setUp = step(
    'sets up a pipeline, with one answer changed, and writes nothing before its preview is accepted',
    {},
    async () => {
      await person.palette('Lineclear: Set Up Pipeline');
      await person.pick('Source');
      await page.locator('.quick-input-message', { hasText: 'Folders, with commas' }).waitFor();
      await page.locator('.quick-input-widget input[type=text]').fill('scr');
      await person.sees('The source folder "scr" does not exist');
      await person.picture('no-such-folder');
      await page.keyboard.press('Escape');
      await person.pick('May change freely');
      await person.answer('such as a readme', 'README.md, NEWS.md');
      await person.sees('README.md, NEWS.md');
      await page.keyboard.press('Escape');
      await person.palette('Lineclear: Set Up Pipeline');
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
      await person.palette('Notifications: Clear All Notifications');
      await page.locator('.notification-toast', { hasText: 'Set-up will write' }).waitFor({ state: 'hidden' });
      assert.equal(repo.git('status', '--porcelain'), '');
      await write.click();
      await person.sees('The pipeline is set up');
      // Only the last lines of `doctor` are sure to be in sight.
      await person.sees(/Ended\swith\sexit\scode\s2/);
      assert.match(readFileSync(join(repo.root, '.lineclear/config.yml'), 'utf8'), /NEWS\.md/);
      await person.sees('No requests yet');
      await person.picture('configured');
      await person.palette('Terminal: Kill All Terminals');
      await person.palette('Notifications: Clear All Notifications');
      await person.palette('View: Close All Editors');
    },
  );

  const ranked = step('ranks the requests, and queues the one that is picked', { after: [setUp] }, async () => {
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

  const startedRun = step(
    'starts a run from the palette, and shows what its agent does, through a reload',
    { after: [ranked] },
    async () => {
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
    },
  );

  const answered = step(
    'shows an escalation, opens a citation, and resumes with one click on an option',
    { after: [startedRun] },
    async () => {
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
    },
  );

  const finished = step(
    'leads from a blocked run to the failing line, and takes the fix that was made there',
    { after: [answered] },
    async () => {
      await person.view('Needs You', /^overdue-report, blocked by additive.*\n {2}index\.js:10/, LONG);
      await panel.getByText('mend it in the checkout and resume').waitFor();
      await person.picture('blocked');
      await button('src/reports/index.js:10').click();
      await person.tab('index.js (overdue-report-1)');
      await page.locator('.monaco-diff-editor').getByText('The additive gate').first().waitFor();
      assert.doesNotMatch(await page.locator('.monaco-workbench').innerText(), /ESCALATE|RESCOPE/);
      await person.picture('failing-line');
      await page.locator('.view-line', { hasText: 'reports.reverse' }).click();
      await page.keyboard.press('ControlOrMeta+Shift+K');
      await page.locator('.tab.active.dirty').waitFor();
      await person.click('Needs You', 'Resume');
      const text = await person.view('Runs', /^overdue-report, branch ready[^]*Pull request text/, LONG);
      assert.match(text, /scope, clear, \d+ gates · sent back once/);
      await person.view('Requests', /Branch ready, 1/);
      assert.doesNotMatch(repo.git('show', 'lineclear/overdue-report:src/reports/index.js'), /reverse/);
    },
  );

  step('shows the finished report, the change with its review, and the evidence', { after: [finished] }, async () => {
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

  step('leads from a request to its run', { after: [finished] }, async () => {
    await page.locator('[aria-label^="Show which invoices are overdue"] .monaco-tl-twistie').click();
    await person.click('Requests', 'Show its run');
    await person.tab('overdue-report-1');
    await person.palette('View: Close All Editors');
  });

  const cancelled = step(
    "keeps an agent's words as text, waives a file, and cancels",
    { after: [ranked] },
    async () => {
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
      await person.click('Needs You', 'Waive src/money.js');
      await person.dialog.getByText('Waive src/money.js for paid-tier-1?').waitFor();
      await person.picture('waive');
      await person.dialog.getByRole('button', { name: 'Cancel' }).click();
      assert.equal((await runs())[0].status, 'escalated');
      await button('Waive src/money.js').click();
      await person.dialog.getByRole('button', { name: 'Waive and Resume' }).click();
      const prompt = join(profile.folder, 'prompt');
      await waitFor(() => existsSync(prompt) && readFileSync(prompt, 'utf8').includes('Waived: src/money.js'));
      assert.match(readFileSync(prompt, 'utf8'), /Please add sorting/);
      await person.palette('Lineclear: Cancel Run');
      await person.pick('paid-tier');
      await person.view('Runs', /^paid-tier, cancelled at scope/);
    },
  );

  step('shows a damaged record as one unreadable run, and discards it', { after: [cancelled] }, async () => {
    const [{ record }] = await runs();
    writeFiles(dirname(record), { 'damaged-1/events/00001.json': '{"at' });
    await person.view('Runs', /^damaged-1, unreadable\npaid-tier, cancelled/);
    await person.palette('Lineclear: Discard Run');
    await person.pick('damaged-1');
    await page.getByRole('button', { name: 'Discard', exact: true }).click();
    await person.view('Runs', /^paid-tier/);
  });

  step(
    'keeps corrections on request, marks a request done, and shows statistics',
    { after: [finished], define: itInFull },
    async () => {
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
    },
  );

  step('proves an earlier commit, under a name of its own', { after: [ranked], define: itInFull }, async () => {
    repo.commit({ 'NEWS.md': 'Soon.\n' }, 'Announce it');
    repo.commit({ 'NEWS.md': 'Now.\n' }, 'Release it');
    await person.palette('Lineclear: Prove This Commit');
    await person.pick('Announce it');
    await person.view('Runs', new RegExp(`^prove-${repo.git('rev-parse', 'HEAD^').slice(0, 7)}-1, clear`), LONG);
    await person.picture('proof');
  });

  step('shows an old run again after a reload', { after: [finished], define: itInFull }, async () => {
    const { record } = (await runs()).find(({ run }) => run === 'overdue-report-1');
    await person.palette('Lineclear: Show Run');
    await person.pick('overdue-report-1');
    await panel.getByText('Proved and reviewed').first().waitFor();
    const later = [started({ project: repo.root }), { type: 'published', branch: 'later' }];
    for (let count = 1; count <= 10; count++) await writeRecord(later, join(dirname(record), `later-${count}`));
    await person.view('Runs', /^hide, branch ready/);
    // The browser's own reload can come before the editor has stored its tabs.
    await Promise.all([page.waitForEvent('load'), person.palette('Developer: Reload Window')]);
    await person.view('Runs', /^hide, branch ready/);
    await panel.getByText('Show which invoices are overdue').first().waitFor();
  });

  step("shows the board's plugin, and the runs of every project", { after: [cancelled] }, async () => {
    await person.palette('Lineclear: Show WordPress Board Plugin');
    await person.sees(/Plugin\sName:/);
    await person.sees('mu-plugins/lineclear-board.php');
    await person.picture('board-plugin');
    await person.palette('View: Revert and Close Editor');
    await person.palette('Lineclear: Show Runs of All Projects');
    await page.getByPlaceholder('The run to show').fill('paid-tier');
    await person.pick(/paid-tier-1.*invoices · cancelled/);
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

  step(
    'writes the workflow for pull requests once its preview is accepted, and only once',
    { after: [setUp], define: itInFull },
    async () => {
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
    },
  );

  step('calibrates on a commit, with a file as the request', { after: [ranked], define: itInFull }, async () => {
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
      // The dialog's first listing replaces what has been typed, so wait for it.
      const listed = (name) => page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first().waitFor();
      await listed('..');
      await page.locator('.quick-input-widget input[type=text]').fill(`${site.path}/`);
      await listed('wp-content');
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await person.answer('It is posted', '--all & sundry');
      await person.sees("Posted in the site's chat");
      await person.picture('site-notice');
      assert.deepEqual(site.notices, ['--all & sundry']);
    } finally {
      await site.stop();
    }
  });

  step(
    "opens a request again when its run is discarded, and shows a pruned branch's change",
    { after: [finished, cancelled] },
    async () => {
      await person.view('Requests', /Blocked, 1\n +Paid tier/);
      await person.palette('Lineclear: Discard Run');
      await person.search('The run to discard', 'paid-tier-1');
      await person.dialog.getByRole('button', { name: 'Discard', exact: true }).click();
      await person.view('Requests', /^(?![^]*Blocked)[^]*Open, 1/);

      repo.git('branch', '-D', 'lineclear/overdue-report');
      repo.git('reflog', 'expire', '--expire=now', '--all');
      repo.git('gc', '-q', '--prune=now');
      await person.palette('Lineclear: Show Changes');
      await person.search('The run', 'overdue-report-1');
      await person.tab('change.diff');
      await person.sees('This is the change as its record keeps it');
      await person.sees(/diff\s--git/);
      await person.picture('pruned');
    },
  );

  // After the last test that picks `overdue-report-1`, since the sample's run has that name too.
  step(
    "says what a smoke run would spend, and starts it only on a person's word",
    { after: [ranked], define: itInFull },
    async () => {
      const { dialog } = person;
      await person.palette('Lineclear: Try Your Agents');
      await dialog.getByText('the run stops at $3.00').waitFor();
      await person.picture('smoke');
      await dialog.getByRole('button', { name: 'Cancel' }).click();
      await person.palette('Lineclear: Try Your Agents');
      await dialog.waitFor();
      assert.equal(existsSync(join(profile.env.LINECLEAR_HOME, 'demos')), false);
      await dialog.getByRole('button', { name: 'Spend the Tokens' }).click();
      await person.view('Runs', /^overdue-report, invoices-.* · escalated/, LONG);
      await person.picture('smoke-run');
    },
  );

  it('gives its terminals the command line', async () => {
    await person.palette('Terminal: Create New Terminal');
    await page.locator('.terminal-wrapper.active .xterm.focus').waitFor();
    await page.keyboard.type('lineclear --version | sed s/^/version-/\n');
    await person.sees(/version-\d+\.\d+/);
    await person.palette('Terminal: Kill All Terminals');
  });

  step(
    'names the project wherever two folders could be mistaken, and offers old runs',
    { after: [setUp] },
    async () => {
      const blog = makeRepo({ 'notes.txt': 'Ideas\n' }, 'blog').root;
      const name = basename(blog);
      const story = (id, more, ...events) => [
        started({ project: blog, request: { id, title: id }, ...more }),
        ...events,
      ];
      const specReady = { type: 'stopped', status: 'clear', reason: 'The spec cleared its gates.' };
      const published = { type: 'published', branch: 'b' };
      await writeRecord(story('oldest', {}, published), recordIn(blog, 'oldest-1'));
      for (let count = 1; count <= 10; count++)
        await writeRecord(story('post', {}, published), recordIn(blog, `post-${count}`));
      await writeRecord(story('tags', { until: 'scope' }, ...PREFLIGHT, specReady), recordIn(blog, 'tags-1'));
      await writeRecord(story('feed', {}, ...PREFLIGHT, ESCALATED), recordIn(blog, 'feed-1'));
      await person.palette('Notifications: Clear All Notifications');
      openFolders(repo.root, blog);
      await person.view('Needs You', new RegExp(`^feed, ${name} · escalated[^]*\\ntags, .*${name} · spec ready`));

      await person.palette('Lineclear: Show Run');
      await page.getByPlaceholder('The run to show').fill('oldest');
      await person.pick(new RegExp(`oldest-1.*${name} · branch ready`));
      await person.tab(`oldest-1 in ${name}`);
      await panel.getByText(`project ${name}`).waitFor();
      await person.click('Needs You', 'tags');
      await button('Build it').waitFor();
      await person.picture('two-folders');
      await person.palette('Lineclear: Discard Run');
      await person.pick('feed-1');
      await person.dialog.getByText(`Discard feed-1 in ${name}?`).waitFor();
      await person.picture('discard');
      await person.dialog.getByRole('button', { name: 'Cancel' }).click();

      await person.openFile(join(blog, 'notes.txt'));
      await person.palette('Lineclear: New Request');
      await person.sees('has the open file · not set up');
      await person.picture('which-project');
      await page.keyboard.press('Enter');
      await person.answer('A short title', 'Drafts');
      await person.tab('drafts.md');
      assert.deepEqual(
        [blog, repo.root].map((root) => existsSync(join(root, '.lineclear/requests/drafts.md'))),
        [true, false],
      );
      openFolders(repo.root);
    },
  );

  it('checks a plan and proves uncommitted work with no set-up, and marks the line that no test holds', async () => {
    const shop = makeRepo({ 'package.json': '{ "scripts": { "test": "node --test" } }', 'src/postage.js': '' }, 'shop');
    shop.write({
      'plan.md': `# Free postage for members

Postage is worked out in \`src/postage.js\`.

The project has no \`postage\` function yet.

The limit of 50 is read from \`src/settings.js:12\`.
`,
      'src/postage.js': 'exports.postage = (total) => {\n  if (total >= 50) return 0;\n  return 5;\n};\n',
      'test/postage.test.js': `const { postage } = require('../src/postage');
require('node:test').test('postage', () => require('node:assert').deepEqual([postage(10), postage(90)], [5, 0]));
`,
    });
    openFolders(repo.root, shop.root);
    await person.showSidebar();
    await person.palette('View: Close All Editors');
    await person.palette('Notifications: Clear All Notifications');
    await person.openFile(join(shop.root, 'plan.md'));
    await person.palette('Lineclear: Check Claims in This File');
    await person.sees(/Statements: 1 confirmed, 2 refuted/);
    await person.picture('false-statements');
    await person.palette('View: Toggle Panel Visibility');
    await person.palette('Notifications: Clear All Notifications');

    await person.openFile(join(shop.root, 'src/postage.js'));
    await person.palette('Lineclear: Prove My Changes');
    await person.pick(basename(shop.root));
    await person.view('Runs', /^prove-working-tree-1, .*clear · 1 unproved line/m, LONG);
    const mark = page.locator('.editor-instance .squiggly-warning');
    await mark.hover({ force: true });
    await person.sees(/Unproved: .*every test still passes/);
    await person.picture('unproved-mark');

    await person.palette('Lineclear: Show Run');
    await person.pick('prove-working-tree-1');
    await panel.getByText('if (total >= 50) return 0;').first().waitFor();
    await panel.locator('header').getByText('1 changed line is unproved').waitFor();
    await person.picture('unproved-picture');
    await button('src/postage.js:2').click();
    await person.tab('postage.js');
    await mark.waitFor();
    shop.write({ 'src/postage.js': 'exports.postage = () => 5;\n' });
    await mark.waitFor({ state: 'detached' });
    openFolders(repo.root);
  });

  it('starts the demo', async () => {
    await person.palette('Lineclear: Run Demo');
    await person.view('Runs', /^overdue-report, invoices-.* · running.* · scripted agent\n {2}preflight, clear/, LONG);
  });
});
