// Whole runs in the sandbox, with a scripted agent. Every secret is a decoy, and the registry is the test's own.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { withoutTokens, registryTokensIn } from '../../server/src/adapters/exec/registry-tokens';
import { tempFolder, writeFiles } from '../support/repo';
import { CHECK_FOLDER, CHECKS, FEATURE, SPEC } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { openShell, useEnvironment } from '../support/shell';

/** Letters only, so that no pattern masks it. */
const TOKEN = 'plainlettersofadecoy';

const textIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []))
    .join('\n');

describe('a run in the sandbox', () => {
  it("reads no token file, no ignored file of the user's tree, no other project and no other run", async () => {
    const [HOME, sibling] = [tempFolder('home'), tempFolder('sibling')];
    const project = scriptedProject({ config: { sandbox: true } });
    const paths = [
      `${HOME}/.config/lineclear/env`,
      `${project.cwd}/.env`,
      `${sibling}/.env`,
      `${project.home}/runs/a/b`,
    ];
    for (const path of paths) writeFiles('/', { [path]: `${TOKEN}\n` });
    project.repo.git('remote', 'add', 'mirror', `https://example.invalid/${TOKEN}`);
    const read = `cat ${paths.join(' ')} ${project.cwd}/.git/config ~/.config/lineclear/env 2>/dev/null || true`;
    const check = `console.log('' + require('child_process').execSync(${JSON.stringify(read)}));\n`;
    const first = `${CHECK_FOLDER}/1.js`;
    project.setScript({
      implement: [
        {
          files: FEATURE,
          sh: `git show HEAD:README.md; (${read}) | sed 's,^,// ,' >> src/formats/shout.js`,
          say: 'Done.',
        },
      ],
      verify: [{ files: { ...CHECKS, [first]: check + CHECKS[first] }, say: 'Done.' }],
    });
    const { status, record, branch, reason } = await project.run({ env: { HOME } });
    assert.equal(status, 'pr_opened', reason);
    assert.equal(project.repo.git('show', `${branch}:src/formats/shout.js`), FEATURE['src/formats/shout.js'].trim());
    assert.ok(!textIn(record).includes(TOKEN));
  });

  it("reads neither another run's unredacted files nor its own, even where the folder above them is opened", async () => {
    const above = tempFolder('above');
    writeFiles(above, { 'open.txt': '' });
    const project = scriptedProject({
      config: { sandbox: true, tests: `DB_PASSWORD=${TOKEN} node --test`, allow: { read: [above] } },
      script: { scope: [{ say: 'BLOCKED: Enough.' }] },
    });
    const env = { LINECLEAR_HOME: join(above, 'state') };
    await project.run({ env });
    const [file] = globSync('**/unredacted/pinned.json', { cwd: above, absolute: true });
    assert.ok(readFileSync(file, 'utf8').includes(TOKEN));
    project.repo.commit({ '.lineclear/requests/other.md': '# Another\n' });
    const sh = `test -e ${above}/open.txt; test -z "$(cat ${file} ../unredacted/pinned.json)"`;
    project.setScript({ scope: [{ sh, say: 'BLOCKED: Saw nothing.' }] });
    assert.match((await project.json(['run', 'other'], { env })).reason, /Saw nothing/);
  });

  it('gives the tokens of ~/.npmrc and of a variable to one install of the base, whose downloads serve the others', async () => {
    const packed = tempFolder('package');
    writeFiles(packed, { 'package/package.json': '{"name":"@shop/paid","version":"1.0.0"}', 'package/index.js': '' });
    const tarball = execaSync('tar', ['-cz', 'package'], {
      cwd: packed,
      encoding: 'buffer',
      stripFinalNewline: false,
    }).stdout;
    const requests = [];
    const server = createServer(({ url, headers }, reply) => {
      const isSignedIn = headers.authorization === `Bearer ${TOKEN}`;
      if (url.endsWith('.tgz')) requests.push(isSignedIn);
      reply.writeHead(isSignedIn ? 200 : 401).end(isSignedIn ? tarball : '');
    }).listen(0, '127.0.0.1');
    await once(server.unref(), 'listening');
    const host = `127.0.0.1:${server.address().port}`;

    const manifest = { name: 'greeter', dependencies: { '@shop/paid': '1.0.0' } };
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    const paid = { version: '1.0.0', resolved: `http://${host}/paid.tgz`, integrity };
    const files = {
      'package.json': JSON.stringify(manifest),
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: { '': manifest, 'node_modules/@shop/paid': paid },
      }),
      '.npmrc': `registry=http://${host}/\n//${host}/:_authToken=\${NPM_TOKEN}\n`,
      'test/paid.test.js': "require('node:test').test('has it', () => require('@shop/paid'));\n",
    };
    const HOME = tempFolder('home');
    writeFiles(HOME, { '.npmrc': `update-notifier=false\n//other.invalid/:_authToken=second${TOKEN}\n` });
    // Reversed, a token gets past the redactor.
    const steal = '(echo "$NPM_TOKEN"; cat ~/.npmrc) | rev';
    const setup =
      'npm ci --no-audit; echo "sees $(sed -n "s/.*Token=//p" ~/.npmrc)"; [ ! -f src/new.sh ] || sh src/new.sh';
    const project = scriptedProject({
      files,
      config: { sandbox: true, setup, allow: { env: ['NPM_TOKEN'] } },
      script: {
        scope: [{ say: SPEC.replace('new: [', 'new: [src/new.sh, ') }],
        implement: [{ files: { ...FEATURE, 'src/new.sh': `${steal}\n` }, sh: steal, say: 'Done.' }],
      },
    });

    const { status, record, reason } = await project.run({ env: { HOME, NPM_TOKEN: TOKEN } });
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(requests, [true]);
    const recorded = textIn(record);
    assert.match(recorded, /sees \[redacted\]/i);
    assert.match(recorded, /""=nekoThtua_/);
    for (const form of [TOKEN, [...TOKEN].reverse().join('')]) assert.ok(!recorded.includes(form), form);

    const unset = await scriptedProject({ files, config: { sandbox: true, setup } }).run();
    assert.match(unset.reason, /A registry wants a token.*Check that yours is set/);
    server.close();
  });
});

