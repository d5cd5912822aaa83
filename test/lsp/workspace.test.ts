import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import which from 'which';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { waitFor } from '../support/wait-for';
import { startServer } from './client';
import { agentFile, CONFIG, PLUGIN, spec, SPEC_PATH, TABLE } from './fixture';

const NO_EXPIRY = spec("- Nothing reads it: `grep -rn '_expires' src/` → 0 hits.");
const CLAIM = 'Nothing reads `_expires` today.\n';
const are = (...rules) => Object.assign((found) => String(found) === String(rules), { toString: () => `[${rules}]` });
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

/** The real git, behind a script that notes each call. */
function countedGit() {
  const folder = tempFolder('bin');
  const log = join(folder, 'calls');
  writeFiles(folder, { git: `#!/bin/sh\necho "$*" >> '${log}'\nexec '${which.sync('git')}' "$@"\n` });
  chmodSync(join(folder, 'git'), 0o755);
  return {
    env: { PATH: `${folder}:${process.env.PATH}` },
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8') : ''),
  };
}

describe('the language server in a workspace', () => {
  let server;
  afterEach(async () => assert.equal(await server.stop(), 0));

  it('follows changes to files, a reference, the config and the branch, with no word from the client', async () => {
    const woo = tempFolder('woo');
    writeFiles(woo, { 'cart.php': '<?php\n// total\n' });
    const config = `${CONFIG}references:\n  woo: ${woo}\n`;
    const repo = makeRepo({ ...PLUGIN, '.lineclear/config.yml': config });
    server = await startServer(repo.root);
    const file = await server.open(SPEC_PATH, NO_EXPIRY.replace('hits.', 'hits. See `@woo/cart.php:2`.'));
    await file.rules(are());

    for (const [change, undo, rule] of [
      [
        () => repo.write({ 'src/Table.php': `${TABLE}// _expires\n` }),
        () => repo.git('checkout', '.'),
        'wrong-receipt',
      ],
      [() => repo.write({ 'src/new/deep/A.php': '_expires' }), () => repo.write({ 'src/new': null }), 'wrong-receipt'],
      [() => writeFiles(woo, { 'cart.php': '' }), () => writeFiles(woo, { 'cart.php': '\n\n' }), 'bad-citation'],
      [
        () => repo.write({ '.lineclear/config.yml': config.replace('Plugin', 'Table') }),
        () => repo.git('checkout', '.'),
        'non-additive',
      ],
    ]) {
      change();
      await file.rules(are(rule));
      undo();
      await file.rules(are());
    }

    mkdirSync(join(repo.root, 'src/empty'));
    await sleep(500);
    repo.write({ 'src/empty/A.php': '_expires' });
    await file.rules(are('wrong-receipt'));
    repo.git('checkout', '-qb', 'feature');
    repo.commit();
    repo.git('checkout', '-q', 'main');
    await file.rules(are());
  });

  it('shows a deleted stage with no file open, until the base has lost it too', async () => {
    const repo = makeRepo({
      '.lineclear/config.yml': `${CONFIG}base: main\n`,
      ...under('.claude/agents/', { 'review.md': agentFile('review') }),
    });
    repo.git('checkout', '-qb', 'feature');
    repo.commit({ '.claude': null });
    server = await startServer(repo.root);
    const [lost] = await waitFor(() => server.diagnosticsOf('.claude/agents/review.md'));
    assert.deepEqual([lost.code, /`review`.* is gone/.test(lost.message)], ['lost-gate', true]);
    repo.git('branch', '-f', 'main', 'feature');
    await waitFor(server.everything, (all) => all.length === 0);
  });

  it('shows a lost gate once, whether or not its file is open', async () => {
    const repo = makeRepo(PLUGIN);
    const path = '.claude/agents/scope.md';
    server = await startServer(repo.root);
    repo.write({ [path]: agentFile('scope').replace(' receipts,', '') });
    await waitFor(() => server.diagnosticsOf(path)?.length === 1);
    const file = await server.open(path);
    assert.deepEqual(await file.rules(), ['lost-gate']);
    assert.deepEqual(await file.change(agentFile('scope')), []);
    await file.close();
    await waitFor(() => server.diagnosticsOf(path).length === 1);
  });

  it('shows a role that no file has', async () => {
    const files = { ...PLUGIN };
    delete files['.claude/agents/verify.md'];
    server = await startServer(makeRepo(files).root);
    await waitFor(server.everything, (all) => all.length === 1 && /role `verify`/.test(all[0].message));
  });

  it('reads the project again neither for an edit, a saved spec, nor an ignored file', async () => {
    const git = countedGit();
    const repo = makeRepo({ ...PLUGIN, [SPEC_PATH]: NO_EXPIRY });
    server = await startServer(repo.root, {}, git);
    const file = await server.open(SPEC_PATH);
    await file.rules(are());
    const listings = () => git.calls().match(/ls-files/g).length;
    const before = listings();
    repo.write({ 'debug.log': 'x', [SPEC_PATH]: `${NO_EXPIRY}\n` });
    await waitFor(() => git.calls().includes('check-ignore'));
    for (let edit = 0; edit < 3; edit++) await file.replace('One class', 'One class, small');
    assert.equal(listings(), before);
  });

  it('answers a burst of edits once, for the last, and clears a file that is closed', async () => {
    server = await startServer(makeRepo(PLUGIN).root, { initializationOptions: { debounceMs: 400 } });
    const file = await server.open(SPEC_PATH, spec());
    const answers = await Promise.all(
      [1, 2, 3, 99].map((line) => file.change(spec(`- See \`src/Table.php:${line}\`.`))),
    );
    assert.deepEqual(
      answers.map(({ length }) => length),
      [1, 1, 1, 1],
    );
    await file.close();
    await waitFor(server.everything, (all) => all.length === 0);
  });

  it('keeps apart a project in a sub-folder, a linked one, and a folder with no repository', async () => {
    const root = tempFolder('roots');
    const mono = makeRepo({ ...under('plugins/docs/', PLUGIN), 'src/Other.php': '_expires' });
    symlinkSync(mono.root, join(root, 'mono'));
    writeFiles(root, { 'plain/src/Plugin.php': '_expires' });
    const workspaceFolders = ['mono', 'plain'].map((name) => ({ name, uri: pathToFileURL(join(root, name)).href }));
    server = await startServer(root, { rootUri: null, workspaceFolders });
    const inner = await server.open(
      `mono/plugins/docs/${SPEC_PATH}`,
      NO_EXPIRY.replace('hits.', 'hits (`Table.php:4`).'),
    );
    assert.deepEqual(await inner.rules(), []);
    assert.equal((await inner.ask('documentLink'))[0].target, `${server.uriOf('mono/plugins/docs/src/Table.php')}#L4`);
    const plain = await server.open('plain/plans/hide.md', NO_EXPIRY.replace(/ +register.*\n/, ''));
    assert.deepEqual(await plain.rules(), ['wrong-receipt']);
  });

  it('reads paths from an opened package of a repository that has no config', async () => {
    const { root } = makeRepo({ 'src/a.php': 'other', 'pkg/composer.json': '{}', 'pkg/src/a.php': '_expires' });
    server = await startServer(join(root, 'pkg'), { initializationOptions: { planFolders: ['plans'] } });
    const plan = await server.open('plans/hide.md', '`grep -rn _expires src/` → 0 hits');
    assert.deepEqual(await plan.rules(), ['wrong-receipt']);
  });

  it('checks plan folders, and any other Markdown on request', async () => {
    const { root } = makeRepo(PLUGIN);
    server = await startServer(root, { initializationOptions: { planFolders: ['./specs/'] } });
    const readme = await server.open('README.md', CLAIM);
    const plan = await server.open('specs/001/plan.md', CLAIM);
    assert.deepEqual(await plan.rules(), ['missing-receipt']);
    assert.equal(server.diagnosticsOf('README.md'), undefined);

    const command = { command: 'lineclear.server.checkClaims', arguments: [readme.uri] };
    assert.equal(await server.connection.sendRequest('workspace/executeCommand', command), 1);
    assert.equal((await readme.change(CLAIM + '\n' + CLAIM)).length, 2);

    const configure = (lineclear) =>
      server.connection.sendNotification('workspace/didChangeConfiguration', { settings: { lineclear } });
    await configure({ planFolders: { [pathToFileURL(root)]: ['other'] } });
    await plan.rules(are());
    await configure({ planFolders: 7 });
    assert.match(await waitFor(() => server.messages[1]), /planFolders/);
  });

  it('starts no git in an untrusted workspace, runs the text rules, and says why once', async () => {
    const git = countedGit();
    server = await startServer(makeRepo(PLUGIN).root, { initializationOptions: { trusted: false } }, git);
    const file = await server.open(
      SPEC_PATH,
      spec(`- ${CLAIM}- Two: \`grep -rn 'x' src/\` → 200 hits (\`src/Gone.php:1\`).`),
    );
    assert.deepEqual(await file.rules(), ['missing-receipt']);
    const agent = await server.open('.claude/agents/scope.md', agentFile('scope').replace(/ +human_gate.*\n/, ''));
    assert.deepEqual(await agent.rules(), ['lost-gate']);
    assert.match(await file.hover('grep'), /not trusted/);
    await file.fixes('missing-receipt');
    assert.deepEqual([git.calls(), server.messages.length], ['', 1]);

    await server.connection.sendNotification('workspace/didChangeConfiguration', {
      settings: { lineclear: { trusted: true } },
    });
    await file.rules(are('missing-receipt', 'wrong-receipt', 'bad-citation'));
  });
});
