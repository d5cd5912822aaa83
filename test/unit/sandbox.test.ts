// Every file here is a decoy in a fresh HOME, and every server is the test's own, on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { sandboxObstacle } from '../../server/src/adapters/exec/sandbox';
import { SetupOutage } from '../../server/src/engine/setup-outage';
import { tempFolder, writeFiles } from '../support/repo';
import { openShell, useEnvironment } from '../support/shell';

const get = (options) => ['node', '-e', `require('http').get(${options}, (reply) => reply.pipe(process.stdout))`];
const direct = (port) => get(`'http://127.0.0.1:${port}/'`);
const bySocket = (path) => get(JSON.stringify({ socketPath: path }));
const byProxy = (url) => get(`{ host: '127.0.0.1', port: new URL(process.env.HTTP_PROXY).port, path: '${url}' }`);

describe('the sandbox', () => {
  const setEnvironment = useEnvironment();
  const cleanUps = [];
  afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

  async function serve(where = { host: '127.0.0.1', port: 0 }) {
    const server = createServer((request, reply) => reply.end(`served ${request.url}`)).listen(where);
    cleanUps.push(() => server.close());
    await once(server, 'listening');
    return server.address().port;
  }

  /** A folder that the sandbox does not replace, as it does /tmp. */
  function outsideTmp() {
    const folder = mkdtempSync('/var/tmp/lc-');
    cleanUps.push(() => rmSync(folder, { recursive: true }));
    return folder;
  }

  it('starts here, and says what to install where it cannot', async () => {
    assert.equal(await sandboxObstacle(), undefined);
    const bin = tempFolder('bin');
    for (const name of ['bash', 'socat']) symlinkSync(which.sync(name), join(bin, name));
    setEnvironment({ PATH: bin });
    assert.match(await sandboxObstacle(), /needs bwrap on PATH.*apt-get install bubblewrap/);
    symlinkSync('/bin/false', join(bin, 'bwrap'));
    assert.match(await sandboxObstacle(), /does not start here.*user namespaces/);
  });

  /** The real bubblewrap, after a line of shell that runs between the choice of mounts and their use. */
  function shellAfter(line) {
    const bin = tempFolder('bin');
    const script = `#!/bin/sh\ncase "$*" in *'echo ran'*) ${line};; esac\nexec ${which.sync('bwrap')} "$@"\n`;
    writeFileSync(join(bin, 'bwrap'), script, { mode: 0o755 });
    setEnvironment({ PATH: `${bin}:${process.env.PATH}` });
    return openShell();
  }

  it("runs a command once, although another program's socket vanishes as it starts", async () => {
    const path = join(outsideTmp(), 'brief.sock');
    await serve({ path });
    const { run } = shellAfter(`rm -f ${path}`);
    const { exit, tail } = await run('echo ran >> log; cat log; exit 3');
    assert.deepEqual([exit, tail], [3, 'ran\n']);
  });

  it("never gives its own failure to start as the command's", async () => {
    const { run } = shellAfter('set -- --ro-bind /no-such-folder /mnt "$@"');
    await assert.rejects(
      run('echo ran'),
      (error) => error instanceof SetupOutage && /no-such-folder/.test(error.message),
    );
  });

  it('lets a command write to its checkout, /tmp and a home, and leaves nothing of its own', async () => {
    const [home, other] = [setEnvironment({ HOME: outsideTmp() }).HOME, outsideTmp()];
    const { run, repo } = openShell({ allow: { read: [other] } });
    const mark = `/tmp/lc-mark-${process.pid}`;
    assert.equal((await run(`touch new ${mark} ~/out "$XDG_CACHE_HOME/x"; git status --short`)).tail, '?? new\n');
    assert.match((await run(`touch ${other}/out`)).tail, /Read-only file system\nIn the sandbox a command writes only/);
    assert.deepEqual([mark, join(home, 'out'), join(other, 'out')].filter(existsSync), []);
    assert.equal(repo.git('status', '--short', '--ignored'), '?? new');
  });

  it('starts in a container that lets nobody mount a new /proc, and shows no variables of the engine', async () => {
    const support = JSON.stringify(new URL('../support/shell.ts', import.meta.url).href);
    const line = 'echo ran; cat /proc/[0-9]*/environ 2>/dev/null | grep -ac "ENGINE_[O]NLY" || true';
    const code = `console.log((await (await import(${support})).openShell().run(${JSON.stringify(line)})).tail)`;
    const container = [
      '--unshare-user',
      '--uid',
      '1000',
      '--dev-bind',
      '/',
      '/',
      '--ro-bind',
      '/proc/sys',
      '/proc/sys',
    ];
    const covered = [...container, 'bwrap', '--unshare-pid', '--bind', '/', '/', '--proc', '/proc', 'true'];
    assert.match((await execa('bwrap', covered, { reject: false })).stderr, /Can't mount proc/);
    const engine = [process.execPath, '--import', 'tsx', '--input-type=module', '-e', code];
    const { stdout } = await execa('bwrap', [...container, ...engine], { env: { ENGINE_ONLY: '1' } });
    assert.equal(stdout, 'ran\n0\n');
  });

  it('lets a test serve itself, on a port and on a socket', async () => {
    const script = `
      const http = require('http');
      for (const [at, to] of [[8080, { port: 8080 }], ['/tmp/own.sock', { socketPath: '/tmp/own.sock' }]]) {
        const server = http.createServer((_, reply) => reply.end('own\\n'));
        server.listen(at, () => http.get({ ...to, agent: false }, (reply) => reply.on('end', () => server.close()).pipe(process.stdout)));
      }`;
    assert.equal((await openShell().run(['node', '-e', script])).tail, 'own\nown\n');
  });

  it('bridges in the port that the config names, and no other', async () => {
    const [allowed, other] = [await serve(), await serve()];
    const { run } = openShell({ allow: { hosts: [`localhost:${allowed}`] } });
    assert.equal((await run(direct(allowed))).tail, 'served /');
    assert.match((await run(direct(other))).tail, new RegExp(`add \`127.0.0.1:${other}\` to \`allow.hosts\``));
    assert.match(
      (await run(byProxy(`http://127.0.0.1:${other}/`))).tail,
      new RegExp(`The sandbox refused 127.0.0.1:${other}.*allow.hosts`),
    );
  });

  it('brings in the socket that the config names, and no other', async () => {
    for (const folder of [tempFolder(), outsideTmp()]) {
      const [allowed, other] = [join(folder, 'db.sock'), join(folder, 'other.sock')];
      await Promise.all([serve(allowed), serve(other)]);
      const { run } = openShell({ allow: { sockets: [allowed] } });
      assert.equal((await run(bySocket(allowed))).tail, 'served /');
      assert.ok(
        (await run(bySocket(other))).tail.includes(
          `refused the socket ${other}. To allow it, add it to \`allow.sockets\``,
        ),
      );
    }
  });

  it("opens the user's registry mirror to setup alone", async () => {
    const port = await serve();
    writeFiles(process.env.HOME, { '.npmrc': `registry=http://127.0.0.1:${port}/\n` });
    const { run } = openShell();
    assert.equal((await run(direct(port), { purpose: 'setup' })).tail, 'served /');
    assert.equal((await run(direct(port))).exit, 1);
  });

  it("sends allowed requests on through the user's proxy", async () => {
    setEnvironment({ HTTP_PROXY: `http://127.0.0.1:${await serve()}` });
    const { run } = openShell({ allow: { hosts: ['*.shop.invalid'] } });
    assert.equal((await run(byProxy('http://api.shop.invalid/x'))).tail, 'served http://api.shop.invalid/x');
    assert.match((await run(byProxy('http://other.invalid/'))).tail, /add `other.invalid` to `allow.hosts`/);
  });
});
