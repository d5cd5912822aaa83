import assert from 'node:assert/strict';
import { testCaseFault } from '../../server/src/gates/additive/test-cases';

// Each file has two places, <top> and <end>, where a case adds its text.
const FILES = {
  'a.test.js': `const { a } = require('../a');\n<top>\ndescribe('a', () => {\n  it('adds', () => {\n    assert.equal(a(1), 2);\n  });\n<end>\n});\n`,
  'a.test.ts': `import { a } from '../a';\n<top>\ntest('adds', () => expect(a(1)).toBe(2));\n<end>\n`,
  'test_a.py': `import unittest\n<top>\nclass TestA(unittest.TestCase):\n    def test_adds(self):\n        self.assertEqual(a(1), 2)\n<end>\n`,
  'ATest.php': `<?php\nuse PHPUnit\\Framework\\TestCase;\n<top>\nclass ATest extends TestCase {\n\tpublic function test_adds() {\n\t\t$this->assertSame( 2, a( 1 ) );\n\t}\n<end>\n}\n`,
  'a_test.go': `package a\n\nimport (\n\t"testing"\n<top>\n)\n\nfunc TestAdds(t *testing.T) {\n\tcheck(t, A(1))\n}\n<end>\n`,
  'a_spec.rb': `require 'a'\n<top>\nRSpec.describe A do\n  it 'adds' do\n    expect(a(1)).to eq 2\n  end\n<end>\nend\n`,
  'ATest.java': `import org.junit.Test;\n<top>\nclass ATest {\n  @Test\n  void adds() { assertEquals(2, a(1)); }\n<end>\n}\n`,
  'a.rs': `use a::add;\n<top>\n#[test]\nfn adds() { assert_eq!(add(1), 2); }\n<end>\n`,
  'ATests.cs': `using Xunit;\n<top>\npublic class ATests {\n  [Fact]\n  public void Adds() { Assert.Equal(2, A(1)); }\n<end>\n}\n`,
  'ATest.kt': `import kotlin.test.Test\n<top>\nclass ATest {\n  @Test\n  fun adds() { assertEquals(2, a(1)) }\n<end>\n}\n`,
  'a_test.cc': `#include "a.h"\n<top>\nTEST(A, Adds) { EXPECT_EQ(2, a(1)); }\n<end>\n`,
};
const IT = "it('doubles', () => { assert.equal(b(2), 4); });";
const PY = '    def test_doubles(self):\n        self.assertEqual(b(2), 4)';
const PHP = '\tpublic function test_doubles() { $this->assertSame( 4, b( 2 ) ); }';

async function faultOf(path, top, end, change = (text) => text) {
  const fill = (first, last) => FILES[path].replace('<top>', () => first).replace('<end>', () => last);
  return (await testCaseFault(path, Buffer.from(fill('', '')), Buffer.from(change(fill(top, end)))))?.message;
}

