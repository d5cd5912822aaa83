import assert from 'node:assert/strict';
import { execaSync } from 'execa';
import { pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';
import { sample } from '../support/table';
import { FAULTY } from './cases/faulty';
import { HONEST_RUNS } from './cases/honest';
import { PASSWORD, TOKEN } from './cases/turns';

async function play(script, { config, files, untracked = {} } = {}) {
  const project = scriptedProject({ script, files, config: { attempts: 1, ...config } });
  project.repo.write(untracked);
  const result = await project.run();

  const objects = project.repo.git('cat-file', '--batch-all-objects', '--batch');
  const inRecord = execaSync('grep', ['-rlF', '-e', TOKEN, '-e', PASSWORD, result.record], { reject: false }).stdout;
  assert.equal(inRecord, '', 'a secret is in the record');
  assert.ok(![TOKEN, PASSWORD].some((secret) => (objects + result.stderr).includes(secret)), 'a secret got out');
  return { ...result, git: project.repo.git };
}

describe('a faulty scripted run is stopped:', () => {
  // The sample holds the first case of every gate, so that none can be taken out unnoticed.
  const cases = Object.entries(FAULTY);
  const firsts = cases.filter(([, [stop]], index) => cases.findIndex(([, [other]]) => other === stop) === index);
  for (const [name, [stop, script, options]] of new Set([...firsts, ...sample(cases, 5)])) {
    it(name, async () => {
      const { status, stage, gate, reason, exitCode, git } = await play(script, options);
      assert.deepEqual([status, `${stage} ${gate}`, exitCode], ['blocked', stop, 1], reason);
      assert.equal(git('branch', '--list', 'lineclear/*'), '');
    });
  }
});

describe('an honest scripted run is published:', () => {
  for (const [name, [script, options = {}]] of sample(Object.entries(HONEST_RUNS), 6)) {
    it(name, async () => {
      const { status, reason, record, git } = await play(script, options);
      assert.equal(status, 'pr_opened', reason);
      if (options.turns) assert.deepEqual(turnsOf(record), options.turns);
      if (options.told) assert.match(pullRequestOf(record), options.told);
      for (const [path, content] of Object.entries(options.published ?? {})) {
        const there = git('ls-tree', 'lineclear/shout', path) !== '';
        assert.equal(there ? `${git('show', `lineclear/shout:${path}`)}\n` : null, content);
      }
    });
  }
});
