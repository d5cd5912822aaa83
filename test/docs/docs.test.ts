import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { createProgram } from '../../server/src/cli/program';
import { RULES } from '../../server/src/lint/rules';
import { GATES } from '../../server/src/workflows/stages';
import { BLOCKS, checkConfig, flagged } from './blocks';
import { checkCommands, commandsBelow } from './commands';
import { codeIn, faultsOf, firstCells, MANIFEST, PAGES, read, ROOT, textOf } from './pages';

const SCHEMA = JSON.parse(read('media/config.schema.json'));
const pageAt = (path) => PAGES.find((page) => page.path === path);

async function holds(nodesOf, check) {
  assert.ok(PAGES.flatMap(nodesOf).length > 0);
  const faults = [];
  for (const page of PAGES) faults.push(...(await faultsOf(page, nodesOf(page), check)));
  assert.deepEqual(faults, []);
}

const inline = (pattern) => (page) => page.all('inlineCode').filter(({ value }) => pattern.test(value));

describe("the docs' examples", () => {
  const program = createProgram();

  it('are accepted by what would read them, in every fenced block', async () => {
    await holds(
      (page) => page.all('code'),
      (block, page) => {
        assert.ok(Object.hasOwn(BLOCKS, block.lang), `No test reads a block of ${block.lang}.`);
        return BLOCKS[block.lang](block, page);
      },
    );
    // The examples of these two show what is accepted.
    const unshown = RULES.map(({ name }) => name).filter((name) => !flagged.has(name));
    assert.deepEqual(unshown.sort(), ['bad-citation', 'lost-gate']);
  });

  it('name real commands and options in prose', async () => {
    await holds(inline(/^(\w+=\S+ |sudo )*(lineclear|npm run|npx) /), ({ value }) => checkCommands(value, true));
    const names = program.commands.map((command) => command.name()).join('|');
    await holds(inline(new RegExp(`^(${names}) `)), ({ value }) =>
      checkCommands(`lineclear ${value.replace(/[[\]]/g, '')}`, true),
    );
    const flags = commandsBelow(program).flatMap(({ options }) => options.map(({ long }) => long));
    await holds(
      (page) => firstCells(page, 'Flag', 'Option'),
      (cell) => {
        for (const flag of textOf(cell).match(/--[\w-]+/g) ?? []) assert.ok(flags.includes(flag), flag);
      },
    );
  });

  it('give real settings in prose', () =>
    holds(inline(new RegExp(`^(${Object.keys(SCHEMA.properties).join('|')}): `)), ({ value }) => checkConfig(value)));

  it('fail when they are wrong', async () => {
    for (const line of ['lineclear rnu a', 'lineclear run', 'cd a && lineclear run a --fast', 'npm run none', 'make'])
      assert.throws(() => checkCommands(line), Error, line);
    assert.throws(() => checkConfig('forge: { kind: gitlab }'), /not valid/);
    const block = { value: '- Nothing reads a size.' };
    await assert.rejects(BLOCKS.markdown(block, pageAt('README.md')), /receipt/);
  });
});

describe("the docs' links", () => {
  const anchorsOf = (page) =>
    page.all('heading').map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

  it('lead to a file, and to a heading in it', () =>
    holds(
      (page) => page.all('link', 'image', 'definition').filter(({ url }) => !/^\w+:/.test(url)),
      ({ url }, page) => {
        const [file, anchor] = decodeURI(url).split('#');
        const path = file ? posix.join(posix.dirname(page.path), file) : page.path;
        assert.ok(existsSync(join(ROOT, path)), `There is no ${path}.`);
        if (anchor) assert.ok(anchorsOf(pageAt(path)).includes(anchor), `${path} has no #${anchor}.`);
      },
    ));

  it("name this repository's files as they are", () =>
    holds(inline(/^((server|client|media|scripts)\/[\w./-]*|test\/[\w./-]*\.(ts|jsonl))$/), ({ value }) =>
      assert.ok(existsSync(join(ROOT, value)), `There is no ${value}.`),
    ));
});

describe("the docs' tables", () => {
  const listed = (path, heading) => firstCells(pageAt(path), heading).flatMap(codeIn);

  it('list every gate and rule', () => {
    assert.deepEqual(listed('docs/gates.md', 'Gate').sort(), GATES.toSorted());
    assert.deepEqual(listed('docs/lint.md', 'Rule').sort(), RULES.map(({ name }) => name).sort());
  });

  it('list every key of the config, and no other', () => {
    const keysOf = ({ properties = {}, items, anyOf = [], oneOf = [] }, path) => [
      ...Object.entries(properties).flatMap(([key, part]) => [path + key, ...keysOf(part, `${path}${key}.`)]),
      ...[items ?? [], anyOf, oneOf].flat().flatMap((part) => keysOf(part, path)),
    ];
    const plain = (key) => key.replaceAll('[]', '').replace(/^runtimes\.[^.]+/, 'runtimes.<role>');
    const real = [...new Set(keysOf(SCHEMA, '').map(plain))];
    const site = listed('docs/wordpress.md', 'Key of site').map((key) => `site.${key}`);
    const told = [...listed('docs/config.md', 'Key').map(plain), ...site];
    const isTold = (key) => told.some((each) => `${each}.`.startsWith(`${key}.`));
    assert.deepEqual([real.filter((key) => !isTold(key)), told.filter((key) => !real.includes(key))], [[], []]);
  });

  it("list every command of the editor's palette", () => {
    const { commands, menus } = MANIFEST.contributes;
    const hidden = menus.commandPalette.flatMap(({ command, when }) => (when === 'false' ? command : []));
    const titles = commands.flatMap(({ command, title }) => (hidden.includes(command) ? [] : title));
    const told = firstCells(pageAt('docs/editor.md'), 'In the palette').flatMap((cell) => textOf(cell).split('; '));
    assert.deepEqual(told.sort(), titles.sort());
  });
});
