import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { changedLines } from '../../server/src/gates/reach/changed-lines';
import { measureReach } from '../../server/src/gates/reach/measure';
import { subjectOf } from '../support/subject';

/** Measures `command`, and compares each line that ends in a state, such as `// not-run`, with that state. */
async function measure(head, command, config = '') {
  const subject = await subjectOf({ base: { 'README.md': 'A\n' }, head, config });
  const checkout = await subject.checkouts.open('head', subject.head.commit);
  const job = { command, label: 'reach', purpose: 'test' };
  const measured = await measureReach(subject, checkout, await changedLines(subject), job);
  for (const [file, text] of Object.entries(head))
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      const expected = / (called|loaded|not-run|no-code|unknown)( \*\/ \?>)?$/.exec(line)?.[1];
      if (expected) assert.equal(measured.reach.of(file, index + 1), expected, `${line}\n${measured.capture.tail}`);
    }
  return measured;
}

const SIZE = `#!/usr/bin/env node
'use strict'
const LIMITS = {
  small: 3, // loaded
}
function size(n) { // called
  if (this !== undefined) throw new Error('not strict')
  if (n < LIMITS.small)
    return 'small' // called
  else if (n > 99)
    return 'huge' // not-run
  return 'large' // not-run
} // no-code
const twice = (n) =>
  n * 2 // not-run
module.exports = { size, twice }`;

describe('which changed lines a command runs', () => {
  it('JavaScript, with the test file that ran each', async () => {
    const test = (code) => `const { size } = require('../size'); require('node:test')('a', () => { ${code} });`;
    const head = { 'size.js': SIZE, 'test/a.test.js': test('size(1)'), 'test/b.test.js': test('') };
    const { reach } = await measure(head, 'node --test test/');
    assert.deepEqual(reach.testsOf('size.js', 9), ['test/a.test.js']);
    assert.deepEqual(reach.unmeasured, []);
  });

  it('TypeScript, through a transpiler', async () => {
    const source = `export interface A { // no-code
  n: number; // no-code
}
export function pick(a: A): string;
export function pick(a: A): string {
  switch (a.n) {
    case 1:
      return 'one'; // called
    default:
      return 'many'; // not-run
  }
}
console.log(pick({ n: 1 })); // loaded
`;
    await measure({ 'a.mts': source }, `node --import ${import.meta.resolve('tsx')} a.mts`);
  });

  it('PHP, with a namespace, a template and CRLF', async () => {
    const source = `<?php
declare(strict_types=1);
namespace Shop;
class Cart {
  const MOST = 5; // loaded
  function add(int $n) {
    $half = fn($n) =>
      $n / 2; // not-run
    if ($n > self::MOST)
      return 'full'; // not-run
    foreach ([1] as $one):
      include 'row.php'; // called
    endforeach;
  }
}
(new Cart())->add(1);
`.replaceAll('\n', '\r\n');
    const row = '<b><?= $n ?></b>\n<?php if ($n > 1): ?>\n<?= $n /* not-run */ ?>\n<?php endif ?>\n';
    const { capture } = await measure({ 'cart.php': source, 'row.php': row }, 'php cart.php');
    assert.equal(capture.tail.trim(), '<b>1</b>');
  });

  it('Python', async () => {
    const source = `"""Sizes."""
from __future__ import annotations
LIMIT = 3  # loaded
class Box:
    def size(self, n):  # called
        """Its size."""
        if n < LIMIT: return 'small'  # called
        for _ in range(n):  # not-run
            pass  # not-run
assert (__doc__, Box.size.__doc__, Box().size(1)) == ('Sizes.', 'Its size.', 'small')
`;
    await measure({ 'box.py': source, 'unused.py': 'A = 1  # not-run\n' }, 'python3 box.py');
  });

  it('leaves a program one that can be started', async () => {
    const subject = await subjectOf({
      base: { 'README.md': 'A\n' },
      head: (repo) => writeFileSync(join(repo.root, 'tool'), '#!/usr/bin/env node\nconsole.log(1);\n', { mode: 0o755 }),
    });
    const checkout = await subject.checkouts.open('head', subject.head.commit);
    const job = { command: './tool', label: 'reach', purpose: 'test' };
    const { reach } = await measureReach(subject, checkout, await changedLines(subject), job);
    assert.equal(reach.of('tool', 2), 'loaded');
  });

  it('follows the lines into what `setup` builds', async () => {
    const head = { 'size.js': SIZE, '.gitignore': 'dist\n' };
    const command = `node -e "const { size } = require('./dist/size'); size(1)"`;
    const { needsSetup } = await measure(head, command, 'setup: mkdir dist && cp size.js dist');
    assert.ok(needsSetup);
  });

  it('runs the command once where `setup` only installs', async () => {
    const head = { 'size.js': SIZE, 'package.json': '{}' };
    const { capture } = await measure(head, `node -e "require('./size').size.call(undefined, 1)"`, 'setup: cd .');
    assert.equal(readdirSync(dirname(capture.outputFile)).filter((name) => name.includes('variant')).length, 0);
  });

  it('says what it cannot measure, and never calls that not run', async () => {
    const head = { 'a.js': 'exports.a = () => {\n  return 1; // unknown\n};\n', 'b.rb': 'puts 1 # unknown\n' };
    const { reach } = await measure(head, 'test $(wc -l < a.js) = 3');
    assert.match(reach.unmeasured.join('\n'), /`b\.rb`[^]*fails with probes/);
  });
});
