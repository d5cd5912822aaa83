import assert from 'node:assert/strict';
import { inspectForge } from '../../server/src/adapters/forges/access';
import { openForge } from '../../server/src/adapters/forges/connection';
import { startGitea } from '../support/gitea';
import { Refusal, Reply } from '../support/github';
import { makeRepo } from '../support/repo';
import { turnsOf } from '../support/scripted';
import { startPulls } from './github-pulls';
import { BRANCH, hostedProject } from './support';

const REPO = '/repos/{owner}/{repo}';
const realEnv = process.env;

/** What preflight and `doctor` say of the forge: the finding, or the obstacle. */
async function inspect(repo, token, forge, env = {}) {
  process.env = { ...realEnv, LINECLEAR_FORGE_TOKEN: token, ...env };
  try {
    const settings = { ci: true, hosted_reviewers: [], ...forge };
    const repository = { root: repo.root, prefix: '' };
    const connection = await openForge(settings, repository);
    return await inspectForge(connection, settings, repository, { ref: 'main', commit: repo.first });
  } catch (error) {
    return `FAIL ${error.message}`;
  } finally {
    process.env = realEnv;
  }
}

describe("what is known before a run, against GitHub's published description", () => {
  let hub, repo;
  const settings = () => ({ kind: 'github', url: hub.github.url, repo: 'acme/shop' });
  const look = (forge = {}, env = {}) => inspect(repo, hub.github.token, { ...settings(), ...forge }, env);
  beforeEach(async () => {
    hub = await startPulls();
    hub.world.lacks = ['checks'];
    repo = makeRepo({ a: '1' });
    repo.git('remote', 'add', 'origin', hub.remote);
    repo.git('push', '-q', 'origin', 'main');
  });
  afterEach(async () => {
    const writes = hub.github.requests.filter(({ method, body }) => method !== 'GET' && !/^query /.test(body?.query));
    await hub.github.stop();
    assert.deepEqual(writes, []);
    assert.match(repo.git('ls-remote', '--refs', 'origin'), /^\w+\trefs\/heads\/main$/);
  });

  it('accepts a fine-grained token on the free plan, and says when no CI is in sight', async () => {
    hub.github.route(`GET ${REPO}/rules/branches/{branch}`, () => new Reply(403, { message: 'Upgrade to GitHub Pro' }));
    assert.match(await look(), /^acme\/shop on GitHub.*main has no check.*forge\.ci: false/);
    hub.workflow(repo.first, { tests: 'failure' });
    assert.match(await look(), /^acme\/shop on GitHub, with the token from LINECLEAR_FORGE_TOKEN; nobody[^;]*$/);
  });

  it('names each permission that the token lacks, and asks for none that `ci: false` spares', async () => {
    for (const [permission, what] of [
      ['pull_requests', 'the pull requests'],
      ['actions', 'the CI results'],
      ['statuses', 'the CI results'],
    ]) {
      hub.world.lacks = ['checks', permission];
      assert.match(
        await look(),
        new RegExp(`^FAIL .*cannot read ${what} of acme/shop[^]*permission: ${permission}=read`),
      );
    }
    assert.doesNotMatch(await look({ ci: false }), /^FAIL/);
    hub.github.resolvers.repository = () => Promise.reject(new Refusal('Resource not accessible'));
    assert.match(await look({ ci: false }), /^FAIL .*A fine-grained one needs[^]*Resource not accessible/);
  });

  it("reads a classic token's scopes", async () => {
    const withScopes = (scopes, isPrivate) => {
      hub.github.route(`GET ${REPO}`, () => new Reply(200, { private: isPrivate }, { 'x-oauth-scopes': scopes }));
      return look();
    };
    assert.match(await withScopes('', false), /^FAIL .*lacks the scope `repo`/);
    assert.match(await withScopes('gist, public_repo', true), /^FAIL .*lacks the scope `repo`/);
    assert.doesNotMatch((await withScopes('public_repo', false)) + (await withScopes('gist, repo', true)), /FAIL/);
  });

  it('finds a ruleset that forbids the branch, unless the account may bypass it', async () => {
    let bypass = 'never';
    hub.github.route(`GET ${REPO}/rules/branches/{branch}`, ({ params }) =>
      params.branch === 'main' ? [] : [{ type: 'creation', ruleset_id: 5 }],
    );
    hub.github.route(`GET ${REPO}/rulesets/{ruleset_id}`, () => ({ name: 'Tidy', current_user_can_bypass: bypass }));
    assert.match(await look(), /^FAIL The ruleset "Tidy" forbids creating .* Exclude `lineclear/);
    bypass = 'always';
    assert.doesNotMatch(await look(), /^FAIL/);
  });

  it('finds a required check that this token could never read', async () => {
    hub.github.route(`GET ${REPO}/branches/{branch}`, () => ({
      protection: { required_status_checks: { contexts: ['scan'], checks: [{ context: 'scan', app_id: 7 }] } },
    }));
    hub.world.closed = [{ merged_at: '2026-01-01T00:00:00Z', head: { sha: 'abc' } }];
    assert.match(await look(), /^FAIL main requires the check "scan".*classic token/);
    hub.world.statuses.push({ context: 'scan', state: 'success' });
    assert.doesNotMatch(await look(), /^FAIL/);
  });

  it("refuses a runner's own token, which starts no workflow", async () => {
    let login = 'github-actions[bot]';
    hub.github.resolvers.viewer = () => ({ login });
    assert.match(await look({}, { GITHUB_RUN_ID: '1' }), /^FAIL GitHub starts no workflow/);
    login = 'our-app[bot]';
    assert.doesNotMatch(await look({}, { GITHUB_RUN_ID: '1' }), /^FAIL/);
  });

  it('stops both `run` and `doctor` before any agent starts', async () => {
    const other = await startPulls();
    try {
      other.world.lacks = ['checks', 'actions'];
      const forge = { ...settings(), url: other.github.url };
      const project = hostedProject({ remote: other.remote, token: other.github.token, forge });
      const { exitCode, reason, record } = await project.start();
      assert.deepEqual([exitCode, turnsOf(record)], [2, []]);
      assert.match(reason, /cannot read the CI results/);
      const { stdout } = await project.cli(['doctor'], { env: { LINECLEAR_FORGE_TOKEN: other.github.token } });
      assert.match(stdout, /^FAIL +forge: .*cannot read the CI results/m);
    } finally {
      await other.github.stop();
    }
  });
});

async function giteaProject(gitea) {
  const ada = await gitea.user('ada');
  const { remote, remoteFor } = await gitea.repository(ada);
  const repo = makeRepo({ a: '1' });
  repo.git('remote', 'add', 'origin', remote);
  repo.git('push', '-q', remoteFor(ada), 'main');
  return { ada, repo, personal: remoteFor(ada) };
}

const prefixes = (list) => `[repository.pull-request]\nWORK_IN_PROGRESS_PREFIXES = ${list}\n`;

/** Opens a draft, marks it ready and makes it a draft again. Gives what Gitea shows after each step. */
async function draftCycle({ ada, repo, personal }) {
  repo.git('push', '-q', personal, `${repo.commit({ a: '2' })}:refs/heads/${BRANCH}`);
  process.env = { ...realEnv, LINECLEAR_FORGE_TOKEN: ada.token };
  const { api, pulls } = await openForge({ kind: 'gitea' }, repo).finally(() => (process.env = realEnv));
  const { number } = await pulls.openDraft({ branch: BRANCH, base: 'main', title: 'Count', body: '' });
  const shown = [];
  for (const next of [false, true, undefined]) {
    const { title, draft } = await ada.api('GET', `/repos/${api.owner}/${api.repo}/pulls/${number}`);
    const pull = await pulls.read(number);
    shown.push([title, draft, pull.draft]);
    if (next !== undefined) await pulls.setDraft(pull, next);
  }
  return { shown, disclosures: pulls.disclosures('') };
}

describe('real Gitea with another draft prefix', () => {
  let gitea, project;
  before(async () => {
    gitea = await startGitea(prefixes('Draft:'));
    project = await giteaProject(gitea);
  });
  after(() => gitea?.stop());

  it("names a scope that the token lacks before a run, though its account is the repository's owner", async () => {
    const look = async (scopes, forge = {}) =>
      inspect(project.repo, (await gitea.token('ada', scopes)).token, { kind: 'gitea', ...forge });
    const enough = ['write:repository', 'write:issue'];
    assert.match(await look(enough), /^ada\/project-\d+ on Gitea/);
    assert.match(await look(['read:repository', 'write:issue']), /^FAIL Git may not push.*`write:repository`/);
    assert.match(await look(['write:repository']), /^FAIL .*cannot read.*`write:issue`/);
    assert.match(await look(['write:issue']), /^FAIL .*cannot read the repository.*`write:repository`/);
    assert.match(await look(enough, { hosted_reviewers: [{ login: 'app' }] }), /^FAIL app cannot be asked/);
    assert.match(project.repo.git('ls-remote', '--refs', project.personal), /^\w+\trefs\/heads\/main$/);
  });

  it("finds the site's own prefix", async () => {
    const draft = ['Draft: Count', true, true];
    assert.deepEqual(await draftCycle(project), { shown: [draft, ['Count', false, false], draft], disclosures: [] });
  });
});

describe('real Gitea with no draft prefix that we know', () => {
  it('marks the title, clears it when ready, and says that there was no draft', async () => {
    const gitea = await startGitea(prefixes('HOLD:'));
    try {
      const { shown, disclosures } = await draftCycle(await giteaProject(gitea));
      const marked = ['WIP: Count', false, true];
      assert.deepEqual(shown, [marked, ['Count', false, false], marked]);
      assert.match(disclosures.join(), /made no draft/);
    } finally {
      await gitea.stop();
    }
  });
});
