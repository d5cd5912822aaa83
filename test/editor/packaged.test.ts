import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { lineclear } from '../support/cli';
import { makeRepo, writeFiles } from '../support/repo';
import { waitFor } from '../support/wait-for';
import { editor } from './support/editor';
import { makeProfile, ROOT } from './support/profile';
import { personAt } from './support/window';

const DEMO = join(ROOT, 'server/templates/demo');

/** The demo's scripted agent, held back until the file `go` exists. It escalates the request `paid-tier`. */
const agent = (folder) => `
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
const { LINECLEAR_REQUEST: request, LINECLEAR_ATTEMPT: attempt } = process.env;
if (request !== 'paid-tier') {
  while (!existsSync(${JSON.stringify(join(folder, 'go'))})) await sleep(50);
  await import(${JSON.stringify(join(DEMO, 'script/agent.js'))});
} else if (attempt === '1') {
  console.log('ESCALATE: This is sold in the [paid tier](command:workbench.action.quit).\\n\\n1. Build it all the same.\\n2. Link to the upgrade page (NOT the request).');
} else {
  writeFileSync(${JSON.stringify(join(folder, 'prompt'))}, readFileSync(0));
  await sleep(120_000);
}`;

describe('the packaged extension, in the real editor', function () {
  this.timeout(600_000);
  this.bail();
  const profile = makeProfile({
    settings: {
      'workbench.colorTheme': 'Default Dark Modern',
      'editor.wordWrap': 'on',
      'editor.minimap.enabled': false,
    },
  });
  let repo, window, person, listing;
  const runs = async () =>
    JSON.parse((await lineclear(['runs', '--all', '--json'], { cwd: repo.root, env: profile.env })).stdout);

  before(async () => {
    const sample = await glob('**', { cwd: join(DEMO, 'sample') });
    repo = makeRepo(
      Object.fromEntries(sample.map((path) => [path, readFileSync(join(DEMO, 'sample', path))])),
      'invoices',
    );
    // The package script, less its build: other tests are using what was built.
    const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const vsix = join(profile.folder, 'lineclear.vsix');
    const vsce = execa({ cwd: ROOT, preferLocal: true, stdin: 'ignore' });
    await vsce('vsce', [...scripts.package.split('vsce ')[1].split(' '), '--out', vsix]);
    window = await editor.openWindow(profile, repo.root, vsix);
    listing = await glob('*/**', { cwd: join(profile.folder, 'extensions') });
    person = personAt(window.page);
    await person.ready();
  });

  afterEach(async function () {
    if (this.currentTest.state === 'failed') await person.picture('failure');
  });

  after(async () => {
    for (const { record, run, status } of await runs()) {
      if (status === 'running') await lineclear(['cancel', run], { cwd: record, env: profile.env });
    }
    await window?.close();
  });

  it('ships the program, its templates and the rule pages, and no source', () => {
    const has = (pattern) => listing.some((path) => pattern.test(path));
    for (const wanted of [
      /dist\/lineclear\.js$/,
      /templates\/agents\/scope\.md$/,
      /docs\/rules\/format\.md$/,
      /config\.schema\.json$/,
    ]) {
      assert.ok(has(wanted), String(wanted));
    }
    assert.ok(!has(/\.map$|\.ts$|node_modules/));
  });

  it('sets up a pipeline from the palette', async () => {
    await person.palette('Focus on Runs View');
    await person.sees('Or watch a whole run');
    await person.picture('welcome');
    await person.palette('Lineclear: Set Up Pipeline');
    await person.sees('Tests: npm');
    await person.picture('set-up');
    await person.pick('Write the config');
    // Further questions depend on the machine. The first answer to each is the safe one.
    await waitFor(async () => {
      if (await window.page.locator('.quick-input-title', { hasText: 'Set Up' }).isVisible())
        await window.page.keyboard.press('Enter');
      return window.page.getByText('The pipeline is set up').first().isVisible();
    });
    assert.ok(existsSync(join(repo.root, '.claude/agents/scoper.md')));
    await person.sees('No runs yet');
    await person.picture('configured');
  });

  it('starts a run from the palette, which survives a reload and reaches pr_opened', async () => {
    writeFiles(profile.folder, { 'agent.mjs': agent(profile.folder) });
    const scripted = (vendor) => ({
      kind: 'command',
      command: [process.execPath, join(profile.folder, 'agent.mjs')],
      vendor,
    });
    repo.commit({
      '.lineclear/requests/overdue-report.md': readFileSync(join(DEMO, 'request.md')),
      '.lineclear/config.yml': JSON.stringify({
        version: 1,
        additive: { register: ['src/reports/index.js'], edit: ['README.md'] },
        tests: `"${process.execPath}" --test`,
        docs: { target: 'files' },
        sandbox: false,
        runtimes: { default: scripted('scripted-builder'), review: scripted('scripted-reviewer') },
      }),
    });
    await person.palette('Lineclear: Run Request');
    await person.pick('overdue-report');
    await person.sidebar(/^overdue-report, running at scope · scripted agent[^]*scope, running, agent working/);

    await window.page.reload();
    await person.ready();
    await person.sidebar(/^overdue-report, running at scope/);
    writeFiles(profile.folder, { go: '' });
    const text = await person.sidebar(/^overdue-report, pr_opened[^]*Pull request text/);
    assert.match(text, /scope, clear, \d gates · sent back once/);
    assert.match(repo.git('branch'), /lineclear\/overdue-report/);
    await person.sees('is proved and reviewed');
    await person.picture('finished');
  });

  it('opens the evidence, the spec, the diff and the pull request text', async () => {
    await person.palette('Notifications: Clear All Notifications');
    await person.palette('View: Close All Editors');
    await person.click('Spec');
    await person.sees('blast_radius');
    await person.click('Diff');
    await person.sees(/diff\s--git/);
    await person.click('Pull request text');
    await window.page.locator('.tab', { hasText: 'pull-request.md' }).waitFor();
    await person.picture('pull-request');
    await person.click('preflight');
    await person.click('preflight, passed');
    await person.sees(/preflight:\sclear/);
    await person.picture('evidence');
    await person.click('overdue-report');
  });

  it("takes a new request to an escalation, shows the agent's words as text, and resumes with an option", async () => {
    await person.palette('Lineclear: New Request');
    await person.answer('A short title', 'Paid tier');
    await window.page.locator('.tab.active', { hasText: 'paid-tier.md' }).waitFor();
    await window.page.keyboard.type('Please add sorting.');
    await person.palette('Lineclear: Run Request');
    await person.pick('paid-tier');
    await person.sidebar(/^paid-tier, escalated at scope[^]*2\. Link to the upgrade page/);
    await person.sees('paid-tier (scripted agent) is escalated');
    assert.equal(await window.page.locator('.notification-list-item-message a').count(), 0);

    await person.palette('Lineclear: Resume Run');
    await person.pick('paid-tier');
    await person.sees('Write another answer');
    await person.picture('escalation');
    await person.pick('Option 2');
    const prompt = join(profile.folder, 'prompt');
    await waitFor(
      () => existsSync(prompt) && readFileSync(prompt, 'utf8').includes('Option 2: Link to the upgrade page'),
    );
    assert.match(readFileSync(prompt, 'utf8'), /Please add sorting/);
  });

  it('cancels a run', async () => {
    await person.sidebar(/^paid-tier, running/);
    await person.palette('Lineclear: Cancel Run');
    await person.pick('paid-tier');
    await person.sidebar(/^paid-tier, cancelled at scope/);
  });

  it('runs the demo', async () => {
    await person.palette('Lineclear: Run Demo');
    await person.sidebar(/^overdue-report, running.* · scripted agent · invoices-/);
    await person.sidebar(/^overdue-report, pr_opened/);
  });
});
