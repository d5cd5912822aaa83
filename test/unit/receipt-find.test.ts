import assert from 'node:assert/strict';
import { receiptsIn, vagueCountsIn } from '../../server/src/lint/receipts/find';
import { parseBlocks } from '../../server/src/model/markdown';

const receipts = (text) => parseBlocks(text).flatMap(receiptsIn);
const read = (text) => receipts(text).map(({ command, count }) => [command, count]);
const counts = (text) => receipts(text).map(({ count }) => count);
const [A, B] = ['grep -rn foo src', 'rg bar lib'];
const fence = (...lines) => ['Nothing does it:', '', '```sh', ...lines, '```'].join('\n');
const table = (header, row) => [header, header.replace(/[^|]+/g, '---'), row].join('\n');

describe('finding receipts', () => {
  const WRITTEN = {
    0: [
      '@ → 0 hits.',
      '@ -> no matches',
      '@ → no hooks',
      '@ → **no** REST routes, so we add one',
      '@ (no classes)',
      '@ finds no children',
      '@ over the whole plugin gives no shortcodes.',
      '@ => 0',
      '@ ⇒ **0 hits**',
      '@ → `0`',
      '@ — zero results',
      '@ - 0 hits',
      '@: none.',
      '@ gives 0',
      '@ returns nothing.',
      '@ finds no matching lines',
      '@ comes back empty.',
      '@ (no output)',
      '(@, 0 hits)',
      '@ = 0',
      '@\n→ 0 hits',
      '@ over the whole plugin gives 0 hits.',
      'There are no matches for @.',
      '0 hits: @',
      'I ran @. It returned no results.',
      '@ → No Hits',
      '@ → 0 hits (3 in tests)',
      '**@** → 0 hits',
      '@ has zero occurrences',
      '@ → 0 hits (exit 1)',
      '@ → exit 1, no matches',
      '@ (hits: 0)',
      '@ → 0 ✓',
      '@ → exit 1, no output',
      '(@, 0)',
      '@; 0 hits.',
      '- @\n  - 0 hits',
      '@ returned no hits, so nothing calls it',
      '@ does not match anything',
      '@ →\u00a00\u00a0hits',
    ],
    1: [
      '@ → 1 hit',
      '@ finds exactly one match',
      '@ gives a single hit',
      '@ → only 1 (`src/a.php:4`)',
      '@ matches once.',
      '@ → 1 hit, line 40',
    ],
    3: [
      '@ → no hooks (3 hits, all in comments)',
      '@ (3 results)',
      '@ → 2 files, 3 hits',
      '@ finds nothing relevant (3 hits, all in comments)',
      '@ → 3 hits in 2 files',
      '@ gives 3, all in tests',
      '@ lists three files',
      '@ [3 matches]',
      '@ → 3 hits: 2 calls and 1 definition',
    ],
    1234: ['@ → 1,234 hits'],
  };
  for (const [count, forms] of Object.entries(WRITTEN))
    for (const form of forms)
      it(`reads ${JSON.stringify(form)}`, () =>
        assert.deepEqual(read(form.replace('@', `\`${A}\``)), [[A, Number(count)]]));

  for (const form of [
    'Run @ first.',
    'See @ (line 12).',
    '@ should give 0 hits.',
    '@ took 3 seconds.',
    '@ → `292: foo();`',
    '- @\n- 0 hits',
    '@: no one may do this',
    '@: no changes are needed',
    '@ (no flags)',
    '@ → no longer works',
    '@ gives no access',
    'Use @. 3 of us agree.',
    '@, one of many tools',
    'If @ gives 0 hits, escalate.',
  ])
    it(`sees no receipt in ${JSON.stringify(form)}`, () => {
      const text = form.replace('@', `\`${A}\``);
      assert.deepEqual([...read(text), ...parseBlocks(text).flatMap(vagueCountsIn)], []);
    });

  for (const count of [
    '~3 hits',
    'about 3',
    '3+ hits',
    '3-5 hits',
    '0 or 1 hits',
    'at least 1 hit',
    'no more than 3 hooks',
    'no less than 3 hits',
    '0.5',
    'several hits',
    '0/3',
    'not 0',
    '-1 hits',
    '0?',
    'twenty-one hits',
  ])
    it(`takes "${count}" for no proof`, () => {
      const text = `\`${A}\` → ${count}`;
      assert.deepEqual(read(text), []);
      assert.equal(parseBlocks(text).flatMap(vagueCountsIn).length, 1);
    });

  it('reads a command with no backticks, and a count under a code block', () => {
    for (const text of [`Nothing: ${A} -> 0 hits`, `<code>${A}</code> gives 0`, `${fence(A)}\n\nResult: 0 hits.`])
      assert.deepEqual(read(text), [[A, 0]]);
  });

  it('counts files for a search that lists them', () => {
    assert.deepEqual(counts('`grep -rl foo src` → 2 files, 3 hits'), [2]);
  });

  it('gives each command of a block its own count', () => {
    assert.deepEqual(read(`\`${A}\` → 0 hits; \`${B}\` → 2 hits`), [
      [A, 0],
      [B, 2],
    ]);
    assert.deepEqual(read(`0 hits for \`${A}\`, 2 hits for \`${B}\``), [
      [A, 0],
      [B, 2],
    ]);
    assert.deepEqual(read(`Unlike \`${A}\`, \`${B}\` → 2 hits`), [[B, 2]]);
    assert.deepEqual(counts(`\`${A}\` and \`${B}\` both give 0 hits`), [0, 0]);
    assert.deepEqual(counts(`\`${A}\` and \`${B}\` give 0 and 2 hits`), []);
  });

  it('marks the command and the count', () => {
    const text = `- It is absent:\r\n  \`\`${A}\`\` → **no** matches`;
    const [{ commandSpan, countSpan }] = receipts(text);
    assert.deepEqual(
      [commandSpan, countSpan].map(({ start, end }) => text.slice(start, end)),
      [A, 'no'],
    );
  });

  it('reads a command with its prompt, its count or a line break inside the backticks', () => {
    assert.deepEqual(read(`\`$ ${A} → 2 hits\``), [[A, 2]]);
    assert.deepEqual(read('> `grep -rn\n> foo src` → 2'), [[A, 2]]);
    assert.deepEqual(read("`grep -r ' -> 1 # 2' src` → 3"), [["grep -r ' -> 1 # 2' src", 3]]);
  });

  it('keeps a search that is not supported, and no other code', () => {
    assert.deepEqual(
      counts('`ag foo` → 0; `cat a | grep b` → 0; `cd src && grep -r a .` gives 1; `wp search x` → 2 hits'),
      [0, 0, 1, 2],
    );
    assert.deepEqual(counts('`npm test` gives 0; `find()` returns 0; `count( $a )` → 3'), []);
  });

  it('reads a code block under the claim', () => {
    for (const lines of [
      [`$ ${A}`, '2'],
      [`${A}  # 2 hits`],
      [`${A} → 2`],
      [`$ ${A}`, '# → 2 hits'],
      ['# 2 hits', A],
      [`$ ${A}`, 'a:1:foo', 'b:2:foo', '(2 matches)'],
    ]) {
      assert.deepEqual(read(fence(...lines)), [[A, 2]], lines.join('\n'));
      assert.deepEqual(read(fence(...lines).replaceAll('\n', '\r\n')), [[A, 2]]);
    }
    assert.deepEqual(read(fence(`$ ${A}`, '(no output)', `$ ${B}`, '4')), [
      [A, 0],
      [B, 4],
    ]);
    assert.deepEqual(read(`- Absent.\n\n      $ ${A}\n      0`), [[A, 0]]);
    assert.deepEqual(read(`This gives 0 hits:\n\n~~~\n${A}\n~~~`), [[A, 0]]);
    assert.deepEqual(counts(fence('$ grep -rn foo \\', '  src |', '  wc -l', '7')), [7]);
  });

  it('takes no line of output for a count', () => {
    assert.deepEqual(read(fence(`$ ${A}`, '12:  foo();')), []);
    assert.deepEqual(read(fence(`$ ${A}`, '$ echo $?', '1')), []);
  });

  it('reads a count column, wherever it stands', () => {
    assert.deepEqual(read(table('| Claim | Command | Hits |', `| x | \`${A}\` | 0 |`)), [[A, 0]]);
    assert.deepEqual(read(table('| # | **Count** | Search | Line |', `| 1 | 3 | \`${A}\` | 40 |`)), [[A, 3]]);
    assert.deepEqual(read(table('Claim | Search | Seen', `x | ${A} | no matches`)), [[A, 0]]);
    assert.deepEqual(read(table('| Claim | Receipt |', `| x | \`${A}\` → 2 hits |`)), [[A, 2]]);
    assert.deepEqual(read(table('| Search | Line |', `| \`${A}\` | 40 |`)), []);
    assert.deepEqual(read(table('| Search | Hits |', `| \`${A}\` → 2 hits | 0 |`)), []);
  });

  it('reads the bars of a raw row', () => {
    for (const [written, meant] of [
      ["grep -E 'a|b' f | wc -l", "grep -E 'a|b' f | wc -l"],
      ["grep -E 'a\\|b' f \\| grep 'c\\|d'", "grep -E 'a|b' f | grep 'c\\|d'"],
      ["grep 'a\\\\|b' f\\|wc -l", "grep 'a\\|b' f|wc -l"],
      ['rg "a\\|b" f', 'rg "a|b" f'],
      ['rg a\\|b f', "rg a'|'b f"],
    ])
      assert.deepEqual(read(table('| Command | Hits |', `| \`${written}\` | 5 |`)), [[meant, 5]]);
  });
});
