import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { startServer } from './client';
import { agentFile, CONFIG, PLUGIN, spec, SPEC_PATH } from './fixture';

const labels = (items) => items.map(({ label }) => label);

describe('hover, links and completion, over the protocol', () => {
  let server, repo, woo, file;
  const open = async (text, path = SPEC_PATH) => (file = await server.open(path, text));

  before(async () => {
    woo = tempFolder('woo');
    writeFiles(woo, { 'includes/cart.php': '<?php\nfunction cart_total() {}\n' });
    repo = makeRepo({
      ...PLUGIN,
      '.lineclear/config.yml': `${CONFIG}references:\n  woo: ${woo}\n`,
      'notes.txt': '```\n[run me](command:evil)\n',
    });
    repo.write({ 'src/Later.php': '<?php // $args\n' });
    server = await startServer(repo.root);
  });
  afterEach(() => file.close());
  after(() => server.stop());

  it("shows a receipt's hits", async () => {
    await open(spec("- One filter: `grep -rn 'apply_filters' src/` → 1 hit."));
    assert.match(
      await file.hover('grep'),
      /^\*\*1 hit\*\* in the working tree\n\n```text\nsrc\/Table\.php:4: +\$args = apply_filters/,
    );
    assert.equal(await file.hover('One filter'), undefined);
  });

  it("searches at the spec's base, and says so", async () => {
    await open(spec("- Used: `grep -rl 'args' src/` → 1 hit.", `base: ${repo.first}\n`));
    assert.match(await file.hover('grep'), new RegExp(`1 hit\\*\\* at ${repo.first.slice(0, 7)}`));
  });

  it('says why a search proves nothing', async () => {
    await open(spec("- None: `grep -rn 'x' lib/` → 0 hits."));
    assert.match(await file.hover('grep'), /lib/);
    assert.doesNotMatch(await file.hover('grep'), /0 hits\*\*/);
  });

  it("shows a citation's code", async () => {
    await open(spec('- See `Table.php:4-5`.'));
    assert.equal(
      await file.hover('Table.php'),
      "**src/Table.php** in the working tree\n\n```php\n$args = apply_filters( 'docs_query_args', $args );\ndo_action( 'docs_before_query', $args );\n```",
    );
  });

  it('keeps cited text inside its fence', async () => {
    await open(spec('- See `notes.txt:1-2`.'));
    assert.ok((await file.hover('notes.txt')).endsWith('````txt\n```\n[run me](command:evil)\n````'));
  });

  it('links each good citation to its line, in a reference too', async () => {
    await open(spec('- See `src/Table.php:4`, `@woo/includes/cart.php:2`, `src/Gone.php:1` and `../../etc/x.txt:1`.'));
    const links = await file.ask('documentLink');
    assert.deepEqual(
      links.map(({ range, target }) => [file.textAt(range), target]),
      [
        ['src/Table.php:4', `${server.uriOf('src/Table.php')}#L4`],
        ['@woo/includes/cart.php:2', `${pathToFileURL(woo)}/includes/cart.php#L2`],
      ],
    );
    const { uri, range } = await file.ask('definition', { position: links[0].range.start });
    assert.deepEqual([uri, range.start.line], [server.uriOf('src/Table.php'), 3]);
  });

  it("completes a spec's front matter", async () => {
    await open(spec(undefined, 'ba\n').replace('  new:', '  ed\n  new:').replace('src/Hide.php', 'src/T'));
    const keys = await file.complete('\nba');
    assert.deepEqual(labels(keys), ['request', 'base', 'blast_radius', 'files']);
    assert.deepEqual([file.textAt(keys[1].textEdit.range), keys[1].textEdit.newText], ['ba', 'base: ']);
    assert.deepEqual(labels(await file.complete('blast_radius: ')), ['additive', 'edit']);
    assert.deepEqual(labels(await file.complete('  ed')), ['new', 'register', 'edit']);
    assert.deepEqual(labels(await file.complete('[src/T')), ['src/Later.php', 'src/Plugin.php', 'src/Table.php']);
  });

  it('completes gates and stages, in either kind of list', async () => {
    await open(agentFile('scope'), '.claude/agents/scope.md');
    assert.ok(labels(await file.complete('[read-only, ')).includes('receipts'));
    assert.ok(labels(await file.complete('stage: ')).includes('3-verify'));
    await file.replace(/gates: .*/, 'gates:\r\n  - read-only\r\n  - evi');
    const evidence = (await file.complete('- evi')).find(({ label }) => label === 'evidence');
    assert.equal(file.textAt(evidence.textEdit.range), 'evi');
  });

  it('completes paths in code, one folder at a time, and nothing in prose', async () => {
    await open(spec('- See `sr` and `@woo/includes/` and/or more.'));
    const top = labels(await file.complete('`sr'));
    assert.ok(top.includes('src/') && top.includes('@woo/') && !top.includes('src/Table.php'), String(top));
    assert.deepEqual(labels(await file.complete('`@woo/includes/')), ['@woo/includes/cart.php']);
    assert.deepEqual(await file.complete('and/'), []);
  });

  it('completes the config from its schema', async () => {
    await open(`${CONFIG}  pro\nsandbox: \nruntimes:\n  review:\n    kind: \n`, '.lineclear/config.yml');
    assert.deepEqual(labels(await file.complete('  pro')), ['register', 'edit', 'protect']);
    assert.deepEqual(labels(await file.complete('sandbox: ')), ['true', 'false']);
    assert.deepEqual(labels(await file.complete('kind: ')), ['claude-code', 'codex', 'opencode', 'command']);
  });

  it('has nothing to say of other Markdown', async () => {
    await open('Nothing reads `_expires`. See `src/Table.php:4`.\n', 'README.md');
    assert.equal(await file.hover('src/Table'), undefined);
    assert.equal(await file.ask('documentLink'), null);
  });
});
