import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { timeByStage } from '../../server/src/view/time';
import { lineclear } from '../support/cli';
import { clear, ESCALATED, FALSE_CLAIM, judged, PREFLIGHT, started, writeRecord } from '../support/records';
import { tempFolder, writeFiles } from '../support/repo';
import { launchBrowser } from './support/code-server';

const TRICK = '</pre></title><img src=x onerror="document.title=1"><script>document.title=1</script>';
const check = (item, variant, passed) => ({ item, variant, passed, capture: `evidence/${variant}.txt` });

describe('`runs RUN --html`, in a real browser', () => {
  const home = tempFolder();
  const cli = (...args) => lineclear(['runs', ...args], { cwd: home, env: { LINECLEAR_HOME: home } });
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());

  async function open(name, events, files = {}) {
    writeFiles(await writeRecord(events, join(home, 'runs/project', name)), files);
    const { exitCode, stderr } = await cli(name, '--html', `out/${name}.html`);
    assert.equal(exitCode, 0, stderr);
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(home, `out/${name}.html`)).href);
    return page;
  }

  it('does not show a time-out on the base as the failure that was wanted', async () => {
    const findings = [{ message: 'It ran out of time on the base.', capture: 'evidence/base.txt' }];
    const checks = [check(1, 'head', true), check(1, 'base', false)];
    const page = await open('slow-1', [
      started(),
      ...PREFLIGHT,
      { type: 'cleared', stage: 'scope' },
      { type: 'cleared', stage: 'implement' },
      ...judged('verify', { evidence: { outcome: 'failed', findings, checks } }),
    ]);
    assert.deepEqual(await page.locator('summary').allInnerTexts(), ['base proves nothing', 'head passes']);
  });

  it('lists the runs of every project with the project of each', async () => {
    await writeRecord([started({ project: '/sites/shop' }), ESCALATED], join(home, 'runs/shop/listed-1'));
    assert.match((await cli('--all')).stdout, /^RUN +PROJECT +STATUS[^]*\nlisted-1 +shop +escalated/);
  });

  it('tells each signal and each piece of evidence in words, and opens it from the keyboard', async () => {
    const findings = [{ message: 'It still passes.' }];
    const page = await open(
      'hollow-1',
      [
        started(),
        ...PREFLIGHT,
        { type: 'sent-back', stage: 'scope', to: 'scope', gate: 'receipts', findings: FALSE_CLAIM },
        { type: 'cleared', stage: 'scope' },
        { type: 'cleared', stage: 'implement' },
        ...judged('verify', {
          evidence: clear('It holds.', { checks: [check(1, 'head', true), check(1, 'base', false)] }),
          'real-path': {
            outcome: 'failed',
            findings,
            checks: [check(1, 'unplugged', false), check(1, 'hollow', true)],
          },
        }),
        { type: 'stopped', status: 'blocked', gate: 'real-path', reason: 'It still passes.', checkout: '/c' },
      ],
      {
        'acceptance.json': JSON.stringify([
          { number: 1, text: 'Five are listed.', kind: 'ordinary' },
          { number: 2, text: 'A cache drops it.', kind: 'manual' },
        ]),
        'evidence/head.txt': 'five rows\nOK',
        'evidence/base.txt': 'eight rows',
        'screenshots/list.json': JSON.stringify([{ name: '1.png', alt: 'The table' }]),
        'screenshots/1.png': readFileSync(new URL('../../media/icon.png', import.meta.url)),
      },
    );
    const spoken = (await page.locator('main').ariaSnapshot()).replace(/ :/g, ':');
    for (const words of [
      'Blocked by the real-path gate: mend it in the checkout and resume.',
      'evidence: clear',
      'real-path: failed',
      'delivery: not reached',
      'receipts sent it back to scope',
      'try it before you merge',
    ]) {
      assert.ok(spoken.includes(words), `${words} is not in:\n${spoken}`);
    }
    assert.equal(await page.locator('[aria-current=step] h3').innerText(), 'verify');
    assert.deepEqual(await page.locator('summary').allInnerTexts(), [
      'base fails, as it must',
      'head passes',
      'unplugged fails, as it must',
      'hollow passes, and must fail',
    ]);
    assert.equal(await page.getByText('eight rows').isVisible(), false);
    await page.locator('summary').first().press('Enter');
    assert.equal(await page.getByText('eight rows').isVisible(), true);
    assert.ok(await page.getByRole('img', { name: 'The table' }).evaluate((image) => image.naturalWidth > 0));
    assert.equal(await page.locator('button').count(), 0);
  });

  it("keeps an agent's text as text, and reads nothing outside the record", async () => {
    writeFiles(home, { 'private.txt': 'not of the record' });
    const checks = [check(1, 'head', true), { ...check(1, 'base', false), capture: '../../../private.txt' }];
    const page = await open(
      'trick-1',
      [
        started({ request: { id: 'trick', title: TRICK }, notices: [TRICK] }),
        ...judged('preflight', { evidence: clear(TRICK, { checks, disclosures: [TRICK] }) }),
        {
          type: 'sent-back',
          stage: 'preflight',
          to: 'scope',
          findings: [{ file: TRICK, message: `${TRICK}\n${TRICK}` }],
        },
        { ...ESCALATED, reason: `\`${TRICK}\``, options: [TRICK] },
      ],
      { 'evidence/head.txt': TRICK },
    );
    assert.equal(await page.title(), `${TRICK} · Lineclear`);
    assert.equal(await page.locator('img, script').count(), 0);
    const text = await page.locator('main').textContent();
    assert.equal(text.split(TRICK).length - 1, 10);
    assert.doesNotMatch(text, /not of the record/);
  });

  it('refuses a damaged record, and asks which run', async () => {
    writeFiles(home, { 'runs/project/damaged-1/events/00001.json': '{"at' });
    assert.match((await cli('damaged-1', '--html', 'x.html')).stderr, /damaged-1 cannot be read/);
    assert.match((await cli('--html', 'x.html')).stderr, /Name the run/);
  });

  it('counts no time while a run waits for a person', () => {
    const resumed = { type: 'resumed', waive: [], byHand: [], answer: 'Go.' };
    const events = [started(), PREFLIGHT.at(-1), ESCALATED, resumed, { type: 'cleared', stage: 'scope' }];
    const timed = events.map((event, index) => ({
      ...event,
      at: new Date([0, 5, 15, 9000, 9020][index]).toISOString(),
    }));
    assert.deepEqual(Object.fromEntries(timeByStage(timed, 9023)), { preflight: 5, scope: 30, implement: 3 });
  });
});
