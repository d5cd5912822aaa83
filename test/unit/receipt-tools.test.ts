import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { searchOnce } from '../../server/src/lint/receipts/repeat';
import { commitTree } from '../../server/src/repo/commit-tree';
import { diskTree } from '../../server/src/repo/disk-tree';
import { makeRepo } from '../support/repo';

const numRuns = process.env.LINECLEAR_TEST_FULL ? 500 : 80;
const seed = Number(process.env.LINECLEAR_TEST_SEED ?? 3);

const FILES = {
  'src/a.php': "<?php\nfoo(bar);\n$foo = 'a|b';\n\n  Foo_bar + ab abab\nfoo foo-foo foobar\na{2} aa a* [a] 12\n\tend.",
  'src/crlf.php': 'foo\r\nbar ab\r\n\r\nA.B\r\n',
  'src/deep/b.js': 'const foo = () => ba?r;\nécole foo_é Éa\n^a$ b\\a\n',
  'src/deep/er/c.php': 'bar\nx\nx\nx\nfoo\nx\nab\n',
  'src/deep/empty.js': '',
  'src/.hidden.php': 'foo hidden\n',
  'src/.cache/d.php': 'foo cached\n',
  'lib/bom.php': '\ufefffoo\nbar\n',
  'lib/latin1.txt': Buffer.from('caf\xe9 foo\nfoo plain\nb\xe9r\n', 'latin1'),
  'lib/data.bin': 'foo\0bar foo\nab\n',
  'lib/my file.md': 'foo bar\n',
  'lib/gen/out.js': 'foo generated\n',
  'lib/app.min.js': 'foo minified\n',
  '.ignore': 'gen/\n*.min.js\n',
  'readme.txt': 'Foo\nbar foo\n',
};

const atoms = (...own) =>
  fc.constantFrom(
    'foo',
    'bar',
    'a',
    'b',
    'ab',
    'Foo',
    ' ',
    '.',
    '\\.',
    '[ab]',
    '[^a ]',
    '[a-f]',
    '[[:upper:]]',
    '[[:space:]]',
    '\\w',
    '\\s',
    '\\W',
    ...own,
  );

