import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { readPinned } from '../../server/src/adapters/records';
import { readOriginals } from '../../server/src/app/init/upgrade';
import { parseRequest } from '../../server/src/model/request';
import { parseSpec } from '../../server/src/model/spec';
import { readEvents } from '../../server/src/record/log';
import { refuses, rowsOf, succeeds } from '../board/support';
import { fingerprint } from '../site/setup-support';
import { writeFiles } from '../support/repo';
import { eventsOf, turnsOf } from '../support/scripted';
import { sample } from '../support/table';
import { FOLDER, RELEASES, unpack } from './fixture';

const read = (...path) => readFileSync(join(...path), 'utf8');
const only = ({ root }, pattern) => {
  const found = globSync(pattern, { cwd: root, dot: true, absolute: true, onlyFiles: false, expandDirectories: false });
  assert.equal(found.length, 1, pattern);
  return found[0];
};

assert.ok(RELEASES.includes('1.0'));
for (const release of RELEASES) {
  describe(`what release ${release} stored`, () => {
    let machine;
    before(() => (machine = unpack(release)));

    it('names no folder of the machine that wrote it', () => {
      for (const part of readdirSync(join(FOLDER, release)))
        assert.doesNotMatch(read(FOLDER, release, part), /(?<![\w.-])\/(tmp|home|root|work|Users|opt)\//, part);
    });

    it('has a config, agent files, a spec and a correction that lint clean', async () => {
      assert.deepEqual(JSON.parse(await succeeds(machine, 'lint', '--format', 'json')), []);
      const { spec } = parseSpec(read(machine.cwd, '.lineclear/specs/shout.md'));
      assert.deepEqual(spec.files, { new: ['src/formats/shout.js'], register: ['src/registry.js'], edit: [] });
      assert.equal(spec.acceptance.length, 3);
    });

    it('gives agents its correction and policy, and knows its agent files as written', async () => {
      assert.match(await succeeds(machine, 'guidance', 'implement'), /Leave the console alone/);
      const originals = Object.entries(await readOriginals(machine.cwd));
      assert.equal(originals.length, 7);
      for (const [path, text] of originals) assert.equal(text, read(machine.cwd, path));
      const { policy } = await readPinned(only(machine, 'state/runs/*/shout-1'));
      assert.equal(policy, read(machine.cwd, '.lineclear/policy.md'));
    });

    it('has a board with its requests, states and shortlist, and tells nobody twice', async () => {
      const rows = Object.values(await rowsOf(machine));
      assert.deepEqual(
        rows.map(({ title, state, votes, run, triage }) => [title, state, votes, run, triage.rank]),
        [
          ['Whisper the greeting', 'queued', 0, null, 3],
          ['A loud greeting', 'blocked', 3, 'loud-1', 1],
          ['Shout the greeting', 'done', 1, 'shout-1', 2],
        ],
      );
      assert.match(await succeeds(machine, 'notify-requesters'), /nobody left to tell/);
    });

    it('has records that are read with nothing left out, and drawn', async () => {
      const runs = JSON.parse(await succeeds(machine, 'runs', '--json'));
      assert.deepEqual(
        runs.map(({ run, status, stage, branch }) => [run, status, stage, branch]),
        [
          ['loud-1', 'waiting', 'review', null],
          ['shout-1', 'pr_opened', 'publish', 'lineclear/shout'],
        ],
      );
      for (const { record } of runs) {
        assert.deepEqual(await readEvents(record), eventsOf(record));
        const stored = JSON.parse(read(record, 'pinned.json'));
        // A key that the release did not have yet takes its default.
        stored.config.allow.read ??= [];
        stored.config.budget.mutants_seconds ??= 300;
        stored.config.keep_proof ??= true;
        assert.deepEqual(JSON.parse(JSON.stringify(await readPinned(record))), stored);
      }
      await succeeds(machine, 'runs', 'shout-1', '--html', join(machine.root, 'run.html'));
      for (const shown of ['in capitals', 'HELLO, WORLD', 'Build it for everyone', 'Name the function'])
        assert.ok(read(machine.root, 'run.html').includes(shown), shown);
    });

    it('has a site whose guidance, memory and project are found', async () => {
      assert.match(await succeeds(machine, 'guidance', '--wp-path', machine.site), /Public post types/);
      await succeeds(machine, 'site', 'request', 'echo', 'Say it twice.', '--wp-path', machine.site);
      assert.match(read(machine.cwd, '.lineclear/requests/echo.md'), /Say it twice/);
    });

    it('has a stopped run that goes on from its unpublished work', async () => {
      const own = unpack(release);
      const { status, record, branch } = JSON.parse(await succeeds(own, 'resume', 'loud-1', '--json'));
      assert.equal(status, 'pr_opened');
      assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'document', 'review', 'review']);
      const { stdout } = execaSync('git', ['show', `${branch}:src/formats/shout.js`], { cwd: own.cwd });
      assert.match(stdout, /toUpperCase/);
      assert.equal((await rowsOf(own)).loud.state, 'pr_opened');
    });
  });
}

