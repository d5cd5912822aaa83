import assert from 'node:assert/strict';
import { chmodSync, writeFileSync } from 'node:fs';
import { githubPulls as gitHubService } from '../../server/src/adapters/forges/github/pulls';
import { addressOf } from '../../server/src/adapters/hosting/address';
import { createApi } from '../../server/src/adapters/hosting/api';
import { Outage } from '../../server/src/engine/outage';
import { Refused } from '../../server/src/adapters/hosting/errors';
import { signIn } from '../../server/src/adapters/hosting/sign-in';
import { Reply, startGitHub } from '../support/github';
import { tempFolder } from '../support/repo';

const PULLS = 'GET /repos/{owner}/{repo}/pulls';
const COMMENT = 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments';

describe("a forge's address", () => {
  for (const [settings, remote, api] of [
    [{ kind: 'github' }, 'git@github.com:acme/shop.git', 'https://api.github.com'],
    [{ kind: 'github' }, 'git@github-work:acme/shop', 'https://api.github.com'],
    [{ kind: 'github' }, 'https://me:secret@github.com/acme/shop/', 'https://api.github.com'],
    [{ kind: 'github' }, 'https://git.acme.test/acme/shop.git', 'https://git.acme.test/api/v3'],
    [{ kind: 'github', url: 'https://api.github.com/', repo: 'acme/shop' }, undefined, 'https://api.github.com'],
    [{ kind: 'gitea' }, 'http://acme.test:3000/git/acme/shop.git', 'http://acme.test:3000/git/api/v1'],
    [{ kind: 'gitea' }, 'ssh://git@acme.test:2222/acme/shop.git', 'https://acme.test/api/v1'],
  ])
    it(`is read from ${remote ?? 'the config'}`, () => {
      const found = addressOf(settings, remote);
      assert.deepEqual([found.api, found.owner, found.repo], [api, 'acme', 'shop']);
    });

  it('is never guessed from a folder', () =>
    assert.throws(() => addressOf({ kind: 'gitea' }, '/srv/acme/shop.git'), /Set `forge.url` and `forge.repo`/));
});

describe('signing in', () => {
  const real = process.env;
  afterEach(() => (process.env = real));
  const source = async (kind, url, env) => {
    process.env = { PATH: tempFolder(), ...env };
    return (await signIn(addressOf({ kind, url, repo: 'acme/shop' }, undefined))).source;
  };

  it('takes our own variable, then the usual ones, then gh', async () => {
    const PATH = tempFolder();
    writeFileSync(`${PATH}/gh`, '#!/bin/sh\n[ "$*" = "auth token --hostname github.com" ] && echo made-up\n');
    chmodSync(`${PATH}/gh`, 0o755);
    const all = { PATH, GITHUB_TOKEN: 'a', LINECLEAR_FORGE_TOKEN: 'b\n' };
    assert.equal(await source('github', undefined, all), 'LINECLEAR_FORGE_TOKEN');
    assert.equal(await source('github', undefined, { PATH, GITHUB_TOKEN: 'a' }), 'GITHUB_TOKEN');
    assert.equal(await source('github', undefined, { PATH }), '`gh`');
  });

  it("offers the editor's token only to the site of its account", async () => {
    const env = { LINECLEAR_FORGE_TOKEN: 'a', LINECLEAR_FORGE_TOKEN_SITE: 'https://github.com', GITEA_TOKEN: 'b' };
    assert.equal(await source('github', undefined, env), 'LINECLEAR_FORGE_TOKEN');
    assert.equal(await source('gitea', 'https://git.acme.test', env), 'GITEA_TOKEN');
  });

  it("offers github.com's token to no other host", async () => {
    const url = 'https://git.acme.test';
    for (const kind of ['github', 'gitea']) {
      await assert.rejects(source(kind, url, { GITHUB_TOKEN: 'a', GH_TOKEN: 'a' }), /not signed in/);
      assert.equal(await source(kind, url, { GITHUB_TOKEN: 'a', GITHUB_SERVER_URL: url }), 'GITHUB_TOKEN');
    }
  });
});

