import assert from 'node:assert/strict';
import { isTest } from '../../server/src/languages';
import { symbolsOf } from '../../server/src/languages/symbols';

/** A file, its definitions, and what each occurrence of `save` is. */
const FILES = {
  'a.php': [
    `<p>save</p><?php\nuse function App\\save;\ndefine( 'LIMIT', 1 );\nclass Store {\n  const KEY = 'save';\n  public $rows;\n  // save é\n  function save() {\n    $a = $this->save();\n  }\n}`,
    'constant LIMIT 3-3, class Store 4-11, constant Store.KEY 5-5, property Store.rows 6-6, method Store.save 8-10, variable save.a 9-9',
    'string 1, import 2, string 5, comment 7, definition 8, call 9',
  ],
  'a.tsx': [
    "const { save } = require('./a');\ninterface Row { id: string }\nexport const View = () => <p>save {save}</p>;\nexports.save = function () {\n  return `save ${a.save()}`;\n};",
    'class Row 2-2, property Row.id 2-2, function View 3-3, method exports.save 4-6',
    'import 1, string 3, reference 3, definition 4, string 5, call 5',
  ],
  'a.py': [
    'from a import save\nLIMIT = 1\nclass Store:\n    def save(self):\n        """save"""\n        self.rows = save("save")\n',
    'variable LIMIT 2-2, class Store 3-6, method Store.save 4-6, property Store.rows 6-6',
    'import 1, definition 4, comment 5, call 6, string 6',
  ],
  'a.go': [
    'package a\ntype Store struct{}\nfunc (s *Store) save() {\n\ts.save()\n}\n',
    'type Store 2-2, method Store.save 3-5',
    'definition 3, call 4',
  ],
  'a.rb': [
    'class Store\n  def save\n    a.save(<<~SQL)\n      save\n    SQL\n  end\nend\n',
    'class Store 1-7, method Store.save 2-6',
    'definition 2, call 3, string 4',
  ],
  tool: [
    '#!/bin/bash\nsave() {\n  echo "save"\n}\nsave # save\n',
    'function save 2-4',
    'definition 2, string 3, call 5, comment 5',
  ],
  'A.java': ['class A {\n  void save() { b.save(); }\n}\n', 'class A 1-3, method A.save 2-2', 'definition 2, call 2'],
  'a.rs': ['impl A {\n  fn save() { b::save(); }\n}\n', 'class A 1-3, method A.save 2-2', 'definition 2, call 2'],
};

describe('the symbols of a file', () => {
  for (const [path, [source, definitions, occurrences]] of Object.entries(FILES))
    it(`are read in ${path}, with either line ending`, async () => {
      for (const text of [source, source.replaceAll('\n', '\r\n')]) {
        const symbols = await symbolsOf(path, text);
        const spell = ({ kind, container, name, line, lastLine }) =>
          `${kind} ${container ? `${container}.` : ''}${name} ${line}-${lastLine}`;
        assert.equal(symbols.definitions.map(spell).join(', '), definitions);
        const found = symbols.occurrencesOf('save').map(({ kind, line }) => `${kind} ${line}`);
        assert.equal(found.join(', '), occurrences);
        assert.ok(symbols.isComplete);
      }
    });

  it('are incomplete past a syntax error, and unknown with no grammar', async () => {
    const { definitions, isComplete } = await symbolsOf('a.php', '<?php function a() {} $b = ;');
    assert.deepEqual([definitions[0].name, isComplete], ['a', false]);
    assert.equal(await symbolsOf('a.kt', 'fun a() {}'), undefined);
  });

  it('are refused for thousands of syntax errors, and read in the next file', async () => {
    await assert.rejects(symbolsOf('a.php', `<?php ${'$a = ; '.repeat(5000)}`), /too many syntax errors/);
    assert.equal((await symbolsOf('a.php', '<?php function a() {}')).definitions[0].name, 'a');
  });

  it('are read past characters that take two UTF-16 units, wherever they fall', async () => {
    const { definitions, isComplete } = await symbolsOf(
      'a.js',
      `a('${'😀'.repeat(2000)}');\nfunction ${'𠮷'.repeat(1500)}() {}`,
    );
    assert.deepEqual([definitions[0].name.length, definitions[0].line, isComplete], [3000, 2, true]);
  });
});

describe('a test file', () => {
  it('is known by its path, or by its code where a feature may have that name', () => {
    for (const path of ['conftest.py', 'src/foo-test.js', 'tests/a.json', 'a_test.go', 'src/__mocks__/a.js'])
      assert.ok(isTest(path), path);
    for (const path of ['src/latest.js', 'src/contest/a.php', 'app/testing.py']) assert.ok(!isTest(path), path);
    assert.ok(isTest('src/foo-test.js', "it('adds', () => {});"));
    assert.ok(!isTest('src/ab-test.js', 'export function pickVariant() {}'));
  });
});