function patterns({ open, close, or, repeats, own }) {
  const repeated = (atom) =>
    fc.tuple(atom, fc.constantFrom('', '', '', '*', ...repeats)).map((parts) => parts.join(''));
  const run = (piece) => fc.array(piece, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
  const either = (branch) => fc.array(branch, { minLength: 1, maxLength: 2 }).map((parts) => parts.join(or));
  const group = either(run(repeated(atoms(...own)))).map((inner) => open + inner + close);
  const branch = fc.tuple(
    fc.constantFrom('', '', '', '^', '\\b'),
    run(repeated(fc.oneof({ arbitrary: atoms(...own), weight: 5 }, group))),
    fc.constantFrom('', '', '', '$', '\\b'),
  );
  return either(branch.map((parts) => parts.join('')));
}

const BASIC = patterns({
  open: '\\(',
  close: '\\)',
  or: '\\|',
  repeats: ['\\+', '\\?', '\\{2\\}', '\\{1,2\\}'],
  own: ['(', '|', '+', '?', '{2}', 'é', '\\$', '[]a]'],
});
const EXTENDED = {
  open: '(',
  close: ')',
  or: '|',
  repeats: ['+', '?', '{2}', '{1,2}'],
  own: ['\\(', '\\|', '\\+', 'é', '\\$'],
};
const PERL = patterns({ ...EXTENDED, own: [...EXTENDED.own, '\\d', '[\\w-]', '\\t', '(?:ab)'] });
// In GNU grep 3.8, -P's \W matches no letter outside ASCII, against PCRE's own rule.
const GREP_PERL = PERL.filter((pattern) => !pattern.includes('\\W'));
const FIXED = fc.constantFrom('foo', 'a|b', 'a*', '[a]', '$foo', 'foo(', 'É', '\\a', '.');

const commands = (program, dialects, options, paths) =>
  fc
    .tuple(
      fc.oneof(...Object.entries(dialects).map(([flag, pattern]) => pattern.map((text) => `${flag} -e '${text}'`))),
      fc.subarray(options, { maxLength: 3 }),
      fc.constantFrom(...paths),
      fc.constantFrom('', '', '', ' | wc -l', ' | grep -v bar', " | grep -c 'php:'"),
    )
    .map(([pattern, flags, path, pipe]) => `${program} ${flags.join(' ')} ${pattern} ${path}${pipe}`);

describe('a receipt gives the count of the real tool', () => {
  let root, trees;
  before(() => {
    const repo = makeRepo(FILES);
    root = repo.root;
    symlinkSync('../readme.txt', join(root, 'lib/link.txt'));
    symlinkSync('../src/deep', join(root, 'lib/linked'));
    trees = [commitTree({ root, prefix: '' }, repo.commit()), diskTree(root, true)];
  });

  /** Undefined when the tool refuses the command. */
  function realCount(command) {
    const { stdout, stderr } = spawnSync('bash', ['-c', command], {
      cwd: root,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' },
      encoding: 'latin1',
    });
    if (stderr.split('\n').some((line) => line && !/binary file matches|warning/.test(line))) return undefined;
    const lines = stdout.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const last = command.split(' | ').at(-1);
    const sums = /^wc| -[a-z]*c[a-z]* |--count/.test(last) && !/ -[lL] /.test(last);
    return sums ? lines.reduce((sum, line) => sum + Number(line.split(':').at(-1)), 0) : lines.length;
  }

  async function agrees(command) {
    const expected = realCount(command);
    for (const code of trees) {
      const outcome = await searchOnce(command, { code, references: new Map() });
      assert.equal(outcome.count, expected, `${command}: ours ${outcome.void ?? outcome.count}, real ${expected}`);
    }
  }

  const holdsFor = (arbitrary) => fc.assert(fc.asyncProperty(arbitrary, agrees), { seed, numRuns, endOnFailure: true });

  it('for GNU grep, in every dialect', () =>
    holdsFor(
      commands(
        'grep -r',
        { '': BASIC, '-E': patterns(EXTENDED), '-F': FIXED, '-P': GREP_PERL },
        ['-i', '-w', '-x', '-v', '-c', '-l', '-n', '-h', '-m2', '--include=*.php', '--exclude-dir=deep', '-A1', '-B 2'],
        [
          'src',
          'src/ readme.txt',
          'src/*.php',
          'src/{a,crlf}.php',
          'src/a.php',
          "src/deep 'lib/my file.md' lib/bom.php",
        ],
      ),
    ));

  it('for grep -o, which takes the longest match', () =>
    holdsFor(commands('grep -ro', { '': BASIC, '-E': patterns(EXTENDED), '-F': FIXED }, ['-i', '-n', '-h'], ['src'])));

  it('for ripgrep', () =>
    holdsFor(
      commands(
        'rg',
        { '': PERL, '-F': FIXED },
        ['-i', '-S', '-v', '-c', '-n', '--hidden', '-tphp', '-T js', "-g '*.php'", "-g '!deep'", '-C1'],
        ['src', 'src lib/bom.php', 'src/a.php', 'src/*.php'],
      ),
    ));

  it('for git grep', () =>
    holdsFor(
      commands(
        'git grep',
        { '': BASIC, '-E': patterns(EXTENDED), '-F': FIXED },
        ['-i', '-v', '-c', '-l', '-n', '-h', '-A1'],
        ['src', "-- '*.php'", "-- src ':!*.js'", '-- src/deep readme.txt'],
      ),
    ));

  const CASES = String.raw`
    grep -rn foo lib
    grep -rc foo lib
    grep -rl foo lib
    grep -rL foo lib src
    grep -rI foo lib
    grep -rIc foo lib
    grep -ra foo lib
    grep -ro foo lib
    grep -c 'b.r' lib/latin1.txt
    grep -c '^foo' lib/bom.php
    grep -R foo lib
    grep -r foo lib/linked
    grep foo lib/link.txt
    grep -r foo --exclude-dir=.git
    grep -r foo . --exclude-dir={.git,lib} 2>/dev/null
    grep -r --include=*.{php,js} foo src lib
    grep -r --include='*.php' --exclude='a*' foo src
    grep -r --exclude='a*' --include='*.js' foo src
    grep -r --include '*.js' foo src readme.txt
    grep foo src/*/*.js lib/*.md
    grep foo src/**/*.js
    grep -r foo src/../lib/gen
    grep -r "\$foo" src
    grep -r "foo\|bar" src
    grep -r foo\ foo src
    grep -r -e foo -e bar src
    grep -r -- -foo src
    grep -r '\<foo\>' src
    grep -r '\(ab\)\1' src
    grep -r '*' src
    grep -rE 'a{' src
    grep -rE 'bar)' src
    grep -rE 'a{,1}b' src
    grep -roE 'a|ab|aba' src
    grep -row 'foo' src
    grep -rP 'foo(?!\w)' src
    grep -rP '(?i)FOO' src
    grep -r '' src
    grep -r -C0 foo src
    grep -r -1 foo src
    egrep -r 'foo|bar' src
    fgrep -r 'a|b' src
    grep -rE 'foo(' src
    grep -r 'foo\(' src
    grep -r '[a' src
    grep -r '[z-a]' src
    grep -r '[:space:]' src
    grep -r 'a\' src
    grep -r '\1' src
    grep -rEF a src
    grep foo src
    grep -r foo missing
    grep foo src/*.rb
    grep -rn foo src | grep -v deep | grep -i BAR | wc -l
    grep -rc foo src | grep -v ':0'
    rg foo
    rg foo .
    rg foo lib
    rg -c foo lib
    rg -l foo
    rg -w foo src
    rg -x bar
    rg -o foo src
    rg -oc foo src
    rg --count-matches foo src
    rg '^foo' lib
    rg --crlf 'foo$' src
    rg 'b.r' lib
    rg foo lib/data.bin
    rg -a foo lib
    rg -u foo lib
    rg -uu foo src
    rg -L foo lib
    rg foo lib/gen
    rg foo -g '*.js'
    rg foo -g 'src/**/*.php'
    rg foo -g 'src/*.{php,js}'
    rg foo -g '!src/'
    rg foo --iglob '*.PHP'
    rg foo --type js --type md
    rg foo --max-depth 2
    rg -rn foo src
    rg --files src
    rg --files | grep php
    rg --files-without-match foo src
    rg '\p{Lu}a' src
    rg 'foo(' src
    rg 'a{' src
    rg 'foo(?!x)' src
    rg 'a\nb' src
    git grep foo
    git grep -c foo
    git grep -I foo lib
    git grep -w foo src
    git grep -L foo src
    git grep foo -- 'src/*.js'
    git grep foo -- ':(glob)src/*.php'
    git grep foo -- . ':(exclude)lib'
    git grep foo -n
    find src -name '*.php'
    find src lib -iname '*.PHP' -type f | wc -l
    find src -type d
    find lib -type l
    find src -maxdepth 1
    find src -mindepth 2 -name '[a-c].*'
    find src -name '*.php' -o -name '*.js'
    find src \( -name '*.php' -o -name '*.js' \) -not -path '*/er/*'
    find . -name .git -prune -o -name '*.txt' -print
    find src ! -name '*.php' | grep deep
    find missing -name a
    sed -n '2,4p' src/a.php
    sed -n 3p src/a.php
    sed -n '6,99p' src/a.php | wc -l
    sed -n '6,$p' src/a.php
    sed -n '2,+2p;7,99p' src/a.php
    sed -n '1,6p' src/a.php | grep -c foo
    sed -n '1,9p' src/crlf.php readme.txt | wc -l`;
  for (const command of CASES.trim().split(/\n\s*/)) it(command, () => agrees(command));
});
