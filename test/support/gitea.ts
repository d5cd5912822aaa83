import { once } from 'node:events';
import { chownSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { until } from './until';

const PASSWORD = 'a-throwaway-password';
/** Gitea refuses to run as root. */
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const settings = (folder, port) => `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

/**
 * A throwaway, real Gitea on loopback. Start one for a file, and `stop()` it.
 * A user is `{ name, token, api }`; `api(method, path, body)` gives the reply's JSON, and throws on an error.
 */
export async function startGitea(moreSettings = '') {
  const program =
    which.sync('gitea', { nothrow: true }) ??
    realpathSync(new URL('../../.components/gitea/bin/gitea', import.meta.url));
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'lc-gitea-')), await freePort()];
  const [url, ini] = [`http://127.0.0.1:${port}`, join(folder, 'app.ini')];
  writeFileSync(ini, settings(folder, port) + moreSettings);
  if (NOBODY.uid) for (const path of [folder, ini]) chownSync(path, NOBODY.uid, NOBODY.gid);
  const env = { PATH: process.env.PATH, HOME: folder, USER: NOBODY.uid ? 'nobody' : process.env.USER };
  const gitea = (args, options = {}) =>
    execa(program, ['--config', ini, ...args], { ...NOBODY, cwd: folder, env, extendEnv: false, ...options });

  await gitea(['migrate']);
  await gitea(
    `admin user create --admin --username site-admin --password ${PASSWORD} --email admin@example.invalid`.split(' '),
  );
  const server = gitea(['web'], { reject: false, killSignal: 'SIGKILL' });
  await until(async () => {
    if (server.exitCode !== null) throw new Error(`Gitea did not start: ${(await server).message}`);
    return (await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok;
  });

  const client = (authorization) => async (method, path, body?) => {
    const headers = { authorization, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text === '' ? undefined : JSON.parse(text);
  };
  const withPassword = (name) => client(`Basic ${btoa(`${name}:${PASSWORD}`)}`);
  let made = 0;

  /** Another token for a user, and the way to revoke it. */
  async function token(name, scopes = ['all']) {
    const { id, sha1 } = await withPassword(name)('POST', `/users/${name}/tokens`, { name: `t${++made}`, scopes });
    return { token: sha1, revoke: () => withPassword(name)('DELETE', `/users/${name}/tokens/${id}`) };
  }

  return {
    url,
    token,
    async user(name) {
      const account = { username: name, email: `${name}@example.invalid`, password: PASSWORD };
      await withPassword('site-admin')('POST', '/admin/users', { ...account, must_change_password: false });
      const secret = (await token(name)).token;
      return { name, token: secret, api: client(`token ${secret}`) };
    },
    /** Signs in as a browser does, for what has no API. Gives a function that submits a form. */
    async browser({ name }) {
      const cookies = new Map();
      async function visit(path, fields?) {
        const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
        const body = fields && new URLSearchParams({ ...fields, _csrf: cookies.get('_csrf') });
        const init = { method: body ? 'POST' : 'GET', headers: { cookie }, body, redirect: 'manual' };
        const response = await fetch(url + path, init);
        for (const line of response.headers.getSetCookie()) cookies.set(...line.split(';')[0].split('='));
        if (response.status >= 400) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      }
      await visit('/user/login');
      await visit('/user/login', { user_name: name, password: PASSWORD });
      await visit('/');
      return visit;
    },
    /** An empty private repository, to which `writers` may push. `remote` holds no token; `remoteFor(user)` does. */
    async repository(owner, writers = []) {
      const name = `project-${++made}`;
      const repo = `${owner.name}/${name}`;
      await owner.api('POST', '/user/repos', { name, private: true, default_branch: 'main' });
      for (const writer of writers)
        await owner.api('PUT', `/repos/${repo}/collaborators/${writer.name}`, { permission: 'write' });
      const remote = `${url}/${repo}.git`;
      return { repo, remote, remoteFor: (user) => remote.replace('://', `://${user.name}:${user.token}@`) };
    },
    async stop() {
      server.kill();
      await server;
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
