import assert from 'node:assert/strict';
import { commands, extensions, languages, lm, Range, Uri, window, workspace } from 'vscode';
import { SPEC_PATH } from '../../lsp/fixture';
import { waitFor } from '../../support/wait-for';

const uriOf = (path, folder = 0) => Uri.joinPath(workspace.workspaceFolders[folder].uri, path);
const ours = (uri) => languages.getDiagnostics(uri).filter(({ source }) => source === 'lineclear');

async function open(path, folder) {
  const editor = await window.showTextDocument(uriOf(path, folder));
  const { document } = editor;
  const rangeOf = (text) => {
    const start = document.getText().indexOf(text);
    return new Range(document.positionAt(start), document.positionAt(start + text.length));
  };
  return {
    document,
    rangeOf,
    type: (old, next) => editor.edit((edit) => edit.replace(rangeOf(old), next)),
    shows: (...rules) =>
      waitFor(
        () => ours(document.uri).map(({ code }) => code.value),
        (found) => String(found) === String(rules),
      ),
  };
}

afterEach(() => commands.executeCommand('workbench.action.revertAndCloseActiveEditor'));

it('activates in a workspace with a config', () =>
  waitFor(() => extensions.getExtension('lineclear.lineclear').isActive));

it('has every command that its manifest names', async () => {
  const { packageJSON } = extensions.getExtension('lineclear.lineclear');
  const known = await commands.getCommands();
  const named = JSON.stringify(packageJSON.contributes).match(/(?<="command":"|\(command:)lineclear\.\w+/g);
  assert.deepEqual(
    named.filter((name) => !known.includes(name)),
    [],
  );
});

for (const [rule, path, good, bad] of [
  ['missing-receipt', SPEC_PATH, 'The table is one class.', 'Nothing reads `_expires` today.'],
  ['non-additive', SPEC_PATH, 'blast_radius: additive', 'blast_radius: invasive'],
  ['lost-gate', '.claude/agents/review.md', 'human_gate: a person merges', 'human_gate: none'],
]) {
  it(`shows ${rule} as one types, and clears it`, async () => {
    const file = await open(path);
    await file.type(good, bad);
    await file.shows(rule);
    await file.type(bad, good);
    await file.shows();
  });
}

it('applies a quick fix', async () => {
  const file = await open(SPEC_PATH);
  await file.type('The table is one class.', "It is filtered: `grep -rn 'apply_filters' src/` → 4 hits.");
  await file.shows('wrong-receipt');
  const [{ range, code }] = ours(file.document.uri);
  assert.match(code.target.path, /docs\/rules\/wrong-receipt\.md$/);
  const actions = await commands.executeCommand(
    'vscode.executeCodeActionProvider',
    file.document.uri,
    range,
    'quickfix',
    5,
  );
  assert.ok(await workspace.applyEdit(actions.find(({ title }) => title === 'Update the count to 1').edit));
  assert.match(file.document.getText(), /→ 1 hit\./);
  await file.shows();
});

it('checks the claims of any Markdown on request', async () => {
  const file = await open('notes.md');
  assert.deepEqual(ours(file.document.uri), []);
  await commands.executeCommand('lineclear.checkClaims');
  await file.shows('missing-receipt');
});

it("checks a second folder's plans against that folder's code, and follows it", async () => {
  const file = await open('specs/001/plan.md', 1);
  await file.shows('wrong-receipt');
  await workspace.fs.writeFile(uriOf('src/expiry.js', 1), Buffer.from('\n'));
  await file.shows();
});

it('shows a deleted stage with no file open', async () => {
  await workspace.fs.delete(uriOf('.claude/agents/verify.md'));
  await waitFor(() =>
    languages.getDiagnostics().some(([uri]) => ours(uri).some(({ message }) => /`verify`.* is gone/.test(message))),
  );
});

it("offers the plan check and the proof to the editor's own agent", async () => {
  const names = () => lm.tools.map(({ name }) => name);
  const start = () => commands.executeCommand('workbench.mcp.startServer', '*');
  await waitFor(
    () => start().then(names),
    (found) => ['check_plan', 'prove_changes'].every((tool) => found.some((name) => name.endsWith(tool))),
  );
});