describe('the API client', () => {
  let github, api;
  before(async () => {
    github = await startGitHub({ pageSize: 2 });
    const address = addressOf({ kind: 'github', url: github.url, repo: 'acme/shop' }, undefined);
    api = createApi(address, { token: github.token, source: 'GH_TOKEN' });
    github.route(PULLS, () => [1, 2, 3, 4, 5].map((number) => ({ number })));
  });
  after(() => github.stop());
  beforeEach(() => Object.assign(github, { requests: [], intercept: undefined }));
  const replyWith = (...replies) => (github.intercept = () => replies.shift());
  const is = (kind, pattern) => (error) => error instanceof kind && pattern.test(error.message);

  it('reads every page', async () => {
    const numbers = (await api.list(PULLS, { state: 'open' })).map(({ number }) => number);
    assert.deepEqual(numbers, [1, 2, 3, 4, 5]);
  });

  it('sits out a short rate limit and a passing fault', async () => {
    replyWith(new Reply(403, { message: 'secondary rate limit' }, { 'retry-after': '0' }), new Reply(502, ''));
    assert.equal((await api.list(PULLS)).length, 5);
  });

  it('waits for a long rate limit or an expired token, and is refused otherwise', async () => {
    replyWith(new Reply(403, {}, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '4102444800' }));
    await assert.rejects(api.call(PULLS), is(Outage, /limits requests until 2100-01-01/));
    replyWith(new Reply(401, {}));
    await assert.rejects(api.call(PULLS), is(Outage, /token from GH_TOKEN: it has expired/));
    replyWith(new Reply(403, { message: `Not for ${github.token}` }));
    await assert.rejects(api.call(PULLS), is(Refused, /403 Not for \[redacted]/));
    replyWith(new Reply(200, '<html>'));
    await assert.rejects(api.call(PULLS), is(Outage, /Check `forge.url`/));
  });

  it('knows a rate limit of GraphQL, and takes no log that quotes one for it', async () => {
    const limit = { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] };
    const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '4102444800' };
    replyWith(new Reply(200, limit, spent), new Reply(200, limit, spent));
    await assert.rejects(api.graphql('ready', { id: 'PR7' }), is(Outage, /limits requests/));
    assert.match(await api.text('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id: 1 }), /RATE_LIMITED/);
  });

  it('says which field was refused', async () => {
    replyWith(new Reply(422, { message: 'Validation Failed', errors: [{ field: 'base', code: 'invalid' }] }));
    await assert.rejects(api.call(PULLS), is(Refused, /Validation Failed: base invalid/));
  });

  it('takes no mere reader of a public repository for someone who can be asked to review', async () => {
    const PERSON = 'GET /repos/{owner}/{repo}/collaborators/{username}';
    const answers = { invited: 204, stranger: 404, untold: 403 };
    github.route(`${PERSON}/permission`, () => ({ permission: 'read' }));
    github.route(PERSON, ({ params }) => new Reply(answers[params.username]));
    const may = await Promise.all(Object.keys(answers).map((login) => gitHubService(api).mayReview(login)));
    assert.deepEqual(may, [true, false, true]);
  });

  it('never repeats a write that may have arrived', async () => {
    replyWith(new Reply(502, ''));
    await assert.rejects(api.call(COMMENT, { issue_number: 1, body: 'Once' }), Outage);
    assert.equal(github.requests.length, 1);
  });

  it("is held to GitHub's description by the stand-in", async () => {
    github.route(COMMENT, () => ({ made_up: true }));
    await assert.rejects(api.call(PULLS, { colour: 'red' }), /no parameter "colour"/);
    await assert.rejects(api.call(COMMENT, { issue_number: 1, body: 7 }), /must be string/);
    await assert.rejects(api.call(COMMENT, { issue_number: 1, body: '' }), /no field "made_up"/);
    assert.equal(github.faults.splice(0).length, 3);
  });
});
