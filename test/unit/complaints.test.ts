import assert from 'node:assert/strict';
import { complaintsIn } from '../../server/src/gates/new-complaints';

const FILES = ['a.js', 'src/a.js', 'src/a.ts', 'src/A.php', 'a.py', 'pkg/a.go', 'package.json'];

describe("a linter's complaints", () => {
  for (const [tool, output, expected] of [
    [
      'ESLint',
      "> eslint a.js\n/x/head/src/a.js\n  3:1  error    'a.js' is odd  no-odd\n  9:2  warning  Use ===  eqeqeq\n✖ 2 problems",
      ['mention src/a.js', 'error src/a.js:3', 'warning src/a.js:9'],
    ],
    ['tsc', "src/a.ts(4,7): error TS2322: Type 'a' is wrong.\nFound 1 error.", ['error src/a.ts:4']],
    ['ruff', 'F401 unused\n --> a.py:1:8\n  |\n1 | import a.py\n  |', ['error a.py:1']],
    ['go vet', '# example.com/pkg\n./a.go:5:2: unreachable code', ['error pkg/a.go:5']],
    ['Prettier', 'Checking formatting...\n[\x1b[33mwarn\x1b[39m] src/a.ts\r\n', ['mention src/a.ts']],
    ['PHP_CodeSniffer', 'FILE: ...ad/src/A.php\n 7 | ERROR | [x] Missing', ['mention src/A.php', 'error src/A.php:7']],
    ['PHPStan', '  Line   A.php\n  12     Call to nothing.', ['mention src/A.php', 'error src/A.php:12']],
    ['PHP', 'No syntax errors detected in src/A.php\nParse error in src/A.php on line 2', ['error src/A.php:2']],
    ['a crash', 'Error: no config\n    at load (/x/node_modules/b/a.js:1:2)', []],
  ])
    it(`are read from ${tool}`, () => {
      const found = complaintsIn(output, FILES).map(
        ({ kind, file, line }) => `${kind} ${file}${line ? `:${line}` : ''}`,
      );
      assert.deepEqual(found, expected);
    });
});
