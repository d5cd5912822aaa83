import assert from 'node:assert/strict';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { additiveGate } from '../../server/src/gates/additive';
import { describeVerdict } from '../../server/src/record/verdict';
import { subjectOf } from '../support/subject';

const INDEX = "import a from './a.js';\nexport default [a];\n";
const base = {
  'src/index.js': INDEX,
  'src/a.js': 'export default 1;\n',
  'src/b.js': 'export default 2;\n',
  'src/util/index.js': '',
  'src/core/base.js': '',
  'tool.py': 'import json\n',
  'pkg/mod.py': '',
  'settings.ini.dist': '',
  'readme.txt': 'Old\n',
  'build/app.111.js': 'old',
};
const config =
  'additive: { register: [src/index.js], edit: [readme.txt, build/], protect: [src/core] }\ndocs: { target: files }';
const specOf = (files) =>
  `---\nrequest: feature\nblast_radius: additive\nfiles: ${files}\n---\n# A\n\n## Acceptance\n1. It works.\n`;
const ANY = specOf('{ new: ["**"], register: [src/index.js], edit: [readme.txt, build/] }');
const judge = async (head, more = {}) => additiveGate(await subjectOf({ base, head, config, spec: ANY, ...more }));

function assertFindings(verdict, expected) {
  assert.deepEqual(
    verdict.findings?.map(({ file }) => file).sort(),
    Object.keys(expected).sort(),
    describeVerdict(verdict),
  );
  for (const { file, message } of verdict.findings) assert.match(message, expected[file]);
}

