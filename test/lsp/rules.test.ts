import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { makeRepo } from '../support/repo';
import { startServer } from './client';
import { agentFile, CONFIG, PLUGIN, spec, SPEC_PATH } from './fixture';

const SCOPER = '.claude/agents/scope.md';
const [ERROR, WARNING] = [1, 2];

/** `marks` is what the underline must hold. `mend` clears the diagnostic: a replacement, or the title of a quick fix. */
const CASES = [
  {
    rule: 'false-claim',
    text: spec('- Nothing calls `get_posts()`.'),
    marks: 'Nothing calls `get_posts()`',
    mend: ['Nothing calls', 'The table calls'],
  },
  {
    rule: 'unrelated-receipt',
    severity: WARNING,
    text: spec("- Nothing reads a deadline: `grep -rn 'banana' src/` → 0 hits."),
    marks: 'banana',
    mend: ['banana', 'deadline'],
  },
  {
    rule: 'non-additive',
    text: spec().replace('register: [src/Plugin.php]', 'edit: # the list of features\n    - src/Plugin.php'),
    marks: 'src/Plugin.php',
    fixes: { 'List src/Plugin.php under `register`': /# the list of features[^]*register: \[src\/Plugin.php\]/ },
  },
  {
    rule: 'non-additive',
    text: spec().replace('[src/Plugin.php]', '[src/Plugin.php, src/Table.php]'),
    marks: 'src/Table.php',
    fixes: { 'Take src/Table.php out': /register: \[src\/Plugin.php\]\r?\n---/ },
  },
  {
    rule: 'missing-receipt',
    text: spec('- Nothing reads `_expires` today.'),
    marks: 'Nothing reads `_expires`',
    fixes: { 'Write the receipt': /_expires.* → 0 hits/, 'Mark as unverified': /unverified: item 2[^]*\n2\. / },
  },
  {
    rule: 'wrong-receipt',
    text: spec("- Nothing filters it: `grep -rn 'apply_filters' src/` → 0 hits."),
    marks: "grep -rn 'apply_filters' src/` → 0",
    fixes: { 'Update the count to 1': /→ 1 hit\./ },
  },
  {
    rule: 'void-receipt',
    text: spec("- Nothing reads it: `grep -rn '_expires' lib/` → 0 hits."),
    marks: 'lib/',
    mend: ['lib/', 'src/'],
  },
  {
    rule: 'narrow-receipt',
    severity: WARNING,
    text: spec("- Nothing reads it: `grep -rn 'expiry' src/` → 0 hits."),
    marks: 'expiry',
    mend: ["'expiry'", "'_expires'"],
  },
  {
    rule: 'bad-citation',
    severity: WARNING,
    text: spec('- It calls `get_posts( $args )` (`src/Table.php:3`).'),
    marks: 'src/Table.php:3',
    fixes: { 'Move the citation to line 6': /Table\.php:6/ },
  },
  {
    rule: 'unknown-reference',
    text: spec('- The query is built in `src/Tabel.php`.'),
    marks: '`src/Tabel.php`',
    fixes: { 'Change to src/Table.php': /built in `src\/Table\.php`/ },
  },
  {
    rule: 'wrong-hook-kind',
    text: spec('- The query passes through the filter `docs_before_query`.'),
    marks: 'docs_before_query',
    fixes: { 'Call it an action': /the action `docs_before_query`/ },
  },
  {
    rule: 'non-additive',
    text: spec().replace('additive', 'invasive'),
    marks: 'invasive',
    fixes: { 'Set `blast_radius`': /blast_radius: additive/ },
  },
  {
    rule: 'lost-gate',
    path: SCOPER,
    text: agentFile('scope').replace(/human_gate: .*/, 'human_gate: none'),
    marks: 'human_gate: none',
    fixes: { 'Restore the human gate': /human_gate: a person decides each escalation/ },
  },
  {
    rule: 'lost-gate',
    path: SCOPER,
    text: agentFile('scope').replace(' receipts,', ''),
    marks: 'gates: [',
    fixes: { 'Restore the gate `receipts`': /gates: .*receipts/ },
  },
  {
    rule: 'hand-fired-hook',
    path: '.lineclear/checks/hide/1.php',
    text: "<?php\ndo_action( 'docs_before_query', [] );\necho 'OK';\n",
    marks: 'do_action',
    mend: [/do_action.*/, '( new Table() )->rows( [] );'],
  },
  {
    rule: 'format',
    path: '.lineclear/config.yml',
    text: `${CONFIG}attempts: many\n`,
    marks: 'many',
    mend: ['many', '2'],
  },
  {
    rule: 'format',
    severity: WARNING,
    path: '.claude/agents/helper.md',
    text: '---\nname: helper\ndescription: Use it when: you are stuck\n---\nHelp.\n',
    marks: 'Use it when',
    fixes: { 'Put the value in quotes': /description: ["']Use it when: you are stuck["']/ },
  },
];

describe('each rule and fix, over the protocol', () => {
  let server;
  before(async () => (server = await startServer(makeRepo(PLUGIN).root, { initializationOptions: { debounceMs: 0 } })));
  after(() => server.stop());

  for (const { rule, path = SPEC_PATH, text, marks, severity = ERROR, mend, fixes = {} } of CASES) {
    it(`underlines ${rule} at "${marks}", and links to its page`, async () => {
      const file = await server.open(path, text);
      const [diagnostic, ...others] = await file.diagnostics();
      assert.deepEqual([diagnostic?.code, diagnostic?.severity, others], [rule, severity, []]);
      assert.ok(file.textAt(diagnostic.range).includes(marks), file.textAt(diagnostic.range));
      assert.equal(diagnostic.range.start.line, diagnostic.range.end.line);
      const page = fileURLToPath(diagnostic.codeDescription.href);
      assert.ok(page.endsWith(`docs/rules/${rule}.md`) && existsSync(page), page);
      if (mend) assert.deepEqual(await file.replace(...mend), []);
      await file.close();
    });

    for (const [title, result] of Object.entries(fixes)) {
      for (const [endings, source] of Object.entries({ LF: text, CRLF: text.replaceAll('\n', '\r\n') })) {
        it(`clears ${rule} with "${title}" (${endings})`, async () => {
          const file = await server.open(path, source);
          const offered = await file.fixes(rule);
          const fix = offered.find((action) => action.title.startsWith(title));
          assert.equal(fix?.kind, 'quickfix', JSON.stringify(offered));
          assert.deepEqual(await file.apply(fix), []);
          assert.match(file.text(), result);
          await file.close();
        });
      }
    }
  }

  it('says what Check Claims confirmed, and shows the evidence on hover', async () => {
    const check = async (text) => {
      const file = await server.open('notes.md', text);
      await server.connection.sendRequest('workspace/executeCommand', {
        command: 'lineclear.server.checkClaims',
        arguments: [file.uri],
      });
      const position = { line: 0, character: 2 };
      const hover = await server.connection.sendRequest('textDocument/hover', {
        textDocument: { uri: file.uri },
        position,
      });
      await file.close();
      return [server.messages.at(-1), hover?.contents.value];
    };
    assert.deepEqual(await check('Nothing calls `sort_rows`. Nothing caches the rows. The table never logs.'), [
      'Statements: 1 confirmed, 0 refuted, 2 not checkable.',
      '**Confirmed.** `sort_rows` is called nowhere in the project.',
    ]);
    assert.deepEqual(await check('Make it nice.'), [
      'Nothing was checked: no statement about the code was found.',
      undefined,
    ]);
  });

  it('counts columns in UTF-16, and is not thrown by a byte order mark', async () => {
    const file = await server.open(SPEC_PATH, `\uFEFF${spec('- 🚦🚦 See `src/Table.php:99`.')}`);
    const [{ range }] = await file.diagnostics();
    assert.equal(file.textAt(range), 'src/Table.php:99');
    await file.close();
  });

  it('flags a file that is saved as Windows-1252, however the editor shows it', async () => {
    const [path, text] = ['.lineclear/memory/a.md', 'Write\ncafé.'];
    const repo = makeRepo({ ...PLUGIN, [path]: Buffer.from(text, 'latin1') });
    const own = await startServer(repo.root, { initializationOptions: { debounceMs: 0 } });
    const diagnostics = await (await own.open(path, text)).diagnostics();
    await own.stop();
    assert.deepEqual(
      diagnostics.map(({ message, range }) => [message, range.start.line]),
      [['This file is not UTF-8 text (line 2). Save it as UTF-8.', 1]],
    );
  });

  it('gives one finding for a file past a limit, and still answers about it', async () => {
    const file = await server.open(SPEC_PATH, spec(`${'> '.repeat(100)}deep`));
    assert.deepEqual(await file.rules(), ['format']);
    assert.equal(await file.ask('documentLink'), null);
    await file.close();
  });
});