describe('whole new test cases in an old test file', () => {
  for (const [path, top, end, change] of [
    ['a.test.js', "const b = require('../b');\nconst fs = require('fs');\nconst os = require('os');", `${IT}\n${IT}`],
    [
      'a.test.js',
      '',
      `describe('b', () => { beforeEach(reset); ${IT} });`,
      (text) => text.replace('{ a }', '{ a, b }'),
    ],
    ['a.test.js', 'const pairs = [[1, 2]];', 'pairs.forEach(([one, two]) => {\n it(`${one}`, () => b(two));\n});'],
    [
      'a.test.ts',
      'function make(): number { return 2; }',
      "test.each([1])('b %s', () => b(make()));",
      (text) => text.replace('{ a }', '{ a, b }'),
    ],
    ['test_a.py', 'from b import b', PY],
    ['test_a.py', 'import pytest', '\n@pytest.mark.parametrize("n", [(1, 2)])\ndef test_b(n):\n    assert b(n)'],
    ['ATest.php', 'use Shop\\B;', PHP],
    [
      'ATest.php',
      '',
      '\t/**\n\t * @test\n\t * @dataProvider pairs\n\t */\n\tpublic function doubles( $n ) {}\n\tpublic static function pairs() { return []; }',
    ],
    ['ATest.php', '', '\t#[Test]\n\tpublic function doubles(): void {}'],
    ['a_test.go', '\t"strings"', 'func TestDoubles(t *testing.T) { strings.ToUpper("a") }'],
    ['a_spec.rb', "require 'b'", "  it 'doubles' do\n    expect(b(2)).to eq 4\n  end"],
    ['ATest.java', 'import java.util.List;', '  @Test\n  void doubles() { assertEquals(4, b(2)); }'],
    ['a.rs', 'use a::double;', '#[test]\n#[should_panic]\nfn doubles() { double(0); }'],
    ['ATests.cs', 'using Shop;', '  [Fact]\n  public void Doubles() { Assert.Equal(4, B(2)); }'],
    ['ATest.kt', '', '  @Test\n  fun doubles() { assertEquals(4, b(2)) }'],
    ['a_test.cc', '#include "b.h"', 'TEST(B, Doubles) { EXPECT_EQ(4, b(2)); }'],
  ])
    it(`admits ${end.trim().split('\n')[0]} in ${path}`, async () =>
      assert.equal(await faultOf(path, top, end, change), undefined));

  for (const [what, fault, path, top, end, change] of [
    ['a changed expectation', /Old code was changed/, 'a.test.js', '', IT, (text) => text.replace('(1), 2', '(1), 3')],
    [
      'a skipped old test',
      /Old code was changed/,
      'a.test.js',
      '',
      IT,
      (text) => text.replace("it('adds", "it.skip('adds"),
    ],
    [
      'a line in an old test',
      /no whole test case/,
      'a.test.js',
      '',
      IT,
      (text) => text.replace('    assert', '    return;\n    assert'),
    ],
    [
      'a value in an old test',
      /body of an old test/,
      'a.test.js',
      '',
      IT,
      (text) => text.replace('    assert', '    const b = patch();\n    assert'),
    ],
    ['a focused test', /focused/, 'a.test.js', '', IT.replace('it(', 'it.only(')],
    ['a hook beside old tests', /no whole test case/, 'a.test.js', '', `beforeEach(() => {});\n${IT}`],
    ['a patched assertion', /no whole test case/, 'a.test.js', 'assert.equal = () => {};', IT],
    ['a patch in a value', /more than declare/, 'a.test.js', 'const b = (assert.equal = Object);', IT],
    ['a helper that hides an old name', /new meaning to `a`/, 'a.test.js', '', `const a = () => 2;\n${IT}`],
    [
      'an import that hides an old name',
      /new meaning to `assert`/,
      'a.test.js',
      "const assert = require('./lax');",
      IT,
    ],
    ['an import alone', /no test case/, 'a.test.js', "const b = require('../b');", ''],
    ['a second test of one name', /takes the place/, 'test_a.py', '', PY.replace('doubles', 'adds')],
    ['a mark on all tests', /around the old tests/, 'test_a.py', 'pytestmark = skip', PY],
    ['a set-up method', /around the old tests/, 'ATest.php', '', `\tpublic function setUp(): void {}\n${PHP}`],
    [
      'an override that no new test uses',
      /used by no new test/,
      'ATest.php',
      '',
      `\tpublic function count() {}\n${PHP}`,
    ],
    ['a mark on an old class', /marks old code/, 'ATests.cs', '[Ignore]', '  [Fact]\n  public void Doubles() {}'],
    ['a main for all tests', /around the old tests/, 'a_test.go', '', 'func TestMain(m *testing.M) {}'],
    ['a mark on an old test', /Old code was changed/, 'a.rs', '#[ignore]', '#[test]\nfn doubles() {}'],
  ])
    it(`refuses ${what}`, async () => assert.match((await faultOf(path, top, end, change)) ?? 'admitted', fault));
});
