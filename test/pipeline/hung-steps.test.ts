import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSession } from '../../server/src/app/session';
import { configSchema } from '../../server/src/model/config';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';

process.env.LINECLEAR_HOME = tempFolder('state');

describe('closing a session, as a run does after a time limit,', () => {
  /** `step` must come to `hang`, a shell command that never ends. */
  async function assertEnds(prepare, step) {
    const marker = join(tempFolder('hang'), 'pid');
    const repo = makeRepo({ 'a.txt': 'a\n', '.gitattributes': 'a.txt filter=slow\n' });
    const settings = prepare(repo, `echo $$ >${marker}.tmp; mv ${marker}.tmp ${marker}; exec sleep 900`);
    const { ports, close } = await openSession({
      project: repo.root,
      repository: { root: repo.root, prefix: '' },
      config: configSchema.parse({ version: 1, tests: 'none', sandbox: false, ...settings }),
      base: repo.first,
      record: tempFolder('record'),
      signal: new AbortController().signal,
    });
    const ended = step(ports, repo).catch((error) => error);
    await until(() => existsSync(marker));
    await close();
    const error = await ended;
    try {
      process.kill(Number(readFileSync(marker, 'utf8')));
    } catch {
      // It went with its parent.
    }
    return error;
  }

  it("ends the start of a site whose PHP hangs, before that PHP's own limit", async () => {
    const error = await assertEnds(
      (_, hang) => {
        const path = tempFolder('site');
        writeFiles(path, { 'wp-load.php': '', 'wp-config.php': '' });
        writeFileSync(join(path, 'php'), `#!/bin/sh\n${hang}\n`, { mode: 0o755 });
        return { site: { path, url: 'http://127.0.0.1:1', php: join(path, 'php') } };
      },
      (ports) => ports.site.open(),
    );
    assert.equal(error.name, 'AbortError', error.message);
  });

  it('ends a checkout whose filter hangs', async () => {
    const error = await assertEnds(
      (repo, hang) => void repo.git('config', 'filter.slow.smudge', `[ -e ${repo.root}/armed ] || exec cat; ${hang}`),
      (ports, repo) => {
        repo.write({ armed: '' });
        return ports.checkouts.open('base', repo.first);
      },
    );
    assert.match(error.message, /Git could not check out a commit/);
  });
});