describe('the gate additive', () => {
  it('sends back a file whose encoding was changed, and clears an edit that keeps it', async () => {
    const latin1 = (text) => Buffer.from(text, 'latin1');
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const edits = {
      'build/as-utf8': [latin1('Café\n'), 'Café\nNew\n'],
      'build/replaced': [latin1('Café 1\n'), 'Caf\ufffd 2\n'],
      'build/marks': [latin1('Café\n'), 'Caf?\nNew\n'],
      'build/mixed': [latin1('Café\n'), Buffer.concat([latin1('Café\n'), Buffer.from('Thé\n')])],
      'build/as-latin1': ['Café\n', latin1('Café\nNew\n')],
      'build/from-utf16': [utf16('Café\n'), 'Café\nNew\n'],
      'src/index.js': [
        latin1(`// Café\n${INDEX}`),
        latin1("// Cafè\nimport a from './a.js';\nimport csv from './csv.js';\nexport default [a, csv];\n"),
      ],
      'build/kept': [latin1('Café 1\n'), latin1('Café 2\nThé\nNew\n')],
      'build/kept-line-removed': [latin1('Café\nOld\n'), 'Old\n'],
      'build/kept-utf16': [utf16('Café\n'), utf16('Café\nThé\n')],
      'build/kept-ascii': ['Old\n', 'Old\nThé\n'],
    };
    const side = (index) => Object.fromEntries(Object.entries(edits).map(([path, pair]) => [path, pair[index]]));
    const verdict = await judge({ ...side(1), 'src/csv.js': 'export default 3;\n' }, { base: { ...base, ...side(0) } });
    const spoilt = Object.keys(edits).filter((path) => !path.includes('kept'));
    assertFindings(verdict, Object.fromEntries(spoilt.map((path) => [path, /encoding|old comment/])));
  });

  it("clears new files, a registration, edits, regenerated files and the request's own files", async () => {
    const verdict = await judge({
      'src/csv.js': 'export default 3;\n',
      'src/index.js': "import a from './a.js';\nimport csv from './csv.js';\nexport default [a, csv];\n",
      'src/with space/é [id].js': '',
      'src/a.test.js': '',
      'src/a.json': '{}',
      'packages/new/package.json': '{}',
      'pkg/json.py': '',
      'exporter.py': '',
      'readme.txt': 'New\n',
      'build/app.111.js': null,
      'build/app.222.js': 'new',
      '.lineclear/checks/feature/1.sh': '',
      'docs/feature.md': '# Feature\n',
    });
    assert.match(describeVerdict(verdict), /^Files: 8 new, 1 with a registration, 2 edited/);
  });

  it('refuses edits, deletions, renames, modes, links and nested repositories', async () => {
    const verdict = await judge(({ root, write, git, first }) => {
      write({
        'src/a.js': 'export default 9;\n',
        'src/b.js': null,
        'src/c.js': base['src/b.js'],
        'tool.py': null,
        'nested/.keep': '',
      });
      write({ 'nested/.keep': null });
      chmodSync(join(root, 'src/index.js'), 0o755);
      symlinkSync('a.js', join(root, 'src/link.js'));
      git('update-index', '--add', '--cacheinfo', `160000,${first},nested`);
    });
    assertFindings(verdict, {
      'src/a.js': /must stay as it is\.$/,
      'src/b.js': /renamed to `src\/c.js`/,
      'tool.py': /deleted/,
      'src/index.js': /mode changed/,
      'src/link.js': /symbolic link/,
      nested: /nested repository/,
    });
  });

  it('refuses new files that are protected, oddly named, or loaded in place of old ones', async () => {
    const expected = {
      'src/.gitattributes': /always protected/,
      'src/.gitignore': /always protected/,
      'src/Claude.MD': /always protected/,
      '.lineclear/checks/other/1.sh': /always protected/,
      '.lineclear/checks/feature/AGENTS.md': /^`.lineclear\/checks\/feature\/AGENTS.md` is always protected/,
      'pkg/conftest.py': /how tests or lint run/,
      '.mocharc.json': /how tests or lint run/,
      'src/core/new.js': /additive.protect/,
      'src/package.json': /manifest/,
      'src/A.js': /one name on macOS/,
      'SRC/new.js': /one name on macOS/,
      'src/new\nline.js': /Rename it/,
      'src/aux.js': /Rename it/,
      'src/util.js': /in place of the existing `src\/util\/index.js`/,
      'src/b.ts': /existing `src\/b.js`/,
      'src/node_modules/a/index.js': /in place of/,
      'pkg/mod/__init__.py': /existing `pkg\/mod.py`/,
      'json.py': /existing `json`/,
      'pytest.py': /existing `pytest`/,
      'settings.ini': /existing `settings.ini.dist`/,
    };
    assertFindings(await judge(Object.fromEntries(Object.keys(expected).map((path) => [path, '\n']))), expected);
  });

  it('holds the change to its spec', async () => {
    const head = { 'src/csv.js': '', 'src/extra.js': '', 'readme.txt': '', 'src/index.js': `${INDEX}use(csv);\n` };
    assertFindings(await judge(head, { spec: specOf('{ new: [./src/csv.js] }') }), {
      'src/extra.js': /`files.new`/,
      'readme.txt': /`files.edit`/,
      'src/index.js': /`files.register`/,
    });
  });

  it('gives the line of a registration that does more', async () => {
    const verdict = await judge({ 'src/csv.js': '', 'src/index.js': `${INDEX}use(csv);\nthrow 1;\n` });
    assertFindings(verdict, { 'src/index.js': /one addition too many/ });
    assert.equal(verdict.findings[0].line, 4);
  });

  it('gives the first changed line of a file that may not change', async () => {
    const verdict = await judge({ 'src/a.js': 'a\nb\nC\nd\n' }, { base: { 'src/a.js': 'a\nb\nc\nd\n' } });
    assert.equal(verdict.findings[0].line, 3);
    assert.doesNotMatch(verdict.findings[0].message, /escalate|rescope/i);
  });

  it('lets no draft overwrite a page', async () => {
    const verdict = await judge({ 'docs/feature.md': 'New' }, { base: { 'docs/feature.md': 'Old' } });
    assertFindings(verdict, { 'docs/feature.md': /overwrite/ });
  });

  it('passes a waived file, and discloses it', async () => {
    const verdict = await judge({ 'src/a.js': '' }, { waived: ['src/a.js'] });
    assert.equal(verdict.outcome, 'clear');
    assert.match(verdict.disclosures.join(), /waived `src\/a.js`/);
  });
});