describe('a newer format', () => {
  const NEWER = /(format (2|99), which|`version: 2`) is newer than this Lineclear reads\. Update Lineclear\./;
  const yaml = (text) => `${text.replace('version: 1', 'version: 2')}future: true\n`;
  const markdown = (text) =>
    `---\nlineclear: 2\nfuture: true\n${text.startsWith('---\n') ? text.slice(4) : `---\n${text}`}`;
  const json = (text) => JSON.stringify({ ...JSON.parse(text), format: 99, future: [] });

  function withNewer(pattern, change) {
    const machine = unpack(RELEASES.at(-1));
    const file = only(machine, pattern);
    writeFileSync(file, change(read(file)));
    return { ...machine, file };
  }

  const CASES = {
    'a config': ['greeter/.lineclear/config.yml', yaml, 'run whisper'],
    'a request': ['greeter/.lineclear/requests/whisper.md', markdown, 'run whisper'],
    'a spec': ['greeter/.lineclear/specs/shout.md', markdown, 'prove lineclear/shout --spec plan.md'],
    'a correction': ['greeter/.lineclear/memory/*.md', markdown, 'run whisper'],
    'a policy': ['greeter/.lineclear/policy.md', markdown, 'run whisper'],
    'an agent file': ['greeter/.claude/agents/scoper.md', markdown, 'run whisper', 'init --yes --upgrade'],
    'the originals': ['greeter/.lineclear/originals.json', json, 'init --yes --upgrade'],
    'a record': [
      'state/runs/*/loud-1/events/00001.json',
      json,
      'run loud',
      'resume loud-1',
      'cancel loud-1',
      'discard loud-1',
    ],
    "a request's state": ['state/boards/*/requests/whisper/1.json', json, 'work', 'run whisper'],
    'a shortlist': ['state/boards/*/triage/last/1.json', json, 'requests'],
    'the notices': ['state/boards/*/notices/shout/2.json', json, 'notify-requesters'],
    'a site': ['state/sites/*/site.json', json, 'site setup --wp-path ../public', 'run whisper'],
  };
  for (const [what, [pattern, change, ...commands]] of sample(Object.entries(CASES), 5)) {
    it(`of ${what} is refused, and nothing is written`, async () => {
      const machine = withNewer(pattern, change);
      writeFiles(machine.cwd, { 'plan.md': read(machine.cwd, '.lineclear/specs/shout.md') });
      const stored = () => fingerprint(machine.state, join(machine.cwd, '.lineclear'), join(machine.cwd, '.claude'));
      const before = stored();
      for (const command of commands) await refuses(machine, command.split(' '), NEWER);
      assert.equal(stored(), before);
    });
  }

  it('is the only finding of lint in its file', async () => {
    const machine = withNewer('greeter/.lineclear/specs/shout.md', (text) =>
      markdown(text).replace('0 hits', '9 hits'),
    );
    const findings = JSON.parse((await machine.cli(['lint', '--format', 'json'])).stdout);
    assert.deepEqual(
      findings.map(({ file, line, rule }) => [file, line, rule]),
      [['.lineclear/specs/shout.md', 2, 'format']],
    );
    assert.match(findings[0].message, NEWER);
  });

  it('of a record hides no other, and keeps its request, since it may be running', async () => {
    const machine = withNewer('state/runs/*/loud-1/events/00001.json', json);
    const board = only(machine, 'state/boards/*');
    const { claim } = JSON.parse(read(board, 'requests/loud/3.json'));
    const again = JSON.stringify({ ...JSON.parse(read(board, 'requests/loud/2.json')), step: 4 });
    writeFiles(board, { 'requests/loud/4.json': again, [`claims/${claim}.json`]: '{ "pid": 1, "host": "gone" }' });
    assert.equal((await rowsOf(machine)).loud.state, 'in_progress');
    const [finished, newer] = JSON.parse(await succeeds(machine, 'runs', '--json'));
    assert.deepEqual([finished.status, basename(newer.record)], ['pr_opened', 'loud-1']);
    assert.match(newer.reason, NEWER);
  });

  it("is not a request's own `version` or `format`", () => {
    assert.equal(parseRequest('export', '---\nversion: 4\nformat: 3\n---\nAs CSV, please.').title, 'As CSV, please.');
  });
});