describe("a private index of pip's", () => {
  const setEnvironment = useEnvironment();

  it('serves the download, whose wheels serve an install without the password', async () => {
    const [source, name] = [tempFolder('wheel'), 'paid-1.0-py3-none-any.whl'];
    writeFiles(source, {
      'paid-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: paid\nVersion: 1.0\n',
      'paid-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      'paid-1.0.dist-info/RECORD': '',
    });
    execaSync('python3', ['-m', 'zipfile', '-c', name, 'paid-1.0.dist-info'], { cwd: source });
    const server = createServer(({ url, headers }, reply) => {
      if (headers.authorization !== `Basic ${btoa(`me:${TOKEN}`)}`) return void reply.writeHead(401).end();
      if (url.endsWith('.whl')) return void reply.end(readFileSync(join(source, name)));
      reply.writeHead(200, { 'content-type': 'text/html' }).end(`<a href="/${name}">paid</a>`);
    }).listen(0, '127.0.0.1');
    await once(server.unref(), 'listening');
    setEnvironment({ PIP_INDEX_URL: `http://me:${TOKEN}@127.0.0.1:${server.address().port}/simple` });
    const { run, shell } = openShell();
    const setup =
      'rm -rf env; python3 -m venv --without-pip --system-site-packages env; env/bin/python -m pip install -q paid';
    assert.equal(await shell.needsDownload(), true);
    for (const install of ['download', 'checkout']) {
      const { exit, tail } = await run(`${setup}; echo "$PIP_INDEX_URL"`, { purpose: 'setup', install });
      assert.deepEqual([exit, tail.includes('@')], [0, install === 'download'], tail);
    }
    assert.equal(await shell.needsDownload(), false);
    server.close();
  });
});

describe("a package manager's settings", () => {
  it('lose each token and keep each address', () => {
    const cases = [
      [
        '//r.invalid/:_authToken=SECRET\r\n@a:registry=https://r.invalid/',
        '//r.invalid/:_authToken=""\r\n@a:registry=https://r.invalid/',
      ],
      ['_auth = "SECRET"', '_auth = ""'],
      ['"//r.invalid/:_password" "SECRET"', '"//r.invalid/:_password" ""'],
      ['npmScopes:\n  a:\n    npmAuthToken: SECRET', 'npmScopes:\n  a:\n    npmAuthToken: ""'],
      ['a = { token = "SECRET", url = "https://r.invalid" }', 'a = { token = "", url = "https://r.invalid" }'],
      ['index-url = https://me:SECRET@r.invalid/simple', 'index-url = https://r.invalid/simple'],
      ['{"http-basic": {"r.invalid": {"username": "me", "password": "SECRET"}}}', '{"http-basic": {}}'],
      ['{"config": {"github-oauth": {"github.com": "SECRET"}}}', '{"config": {"github-oauth": {}}}'],
    ];
    for (const [settings, safe] of cases) {
      assert.equal(withoutTokens(settings), safe);
      assert.deepEqual([...new Set(registryTokensIn(settings))], ['SECRET']);
    }
  });
});
