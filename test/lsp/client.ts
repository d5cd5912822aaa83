import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createMessageConnection } from 'vscode-languageserver/node';
import { PROGRAM } from '../support/cli';
import { waitFor } from '../support/wait-for';

/** The built program, which has been sent nothing yet. */
export function spawnServer({ env, nodeOptions = [] } = {}) {
  const child = spawn(process.execPath, [...nodeOptions, PROGRAM, 'lsp', '--stdio'], {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  return { child, connection: createMessageConnection(child.stdout, child.stdin) };
}

/** The barest client there can be: no capabilities, and no options unless given. */
export async function startServer(root, params = {}, options = {}) {
  const { child, connection } = spawnServer(options);
  const published = new Map();
  const messages = [];
  const listeners = new Set();
  connection.onNotification('textDocument/publishDiagnostics', (report) => {
    published.set(report.uri, report);
    for (const listener of listeners) listener(report);
  });
  connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
  connection.listen();
  const uriOf = (path) => pathToFileURL(join(root, path)).href;
  await connection.sendRequest('initialize', { processId: null, rootUri: uriOf('.'), capabilities: {}, ...params });
  await connection.sendNotification('initialized', {});

  let versions = 0;

  async function open(path, text = readFileSync(join(root, path), 'utf8')) {
    const uri = uriOf(path);
    const textDocument = { uri };
    let document = TextDocument.create(uri, 'markdown', ++versions, text);
    const at = (marker) => document.positionAt(document.getText().indexOf(marker) + 1);
    const ask = (method, more) => connection.sendRequest(`textDocument/${method}`, { textDocument, ...more });
    const current = () => (published.get(uri)?.version === document.version ? published.get(uri).diagnostics : null);
    const file = {
      uri,
      ask,
      text: () => document.getText(),
      textAt: (range) => document.getText(range),
      /** The diagnostics of the present text, once `wanted` accepts them. */
      diagnostics: (wanted = () => true) => waitFor(current, (found) => found !== null && wanted(found)),
      rules: async (wanted = () => true) =>
        (await file.diagnostics((found) => wanted(found.map(({ code }) => code)))).map(({ code }) => code),
      /** Resolves when the diagnostics of the new text arrive. */
      async change(next) {
        document = TextDocument.create(uri, 'markdown', ++versions, next);
        const { version } = document;
        const arrived = new Promise((resolve) => {
          listeners.add(function listener(report) {
            if (report.uri !== uri || report.version < version) return;
            listeners.delete(listener);
            resolve(report.diagnostics);
          });
        });
        await connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version },
          contentChanges: [{ text: next }],
        });
        return arrived;
      },
      replace: (old, next) => file.change(file.text().replace(old, next)),
      async fixes(rule) {
        const diagnostic = (await file.diagnostics()).find(({ code }) => code === rule);
        return ask('codeAction', { range: diagnostic.range, context: { diagnostics: [diagnostic] } });
      },
      apply: (action) => file.change(TextDocument.applyEdits(document, action.edit.changes[uri])),
      hover: async (marker) => (await ask('hover', { position: at(marker) }))?.contents.value,
      /** What is offered right after `marker`. */
      async complete(marker) {
        const position = document.positionAt(document.getText().indexOf(marker) + marker.length);
        return (await ask('completion', { position })).items;
      },
      close: () => connection.sendNotification('textDocument/didClose', { textDocument }),
    };
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'markdown', version: document.version, text },
    });
    return file;
  }

  return {
    pid: child.pid,
    connection,
    messages,
    uriOf,
    open,
    diagnosticsOf: (path) => published.get(uriOf(path))?.diagnostics,
    everything: () => [...published.values()].flatMap(({ diagnostics }) => diagnostics),
    async stop() {
      await connection.sendRequest('shutdown');
      const exited = once(child, 'exit');
      await connection.sendNotification('exit');
      const [code] = await exited;
      connection.dispose();
      return code;
    },
  };
}
