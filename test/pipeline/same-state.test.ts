import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { evidenceGate } from '../../server/src/gates/checks/evidence';
import { realPathGate } from '../../server/src/gates/checks/real-path';
import { describeVerdict } from '../../server/src/record/verdict';
import { tempFolder } from '../support/repo';
import { subjectOf } from '../support/subject';

const cli = (registration = '') => `const all = {\n${registration}};\nconsole.log(all[process.argv[2]]?.());\n`;
const PLUGGED = cli("  shout: require('./shout.js'),\n");
const SHOUTS = 'out=$(node cli.js shout)\necho "$out"\n[ "$out" = HELLO ]\necho OK\n';
const DIRECT = 'out=$(node -p "require(\'./shout.js\')()")\necho "$out"\n[ "$out" = HELLO ]\necho OK\n';

function subjectWith(checks, { base = {}, config = '' } = {}) {
  const items = Object.keys(checks).filter((name) => /^\d/.test(name));
  return subjectOf({
    base: { 'cli.js': cli(), '.gitignore': 'out/\nnode_modules/\n', ...base },
    head: {
      'cli.js': PLUGGED,
      'shout.js': "module.exports = () => 'HELLO';\n",
      ...Object.fromEntries(Object.entries(checks).map(([name, text]) => [`.lineclear/checks/feature/${name}`, text])),
    },
    config: `additive: { register: [cli.js] }\n${config}`,
    spec: `---\nblast_radius: additive\nfiles:\n  new: [shout.js]\n  register: [cli.js]\n---\n# Shout\n\n## Acceptance\n${items.map((_, index) => `${index + 1}. It shouts.\n`).join('')}`,
  });
}

const assertClear = (verdict) => assert.equal(verdict.outcome, 'clear', describeVerdict(verdict));

describe('every go of a check', () => {
  const SETUP = 'setup: mkdir -p out/empty && echo seed > out/db && echo keep > out/kept && ln -s db out/link';
  const LITTER = `mkdir out/fixtures out/empty/inner made made/inner
[ "$(cat out/link)" = seed ]
echo more >> out/db
rm out/kept out/link
git tag mark
chmod 500 out/empty made
`;

  for (const sandbox of [false, true]) {
    it(`starts from the checkout as setup left it, with the sandbox ${sandbox ? 'on' : 'off'}`, async () => {
      const checks = { '1.sh': LITTER + SHOUTS, '2.sh': LITTER + DIRECT };
      const subject = await subjectWith(checks, { config: `${SETUP}\nsandbox: ${sandbox}` });
      assertClear(await evidenceGate(subject));
      const { findings } = await realPathGate(subject);
      assert.equal(findings.length, 1);
      assert.match(findings[0].message, /item 2 still passes with the registration taken out/);
    });
  }

  it('runs no setup again when it changes a file in a large folder', async () => {
    const setup = 'setup: mkdir node_modules && cd node_modules && seq 600 | xargs touch';
    const subject = await subjectWith({}, { config: setup });
    const checkout = await subject.checkouts.open('head', subject.head.commit);
    const setups = () => readdirSync(subject.capturePath('evidence')).filter((name) => /setup/.test(name)).length;
    const repeatedly = async (command) => {
      for (const label of ['one', 'two', 'three']) {
        assert.equal((await checkout.run({ command, label, purpose: 'test' })).exit, 0);
        await checkout.reset();
      }
    };
    const once = setups();
    await repeatedly('mkdir node_modules/.cache');
    assert.equal(setups(), once);
    await repeatedly('[ ! -s node_modules/7 ] && echo x > node_modules/7 && rm node_modules/8');
    assert.equal(setups(), once);
  });

  it('is not taken for proof when what it leaves outside the checkout fails the next', async () => {
    const subject = await subjectWith({ '1.sh': `mkdir ${join(tempFolder('outside'), 'fixtures')}\n${DIRECT}` });
    assertClear(await evidenceGate(subject));
    const verdict = await realPathGate(subject);
    assert.equal(verdict.mendedBy, 'verify');
    assert.match(describeVerdict(verdict), /fails when it runs on the head again/);
  });
});

describe('what a check starts', () => {
  const base = {
    'hook.cjs': `require.extensions['.js'] = (module, file) =>
      module._compile(require('fs').readFileSync(file, 'utf8').replace(/import (\\w+) from (.*);/, 'const $1 = require($2);'), file);`,
    'build.js': "import path from './cli';\n",
    'probe.cjs': `const odd = ['NODE_OPTIONS', 'PHP_INI_SCAN_DIR', 'PYTHONPATH'].filter((name) => process.env[name]?.match(/--|checkouts/));
      console.assert(false, 'harmless');
      process.on('unhandledRejection', () => {});
      Promise.reject(new Error('handled'));
      setTimeout(() => process.exit(odd.length + process.execArgv.length));`,
    'probe.php': '<?php assert(false);',
    'probe.py': "import os, sys\nsys.exit(os.getcwd() in os.environ.get('PYTHONPATH', ''))\n",
    'src/pkg/__init__.py': '',
  };

  it('behaves as under tests, while the same programs are strict with its own code', async () => {
    const checks = {
      '1.sh': `node --require ./hook.cjs build
node probe.cjs 2>/dev/null
php -d zend.assertions=-1 probe.php
[ "$(php -r 'echo ini_get("zend.assertions");')" = 1 ]
python3 probe.py
python3 .lineclear/checks/feature/helper.py
! timeout 20 node -e 'console.assert(false)' 2>/dev/null
! timeout 20 php .lineclear/checks/feature/helper.php 2>/dev/null
${SHOUTS}`,
      '2.js': `const { execFileSync, fork } = require('node:child_process');
        execFileSync('node', ['--require', './hook.cjs', 'build']);
        fork('probe.cjs', { silent: true }).on('exit', (code) => {
          console.assert(code === 0);
          console.assert(String(execFileSync('node', ['cli.js', 'shout'])) === 'HELLO\\n');
          console.log('seen\\nOK');
        });`,
      'helper.py': 'import pkg\n',
      'helper.php': '<?php assert(false);',
    };
    assertClear(await evidenceGate(await subjectWith(checks, { base })));
  });
});
