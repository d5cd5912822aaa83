import assert from 'node:assert/strict';
import { parseBlocks } from '../../server/src/model/markdown';
import { parseSpec } from '../../server/src/model/spec';
import { configWith, problemsOf, specText, treeOf } from '../support/lint';

const PATH = '.lineclear/specs/hide.md';
const itemsOf = (items) =>
  parseSpec(specText({ items })).spec.acceptance.map(({ number, kind }) => `${number} ${kind}`);

describe('a spec', () => {
  const head = 'request: hide\nbase: 1234e56\nblast_radius: additive\nfiles:\n  new: [src/new.js]';
  const clean = specText({
    head,
    items: '1. Old ones stay. (unchanged)\n2. Five are listed.\n3. The cache drops. (manual)',
  });
  const read = (text) => {
    const { spec, flaws } = parseSpec(text);
    return {
      ...spec,
      flaws,
      acceptance: spec.acceptance.map(({ number, kind, text }) => [number, kind, text.toLowerCase()]),
    };
  };

  it('is read alike, however it was typed', () => {
    const spec = read(clean);
    assert.deepEqual(
      [spec.base, spec.title, spec.files.new, spec.flaws],
      ['1234e56', 'Hide expired', ['src/new.js'], []],
    );
    assert.deepEqual(spec.acceptance[1], [2, 'ordinary', 'five are listed.']);
    for (const variant of [
      `\uFEFF${clean}`,
      `\n\n${clean}`,
      `# Hide expired\n\n${clean.replace('# Hide expired\n', '')}`,
      clean.replaceAll('\n', '\r\n'),
      clean.replace(/\w+:|Acceptance|additive|unchanged/g, (word) => word.toUpperCase()),
      clean.replace('[src/new.js]', './src/new.js\n  register:\n  edit: []'),
      clean.replace('Acceptance', '3. **Acceptance criteria**:'),
      clean.replace(/^\d\./gm, '-'),
      clean.replace(/^\d\./gm, '- [ ]'),
      clean.replace(/^\d\./gm, '\n1)'),
    ])
      assert.deepEqual(read(variant), spec, variant);
  });

  it('numbers items as they are shown, and keeps what is under each', () => {
    assert.deepEqual(itemsOf('3. A\n   - a detail (manual)\n\n   More.\n4. B `x (manual)`\n\n## Limits\n- C'), [
      '3 ordinary',
      '4 ordinary',
    ]);
    assert.deepEqual(itemsOf('### Admin\n1. A\n### Front\n2. B (manual: by eye)'), ['1 ordinary', '2 manual']);
    assert.match(parseSpec(specText({ items: '1. A\n   - a detail' })).spec.acceptance[0].text, /a detail/);
  });

  for (const [text, message] of [
    ['# Only a title\n', /starts with front matter/],
    [specText({ head: 'files: { new: [a] }' }), /no `blast_radius`/],
    [specText({ head: 'blast_radius: additive' }), /lists no `files`/],
    [specText({ head: 'blast_radius: additive\nfiles: { regsiter: [a] }' }), /Did you mean `register`/],
    [specText({ head: 'blast_radius: additive\nfiles: { new: [{ a: b }] }' }), /must be a path/],
    [specText().replace('## Acceptance', '# Acceptance emails'), /no `## Acceptance` heading/],
    [specText({ items: 'It works.' }), /no list item/],
    [specText({ items: '1. A (unchanged)\n2. B (manual)' }), /Every acceptance item/],
    [specText({ items: '1. A\n3. B' }), /typed as 3, but Markdown shows it as 2/],
    [specText({ items: '1. A\n### More\n1. B' }), /item 1 comes after item 1/],
    [specText({ items: '1. A\n2.' }), /item 2 is empty/],
    [specText({ items: '1. A\n2. B (manual) (unchanged)' }), /both/],
    [specText({ items: `${'> '.repeat(5000)}deep` }), /nested more than 32/],
    [specText({ items: `> a\n${'b\n'.repeat(60_000)}` }), /more than 50000 lines/],
    [specText({ items: `\`\`\`\n${'b\n'.repeat(8100)}` }), /more than 8000 lines/],
  ]) {
    it(`gets one finding that matches ${message}`, async () => {
      const problems = await problemsOf(PATH, text);
      assert.deepEqual(
        problems.map(({ rule, severity }) => [rule, severity]),
        [['format', 'error']],
      );
      assert.match(problems[0].message, message);
    });
  }
});

describe('Markdown blocks', () => {
  it('do not depend on where a window of lines ends', () => {
    const part = '## H\n\nText\nmore\n\n- a\n  - b\n\n```\n\n# no\n```\n\n| h |\n|---|\n| `a\\|b` |\n\n> q\n\n';
    const shape = (text) =>
      parseBlocks(text).map(({ kind, raw, depth, code, span }) => [
        kind,
        raw,
        depth,
        code.length,
        text.slice(span.start, span.end),
      ]);
    assert.deepEqual(shape(`\uFEFF${part.repeat(300)}`), Array(300).fill(shape(part)).flat());
    const numbers = parseBlocks('1. a\n   b\n'.repeat(900)).map(({ item }) => item.number);
    assert.deepEqual(
      numbers,
      Array.from({ length: 900 }, (_, index) => index + 1),
    );
  });

  it('include prose under a tag, but no comment', () => {
    const blocks = parseBlocks('<details>\nNothing reads it.\n</details>\n\n<!-- a\nb -->\n');
    assert.deepEqual(
      blocks.map(({ raw }) => raw),
      ['Nothing reads it.'],
    );
  });
});

describe('non-additive', () => {
  const config = configWith(
    'additive: { register: [src/Plugin.php, src/Gone.php], edit: [readme.txt, build/], protect: [src/core] }',
  );
  const code = treeOf({ 'src/Plugin.php': '', 'src/Table.php': '', 'readme.txt': '', 'build/a.js': '' });
  const check = async (files, context = { config, code }, radius = 'additive') => {
    const text = specText({ head: `request: hide\nblast_radius: ${radius}\nfiles: { ${files} }` });
    return (await problemsOf(PATH, text, ['non-additive'], context)).map(
      ({ span, message }) => `${text.slice(span.start, span.end)}: ${message}`,
    );
  };

  it('passes additive work', async () => {
    assert.deepEqual(
      await check(
        'new: [src/A.php, .lineclear/checks/hide/1.sh], register: ./src/Plugin.php, edit: [readme.txt, build/], delete: []',
      ),
      [],
    );
  });

  it('flags any other blast radius', async () => {
    assert.match((await check('new: [a]', {}, 'invasive')).join(), /^invasive: .*needs a person's approval/);
  });

  for (const [files, message] of [
    ['edit: [readme.txt, src/Table.php]', /^src\/Table.php: .*neither/],
    ['new: [src/core/A.php]', /protect/],
    ['new: [src/Table.php]', /exists already/],
    ['new: [SRC/table.php]', /only in letter case/],
    ['register: [src/Gone.php]', /no such file/],
    ['delete: [readme.txt]', /`files.delete`/],
    ['new: [../x]', /outside the project/],
  ]) {
    it(`flags ${files}`, async () => {
      const found = await check(files);
      assert.equal(found.length, 1);
      assert.match(found[0], message);
    });
  }

  it('passes a waived file, and with no config flags only what can be known', async () => {
    assert.deepEqual(await check('edit: [src/Table.php]', { config, code, waived: ['src/Table.php'] }), []);
    assert.deepEqual(await check('edit: [src/Table.php]', { code }), []);
    assert.match((await check('edit: [CLAUDE.md]', {})).join(), /always protected/);
  });
});
