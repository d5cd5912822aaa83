import assert from 'node:assert/strict';
import { changedCode } from '../../server/src/gates/mutants/changed-code';
import { applied } from '../../server/src/gates/mutants/mutant';
import { leanStep, narrowedStep } from '../../server/src/gates/tests/runners';
import { stepsOf } from '../../server/src/gates/mutants/steps';
import { languageOf } from '../../server/src/languages';

/** The changed lines of one file. Each of their faults must leave code that can be read. */
async function linesOf(path, now, old) {
  const tree = (text) => ({ read: async () => (text === undefined ? undefined : Buffer.from(text)) });
  const entry = { mode: '100644', object: '' };
  const changes = [{ path, after: entry, before: old === undefined ? undefined : entry }];
  const { lines } = await changedCode({ head: tree(now), base: tree(old), changes });
  for (const mutant of lines.flatMap(({ mutants }) => mutants)) {
    const text = applied(mutant.code.source, [mutant]);
    assert.equal((await languageOf(path).read(text)).errors.length, 0, text);
  }
  return lines;
}
const faultsOf = async (...file) =>
  (await linesOf(...file)).flatMap(({ line, mutants }) => mutants.map(({ words }) => `${line} ${words}`));

describe('the faults', () => {
  const SOURCES = {
    'a.js': 'function f(a, b) {\n  if (a >= b && ok) {\n    save(a.trim());\n  }\n  return 5;\n}\n',
    'a.ts': 'function f(a: 1, b: B<2>): 3 {\n  if (a >= b && ok) {\n    save(a.trim());\n  }\n  return 5;\n}\n',
    'a.php': '<?php function f(int $a, $b) {\n  if ($a >= $b && ok) {\n    save(trim($a));\n  }\n  return 5;\n}\n',
    'a.py': 'def f(a: L[1], b):\n  if a >= b and ok:\n    save(a.strip())\n\n  return 5\n',
    'a.go':
      'package a; func f(a [1]int) int {\n  if a >= b && ok {\n    save(strings.TrimSpace(a))\n  }\n  return 5\n}\n',
  };
  for (const [path, source] of Object.entries(SOURCES))
    it(`move a boundary, force a condition, drop a call and a statement, and change a value in ${path}`, async () => {
      for (const text of [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`]) {
        const faults = (await faultsOf(path, text)).join('\n');
        for (const fault of [
          /^2 with `>=` as `>`$/m,
          /^2 without `\$?a >= \$?b (&&|and)`$/m,
          /^2 without `(&&|and) ok`$/m,
          /^2 with `.* ok` always false$/m,
          /^3 without (`\.\w+\(\)`|the call of `[tT]rim\w*`)$/m,
          /^3 without `save\(.*\)`$/m,
          /^5 with `5` as `6`$/m,
        ])
          assert.match(faults, fault);
        assert.doesNotMatch(faults, /^1 /m);
      }
    });

  it('leave out what could change nothing', async () => {
    const clamps = 'if (a > 5) return 5;\nif (a < low) { low = a; }\nb = a >= c ? c : a;\nif (a > 5) return 4;\n';
    assert.deepEqual(
      (await faultsOf('a.js', clamps)).filter((fault) => /`[<>]=?` as/.test(fault)),
      ['4 with `>` as `>=`'],
    );
    const settings = await faultsOf('a.php', "<?php\nadd_filter('a', __('b', 'c'), 10);\n");
    assert.deepEqual(settings.slice(1), ["2 with `'a'` as `''`"]);
  });

  /** By what it shows: a file's name, its code, and all of its faults. */
  const EXACTLY = {
    'one side of a chain for the whole of it': [
      'a.js',
      'if (a || b) return c;',
      ['with `a || b` always true', 'without `|| b`', 'without `a ||`'],
    ],
    'a boundary for the number beside it': [
      'a.py',
      'f(a >= 5)',
      ['with `>=` as `>`', 'with `a >= 5` always true', 'without `f(a >= 5)`'],
    ],
    'a value for its statement': ['a.php', '<?php $a = $b[0] + 2;', ['with `2` as `3`']],
    'no text that a condition chooses': [
      'a.js',
      "const a = b ? 'c' : '';",
      ['with `b` always false', 'with `b` always true'],
    ],
    'no words of help, and no exit code': ['a.py', 'a = f(help="B c")\nsys.exit(1)', ['without `sys.exit(1)`']],
    'an offset that is left out': [
      'a.js',
      'const a = b[c - 1], d = b[b.length - 1];',
      ['without the `- 1` of `c - 1`'],
    ],
    'no bounds of a loop, and no `break` in it': [
      'a.js',
      'while (f() && g()) { h(); break; }',
      ['without `h()`', 'without `&& g()`'],
    ],
    'the `break` of a case': [
      'a.js',
      'for (a of b) switch (a) { case c: break; default: break; }',
      ['without `break`'],
    ],
    'no message that is raised next': ['a.py', 'msg = "No " + a\nraise A(msg)', ['without `raise A(msg)`']],
    'no question about the runtime alone': [
      'a.py',
      'if sys.version_info >= (3, 8):\n  f()\nif PY3 and a:\n  pass',
      ['without `f()`', 'with `PY3 and a` always false', 'without `and a`', 'without `PY3 and`'],
    ],
    'twice a large number, and no timeout': ['a.js', 'const a = 20_000, timeout = 5;', ['with `20_000` as `40000`']],
    'a side before its boundary': [
      'a.js',
      'const a = b > c && d;',
      ['without `b > c &&`', 'with `>` as `>=`', 'without `&& d`'],
    ],
    'no first assignment, and no key': [
      'a.php',
      "<?php $a = [];\n$a['b'] = in_array($c, $d, true);",
      ["without `$a['b'] = in_array($c, $d, true)`"],
    ],
    'no ceiling that is only large': ['a.py', 'MAX_CELLS = 4000\nMAX_ROWS = 5', ['with `5` as `6`']],
    'no way out that leads to the same place': [
      'a.js',
      'function f() {\nfor (a of b) if (c) { g(); continue; }\nif (d) { h(); return e; }\nreturn e;\n}',
      [
        'with `c` always false',
        'with `c` always true',
        'without `g()`',
        'with `d` always false',
        'with `d` always true',
        'without `h()`',
        'without `return e`',
      ],
    ],
    'a fallback for its text': ['a.js', "const a = b ?? 'c';", ["without `?? 'c'`"]],
    'a missing value': ['a.ts', 'const a = b?.c ?? d[e]?.f;', ['without `?? d[e]?.f`', 'with `b?.` as `b.`']],
    'no limit that is none': ['a.js', 'const a = b ?? Infinity;', []],
    'the opposite function': [
      'a.js',
      'const a = b.some(Math.min(c, d.max()));',
      ['with `some` as `every`', 'with `min` as `max`'],
    ],
    'an empty collection': ['a.js', 'const a = [{ b }];', ['with `{ b }` empty']],
    'no boundary with the same result': [
      'a.js',
      'const a = b < 0 ? -b : b;',
      ['with `b < 0` always false', 'with `b < 0` always true'],
    ],
    'only the eagerness of a fast path': [
      'a.js',
      'a;// A fast path.\nif (b < c) return d;',
      ['without `a`', 'with `b < c` always true'],
    ],
    'only the eagerness of a way out for nothing': [
      'a.js',
      'if (!a.length) return [];',
      ['with `!a.length` always true'],
    ],
    'no guard of a member, and a test of the type after the comparison': [
      'a.js',
      "const a = b && b.c, d = typeof e === 'string' && f(e) > 2;",
      [
        'without `&& f(e) > 2`',
        'with `>` as `>=`',
        "without `typeof e === 'string' &&`",
        'without `&& b.c`',
        'with `2` as `3`',
      ],
    ],
    'no number that is a signal': ['a.js', 'const a = f(b, -1), c = d.at(-1);', ['with `1` as `2` in `d.at(-1)`']],
    'no empty text to search for, and no label': ['a.js', "const a = b.split('c').indexOf('d'), e = Symbol('f');", []],
    'no fault that keeps a loop from ending': [
      'a.py',
      'while a:\n  a.pop()\n  b += c\nwhile True:\n  if d:\n    break',
      ['without `b += c`', 'with `True` as `False`', 'with `d` always true'],
    ],
    'no dropped step of a loop in Go': [
      'a.go',
      'package a\nfunc f() {\nfor a != b {\na++\nc++\n}\n}',
      ['without `c++`'],
    ],
    'no words of a panic': ['a.go', 'package a\nfunc f() {\npanic("too large")\n}', ['without `panic("too large")`']],
    'nothing where an error is passed on': [
      'a.go',
      'package a\nfunc f() error {\n if err != nil {\n return fmt.Errorf("a: %w", err)\n }\n}',
      [],
    ],
  };
  for (const [name, [path, source, expected]] of Object.entries(EXACTLY))
    it(`try ${name}`, async () => {
      const faults = await faultsOf(path, `${source}\n`);
      assert.deepEqual(
        faults.map((fault) => fault.replace(/^\d+ /, '')),
        expected,
      );
    });

  /** A file's name, its code before and after, and whether that is undone. */
  const HUNKS = [
    ['a.js', 'var a = f(b); g(a);', 'const c = f(b); g(c);', false],
    ['a.js', 'g(f(b), f(b));', 'const c = f(b);\ng(c, c);', false],
    ['a.ts', 'function f(a: A) { g(a); }', 'function f(a: B): C { g(a); } // Why.', false],
    ['a.ts', 'f(a[b], c.d, e);', 'f((a as Record<string, any>)[b], c!.d, e satisfies E);', false],
    ['a.ts', 'f(a as A);', 'f(b as A);', true],
    ['a.js', "if (a) throw Error('x');", "if (a) {\n  throw Error('y');\n}", false],
    ['a.php', '<?php foreach (f() as $b) { $a = $b; g($a); }', '<?php foreach (f() as $b) { $c = $b; g($c); }', false],
    ['a.py', 'def f(a): return g(a)', 'def f(b: int): return g(b)', false],
    ['a.js', 'function f() { a = 0; }', 'function f() { b = 0; }', true],
    ['a.py', 'def f():\n  reslt = g()\n  return result', 'def f():\n  result = g()\n  return result', true],
    ['a.py', 'class A:\n  def __len_(a): return b', 'class A:\n  def __len__(a): return b', true],
    ['a.js', 'f(a);', 'f({ a });', true],
    ['a.js', "f('a b');", "f('a  b');", true],
    ['a.py', 'g()\nf(a.b(1))', 'c = a.b(1)\ng()\nf(c)', false],
    ['a.js', 'g();\nf(/a/);', 'const C = /a/;\ng();\nf(C);', false],
    ['a.js', 'g();\nf(a);', 'const c = h(a);\ng();\nf(c);', true],
    ['a.js', 'function f(a) {}', 'function f(a, b = g(a)) {}', false],
    ['a.js', 'function f(a, b = g(a)) { h(); }', 'function f(a) { h(); }', false],
    ['a.js', 'function f(a) { h(a); }', 'function f(a = []) { h(a); }', true],
    ['a.py', 'def f(): return a', 'def f() -> A: return a', false],
    ['a.js', 'if (a.b) c();\nif (d) e();\nf(g);\nk();', 'f(h);\nk();\nl();', false],
    ['a.js', 'f(a.b && c.d.e);\nk();', 'f(a.b);\nk();\nl();', true],
    ['a.js', 'f(a.b);', 'f(a && a.b);', true],
    ['a.js', 'f(a.b(c).d(e));', 'f(g[h] ? i : j);', true],
    ['a.js', 'f(a.b(c).d(e));\nk();', 'f(g[h] ? i : j);\nk();\nl();', false],
    ['a.js', 'f(a, b);', 'f(b, a);', true],
    ['a.js', 'const a = encodeURI(b);', 'const c = encodeURIComponent(b);', true],
    ['a.js', 'f(a + b * c);', 'f((a + b) * c);', true],
    ['a.js', 'f(a);', 'f(a());', true],
    ['a.js', 'f(g(a), b);', 'f(g(a, b));', true],
    ['a.py', 'if a:\n  f()\ng()', 'if a:\n  f()\n  g()', true],
    ['a.py', 'f(a[:b])', 'f(a[b:])', true],
  ];
  for (const [path, old, now, isUndone] of HUNKS)
    it(`${isUndone ? 'undo' : 'see only tidying in'} ${JSON.stringify(now)}`, async () => {
      const faults = await faultsOf(path, `${now}\n`, `${old}\n`);
      assert.equal(
        faults.some((fault) => fault.includes('as before the change')),
        isUndone,
      );
    });

  it('quote the part of a long line that differs', async () => {
    const line = (last) => `f(${'a, '.repeat(30)}${last});\n`;
    const [fault] = await faultsOf('a.js', line('b, c'), line('b'));
    assert.equal(fault, '1 with `…, a, a, b, c);` as before the change (`…, a, a, b);`)');
  });

  it('try what the change wrote first, and no minor fault in what it left', async () => {
    const old = "const a = b?.c === d && e([f], 5, g ?? '');\n";
    const now = "const a = h === i && b?.c === d && e([f, j], 5, g ?? '', k?.l);\n";
    assert.deepEqual((await faultsOf('a.js', now, old)).slice(1), [
      '1 without `h === i &&`',
      '1 without `&& b?.c === d`',
      "1 without `&& e([f, j], 5, g ?? '', k?.l)`",
      '1 with `k?.` as `k.`',
      '1 with `5` as `6`',
    ]);
  });

  it('undo an argument that was dropped only where nothing else changed', async () => {
    const isUndone = async (more, lessOld) =>
      (await faultsOf('a.js', `f(a);\ng();\n${more}`, `f(a, b);\ng();\n${lessOld}`)).some((fault) =>
        /^1 .*as before/.test(fault),
      );
    assert.deepEqual([await isUndone('', ''), await isUndone('h(1);\n', 'h(2);\n')], [true, false]);
  });

  it('try a fault once where undoing the hunk gives the same code', async () => {
    assert.deepEqual(await faultsOf('a.js', 'const a = true;\n', 'const a = false;\n'), [
      '1 with this line as before the change (`const a = false;`)',
    ]);
  });

  it('undo no hunk that declares what the rest needs', async () => {
    assert.deepEqual(
      await faultsOf(
        'a.js',
        'function f(a, b) {\n  g();\n  return b;\n}\n',
        'function f(a) {\n  g();\n  return a;\n}\n',
      ),
      ['3 with this line as before the change (`return a;`)', '3 without `return b`'],
    );
  });

  it('take a fallback out, and put no other value in its place', async () => {
    const [{ mutants }] = await linesOf('a.js', 'const a = f(b || {});\n');
    const texts = mutants.map((mutant) => applied(mutant.code.source, [mutant]));
    assert.deepEqual(texts, ['const a = f(b );\n', 'const a = f({});\n']);
  });

  it('loosen a pattern', async () => {
    assert.deepEqual(await faultsOf('a.js', 'const a = /^[$^]\\+b+|(c|(d))?e$/;\n'), [
      '1 without the `^` of `^[$^]\\+b+`',
      '1 without the `$` of `(c|(d))?e$`',
      '1 with `b+` as `b` in the pattern',
      '1 with `(c|(d))?` as `(c|(d))` in the pattern',
    ]);
  });

  it('undo a hunk, unless it changes only layout', async () => {
    const old = "a('x');\nb();\nc();\n";
    const [{ mutants }] = await linesOf('a.js', "a('x');\nb(d);\nc();\n", old);
    assert.deepEqual([mutants[0].kind, applied(mutants[0].code.source, [mutants[0]])], ['unneeded', old]);
    assert.deepEqual(await linesOf('a.js', 'a( "x" ) // Why.\nb();\nc();\n', old), []);
  });

  const WORTHLESS = {
    'log.js':
      "'use strict';\nconst a = require('a');\nconsole.log(1 > 2);\nif (a > 1) this.logger.warn('x');\n// a > 1\n",
    'types.ts': "import a from 'a';\ntype A = 1 | 'a';\ninterface B { a: true }\n",
    'log.py': "import os\nlogging.getLogger('a').info(1)\nif __name__ == '__main__':\n    main(1)\n",
    'log.php': "<?php\nerror_log('a' . 1);\n$this->log->debug(2);\n",
    'made.go': '// Code generated by a tool. DO NOT EDIT.\npackage a\nvar a = 1\n',
    'guard.php': "<?php\ndefined( 'A' ) || exit;\nif ( ! defined( 'A' ) ) {\n\tdie();\n}\n",
    'label.php': "<?php\nesc_html_e( 'Save', 'a' );\n",
    'never.js': "if (a > 1) {\n  throw new Error('This should never happen');\n}\n",
    'version.py': "__version__ = '1.2'\n__all__ = ['a']\n",
    'dist/a.js': 'a(1);\n',
    'a.test.js': 'a(1);\n',
    'vite.config.ts': 'a(1);\n',
  };
  for (const [path, source] of Object.entries(WORTHLESS))
    it(`leave ${path} alone`, async () => assert.deepEqual(await linesOf(path, source), []));

  it('drop a call that only sounds like logging, and keep the words of an error', async () => {
    assert.deepEqual(await faultsOf('a.js', "logIn(a);\nlogout(a);\ncatalog.add(a);\nconst e = new Error('No');\n"), [
      '1 without `logIn(a)`',
      '2 without `logout(a)`',
      '3 without `catalog.add(a)`',
    ]);
  });
});

describe('the test command, for a fault', () => {
  const scripts = {
    lint: 'eslint .',
    build: 'babel src -d lib',
    pretest: 'npm run build && npm run lint',
    test: 'nyc --reporter=text mocha --require test/setup.js test/ && tsd',
    odd: 'cd a && mocha',
  };
  const read = async (path) => (path === 'package.json' ? JSON.stringify({ scripts }) : undefined);

  it('is taken apart into builds and tests, with no linter', async () => {
    const tests = ['nyc --reporter=text mocha --require test/setup.js test/'];
    assert.deepEqual(await stepsOf('npm test', read), { builds: ['babel src -d lib'], tests });
  });

  it('stays whole where its parts may need each other', async () => {
    for (const command of ['npm run odd', 'npm test --workspace a', 'make test', 'cd a && pytest'])
      assert.deepEqual(await stepsOf(command, read), { builds: [], tests: [command] });
  });

  it('runs some files alone, and stops at the first failure', () => {
    const step = leanStep('nyc --reporter=text mocha --require test/setup.js test/', true);
    assert.equal(
      narrowedStep(step, ['test/a b.js'], ['test/a b.js', 'test/setup.js']),
      "mocha --require test/setup.js --bail './test/a b.js'",
    );
    assert.equal(
      narrowedStep('phpunit tests', ['tests/admin/class-page.php'], ['tests/admin/class-page.php']),
      "phpunit '--test-suffix=class-page.php' ./tests/admin",
    );
    assert.equal(narrowedStep('bun test', ['test/a.js'], ['test/a.js', 'test/b.js']), 'bun test ./test/a.js');
    assert.equal(narrowedStep('go test ./...', ['a_test.go'], ['a_test.go']), undefined);
  });
});
