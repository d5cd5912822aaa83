import assert from 'node:assert/strict';
import { once } from 'node:events';
import { makeRepo } from '../support/repo';
import { spawnServer, startServer } from './client';
import { PLUGIN, spec, SPEC_PATH } from './fixture';

const [NOT_INITIALIZED, INVALID_REQUEST, INVALID_PARAMS] = [-32002, -32600, -32602];

describe("the protocol's specification", () => {
  let repo;
  before(() => (repo = makeRepo(PLUGIN)));

  it('refuses requests before initialize and after shutdown, and drops notifications then', async () => {
    const { child, connection } = spawnServer();
    const exited = once(child, 'exit');
    connection.listen();
    const textDocument = { uri: `file://${repo.root}/plan.md`, languageId: 'markdown', version: 1, text: '# Plan' };
    const initialize = () => connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    const execute = (command = 'lineclear.server.checkClaims') =>
      connection.sendRequest('workspace/executeCommand', { command, arguments: [textDocument.uri] });
    try {
      await connection.sendNotification('textDocument/didOpen', { textDocument });
      await assert.rejects(execute(), { code: NOT_INITIALIZED });
      await initialize();
      await assert.rejects(initialize(), { code: INVALID_REQUEST });
      await assert.rejects(execute(), /Open a Markdown file/);
      await assert.rejects(execute('another.command'), { code: INVALID_PARAMS });
      assert.equal(await connection.sendRequest('shutdown'), null);
      await assert.rejects(execute(), { code: INVALID_REQUEST });
    } finally {
      await connection.sendNotification('exit');
    }
    assert.deepEqual(await exited, [0, null]);
    connection.dispose();
  });

  it('ends with 1 on an exit with no shutdown, and when its input ends', async () => {
    for (const end of [({ connection }) => connection.sendNotification('exit'), ({ child }) => child.stdin.end()]) {
      const server = spawnServer();
      const exited = once(server.child, 'exit');
      await end(server);
      assert.deepEqual(await exited, [1, null]);
    }
  });

  it('gives plain text to a client without Markdown, and only the kinds of action that are asked for', async () => {
    const capabilities = { textDocument: { hover: { contentFormat: ['plaintext'] } } };
    const server = await startServer(repo.root, { capabilities });
    try {
      const file = await server.open(SPEC_PATH, spec("- See `Table.php:4`: `grep -rn 'apply_filters' src/` → 7 hits."));
      assert.match(
        await file.hover('Table.php'),
        /^src\/Table\.php in the working tree\n\n\$args = apply_filters[^`]*$/,
      );
      const [{ range }] = await file.diagnostics();
      const actions = (only) => file.ask('codeAction', { range, context: { diagnostics: [], only } });
      assert.notDeepEqual(await actions(['quickfix']), []);
      assert.deepEqual(await actions(['source.fixAll']), []);
    } finally {
      await server.stop();
    }
  });

  it('takes no folder of another file system for one on this disk', async () => {
    const workspaceFolders = [
      { name: 'hosted', uri: `vscode-vfs://github${repo.root}` },
      { name: 'x', uri: `memfs:${repo.root}` },
    ];
    const server = await startServer(repo.root, {
      workspaceFolders,
      initializationOptions: { planFolders: ['plans'] },
    });
    try {
      const file = await server.open('plans/one.md', 'See `src/Table.php:4`.');
      assert.equal(await file.hover('Table.php'), undefined);
    } finally {
      await server.stop();
    }
  });
});
