import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { secretsInCommand } from '../../server/src/adapters/secrets/commands';
import { composePrompt } from '../../server/src/guidance/prompt';
import { parseConfig } from '../../server/src/model/config';
import { CHECKS, FEATURE, SPEC } from '../support/sample';
import { AGENT_FILES, pullRequestOf, scriptedProject } from '../support/scripted';

const textUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
const withDesign = (text) => SPEC.replace('## Acceptance', `## Design\n${text}\n\n## Acceptance`);

describe('what agents and the pull request are told', () => {
  it('holds each limit and caveat, and nothing of an e-mail but its subject and its wish', async () => {
    const mail =
      'From: Jane Doe <jane@example.com>\nSubject: Re: Shout it\n\nPlease shout at my sister. My password is sunshine.\n\nRegards,\nJane Doe\n555 010 4477';
    const address = 'https://user:pw@example.com';
    const spec = withDesign(`${'- A step.\n'.repeat(8)}- See ${address}.\nKnown limits:\n- No whispers.\n- No feeds.`);
    const caveats = ['test not run', 'The paged view is not exercised', 'I guessed at the wording'];
    const neverHears = ['Jane', 'sunshine', '4477'];
    const { run, repo } = scriptedProject({
      files: { '.lineclear/requests/shout.md': mail },
      config: { tests: 'none' },
      script: {
        scope: [
          { say: spec.replace('blast_radius: additive', ''), neverHears },
          { say: `I guessed at the wording.\n\n${spec}`, hears: [address] },
        ],
        implement: [
          { files: { ...FEATURE, 'stray.js': '1' }, say: 'Added it; test not run.' },
          { files: { 'stray.js': null }, say: 'Removed the stray file.' },
        ],
        verify: [{ files: CHECKS, say: `The paged view is not exercised.\n${'Checked a row.\n'.repeat(3000)}` }],
        review: [{ say: '{ "verdict": "approve", "summary": "I skimmed the checks." }', hears: caveats, neverHears }],
      },
    });
    const { status, reason, record } = await run();
    assert.equal(status, 'pr_opened', reason);
    const limits = pullRequestOf(record).split('## Open limits')[1].split('<details>')[0];
    assert.match(limits, /\n- No whispers\.\n- No feeds\.\n/);
    for (const caveat of [...caveats, 'I skimmed the checks']) assert.ok(limits.includes(caveat), caveat);
    assert.equal(repo.git('log', '-1', '--format=%s', 'lineclear/shout'), 'Shout the greeting');
    assert.doesNotMatch(textUnder(record) + repo.git('show', 'lineclear/shout'), /Jane|sunshine|4477/);
    assert.match(pullRequestOf(record), /Request<\/summary>\s+It came as an e-mail/);
    assert.doesNotMatch(pullRequestOf(record), /sister/);
    assert.ok(!textUnder(record).includes(address));
  });

  it("holds no secret of a command, though a resumed run's commands get it", async () => {
    const secrets = ['plum-Tart-91', 'k9x', 'fig-Roll-77'];
    const { repo, cli, json, home } = scriptedProject({
      config: { sandbox: true },
      files: {
        '.gitignore': 'config.local.yml\n.lineclear/memory/\n',
        '.lineclear/originals.json': JSON.stringify(AGENT_FILES),
        'db.sh': 'echo "signing in with $DB_PASSWORD"; test ${#DB_PASSWORD} = $1',
      },
      script: {
        scope: [{ say: 'ESCALATE: Which one?\n- This.\n- That.', neverHears: secrets }, { say: SPEC }],
        implement: [
          {
            files: FEATURE,
            sh: 'test -z "$(cat ../unredacted/pinned.json)"',
            hears: ['DB_PASSWORD=[REDACTED] sh db.sh 12'],
            neverHears: secrets,
          },
        ],
      },
    });
    repo.write({
      '.lineclear/config.local.yml': `tests: DB_PASSWORD=plum-Tart-91 sh db.sh 12 && node --test\nstatic: ['DB_PASSWORD=k9x sh -c "test \\\${#DB_PASSWORD} = 3"']\n`,
      '.lineclear/memory/db.md': '---\ncommand: DB_PASSWORD=fig-Roll-77 sh db.sh 11\n---\nKeep the database.',
    });
    await cli(['init', '--yes', '--upgrade']);
    assert.match(repo.git('diff', '--stat'), /implement\.md/);
    repo.commit();
    const guidance = (await cli(['guidance', 'implement'])).stdout;
    const stopped = await json(['run', 'shout']);
    assert.equal(stopped.status, 'escalated', stopped.reason);
    repo.write({ '.lineclear/config.local.yml': null });
    const { status, reason } = await json(['resume', 'shout', '--answer', 'This.']);
    assert.equal(status, 'pr_opened', reason);
    const kept = [guidance, textUnder(home), repo.git('log', '--all', '-p')].join('\n');
    for (const secret of secrets) assert.ok(!kept.includes(secret), secret);

    const refused = await cli(['remember', 'Keep it.', '--command', 'DB_PASSWORD=plum-Tart-91 true']);
    assert.match(refused.stderr, /A command holds a secret/);
  });

  it('holds no value of a settings file that lies deep in a `copy` folder', async () => {
    const { repo, cli } = scriptedProject({ config: { copy: ['out'] } });
    repo.write({ 'out/a/b/c/d/e/f/.env': 'DB_PASSWORD=plum-Tart-91\n' });
    assert.equal((await cli(['redact'], { input: 'got plum-Tart-91' })).stdout, 'got [REDACTED]');
  });

  it('knows where a secret stands in a command', () => {
    for (const [command, ...secrets] of [
      ['DB_PASSWORD=abc123 npm test', 'abc123'],
      ['export API_TOKEN="a b c 123"; make', 'a b c 123'],
      ["sh -c 'DB_PASS=abc123 npm test'", 'abc123'],
      ['wp core install --admin_password abc123 --url=x', 'abc123'],
      ['mysql -u root -pabc123 db && DATABASE_URL=mysql://u:def456@db/x make', 'abc123', 'def456'],
      ['curl -H "X-Api-Key: abc123def" localhost', 'abc123def'],
      ['DB_PASSWORD=$PW TOKEN=$token MYSQL_PASSWORD=root NODE_ENV=test npm test -- --passWithNoTests --grep token'],
    ])
      assert.deepEqual([...new Set(secretsInCommand(command).map(({ value }) => value))].sort(), secrets, command);
  });

  it('is bounded for a change of 150 files, and names what the reviewer must read', async () => {
    const body = `module.exports = '${'a long generated table '.repeat(400)}';\n`;
    const many = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`src/data/${index}.js`, body]));
    const spec = SPEC.replace('new: [', `new: [${Object.keys(many).join(', ')}, `);
    const hears = [
      'READ  new     src/data/99.js',
      'shown edited  src/registry.js',
      '+  shout,',
      'Your checkout holds all',
    ];
    const { run } = scriptedProject({
      config: { tests: 'none' },
      script: {
        scope: [{ say: spec }],
        implement: [{ files: { ...FEATURE, ...many } }],
        review: [{ say: '{ "verdict": "approve" }', hears, neverHears: ['+++ b/src/data/99.js'] }],
      },
    });
    const { status, reason, record } = await run();
    assert.equal(status, 'pr_opened', reason);
    assert.ok(pullRequestOf(record).length < 60_000);
  });

  it('is bounded whatever else is large', () => {
    const text = 'A line of text.\n'.repeat(600);
    const many = (make) => Array.from({ length: 2000 }, (_, index) => make(index));
    const diff = many((index) => `diff --git a/src/${index}/a.js b/src/${index}/a.js\nindex 1..2\n${text}`).join('');
    const prompt = composePrompt({
      ...{ role: 'review', agentBody: '', references: [], waived: [], decisions: [], diff },
      config: parseConfig('version: 1\ntests: none').config,
      request: { id: 'a', title: 'A', body: 'A' },
      instructions: [{ path: 'CLAUDE.md', text: diff }],
      spec: diff,
      draft: { path: 'docs/a.md', text: diff },
      checks: many((index) => ({ path: `${index}.js`, text })),
      evidence: many((item) => ({ item, variant: 'head', passed: true, output: text })),
      disclosures: many(() => text),
      retry: { from: 'review', lastAnswer: diff, findings: many(() => ({ message: text })) },
    });
    assert.ok(prompt.length < 620_000, String(prompt.length));
  });
});
