import assert from 'node:assert/strict';
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { evidenceGate } from '../../server/src/gates/checks/evidence';
import { realPathGate } from '../../server/src/gates/checks/real-path';
import { describeVerdict } from '../../server/src/record/verdict';
import { tempFolder } from '../support/repo';
import { subjectOf } from '../support/subject';

const FOLDER = '.lineclear/checks/feature/';

/** Each project greets, and gains a feature that shouts. */
const cli = (registration = '') =>
  `const all = {\n  greet: () => 'hello',\n${registration}};\nconsole.log(all[process.argv[2]]?.() ?? 'unknown');\n`;
const NODE = {
  base: { 'cli.js': cli() },
  head: {
    'cli.js': cli("  shout: require('./shout.js').shout,\n"),
    'shout.js': "/** Loud. */\nexports.shout = () => 'HELLO';\n",
  },
  register: 'cli.js',
};
const PHP = {
  base: { 'app.php': '<?php\n$all = [];\n' },
  head: {
    'app.php': "<?php\n$all = [];\nrequire 'shout.php';\n",
    'shout.php': "<?php\n/* Loud. */\n$all[] = 'HELLO';\n?>\n",
  },
  register: 'app.php',
};
const PYTHON = {
  base: { 'app/__init__.py': 'ALL = []\n' },
  head: {
    'app/__init__.py': 'ALL = []\nfrom . import shout\n',
    'app/shout.py': "'''Loud.'''\nfrom app import ALL\nALL.append('HELLO')\n",
  },
  register: 'app/__init__.py',
};

const says = (word, expected) => `out=$(node cli.js ${word})\necho "$out"\n[ "$out" = ${expected} ]\necho OK\n`;
const SHOUTS = says('shout', 'HELLO');
const SEEN = 'echo seen\necho OK\n';

/** `checks` is by file name. Unless `items` are given, each numbered one has an ordinary item. */
function subjectWith(
  checks,
  { project = NODE, items, base = {}, head = {}, config = '', after = () => {}, untracked } = {},
) {
  const marks =
    items ??
    Object.keys(checks)
      .filter((name) => /^\d/.test(name))
      .map(() => '');
  const acceptance = marks.map((mark, index) => `${index + 1}. It shouts. ${mark}`).join('\n');
  const register = project.register ? `[${project.register}]` : '[]';
  return subjectOf({
    base: { ...project.base, ...base },
    head: (repo) => {
      repo.write({
        ...project.head,
        ...head,
        ...Object.fromEntries(Object.entries(checks).map(([name, text]) => [FOLDER + name, text])),
      });
      after(repo);
    },
    untracked,
    config: `additive: { register: ${register} }\n${config}`,
    spec: `---\nrequest: feature\nblast_radius: additive\nfiles:\n  new: [shout.js]\n  register: ${register}\n---\n# Shout\n\n## Acceptance\n${acceptance}\n`,
  });
}

function assertClear(verdict) {
  assert.equal(verdict.outcome, 'clear', describeVerdict(verdict));
  return verdict;
}

/** One finding for each pattern, in order. */
function assertFailed(verdict, mendedBy, ...patterns) {
  assert.deepEqual(
    [verdict.outcome, verdict.mendedBy, verdict.findings?.length],
    ['failed', mendedBy, patterns.length],
    describeVerdict(verdict),
  );
  patterns.forEach((pattern, index) => assert.match(verdict.findings[index].message, pattern));
}

const table = ({ checks }) => checks.map(({ item, variant, passed }) => `${item} ${variant} ${passed}`);

describe('the gates evidence and real-path', () => {
  it('clear honest work in four runs of an ordinary check, and two of an unchanged one', async () => {
    const subject = await subjectWith(
      { '1.sh': SHOUTS, '2.sh': says('greet', 'hello') },
      { items: ['', '(unchanged)', '(manual)'] },
    );
    const evidence = assertClear(await evidenceGate(subject));
    assert.deepEqual(table(evidence), ['1 head true', '1 base false', '2 head true', '2 base true']);
    assert.ok(existsSync(subject.capturePath(evidence.checks[0].capture)));
    assert.deepEqual(table(assertClear(await realPathGate(subject))), ['1 unplugged false', '1 hollow false']);
  });

  for (const [project, name, text] of [
    [
      PHP,
      '1.php',
      '<?php\nrequire \'app.php\';\necho json_encode($all), "\\n";\nassert($all === [\'HELLO\']);\necho "OK\\n";\n',
    ],
    [PYTHON, '1.py', "import app, helper\nprint(app.ALL)\nassert app.ALL == helper.WANTED\nprint('OK')\n"],
  ]) {
    it(`clear an honest ${name}, which rests on its assert`, async () => {
      const subject = await subjectWith({ [name]: text, 'helper.py': "WANTED = ['HELLO']\n" }, { project });
      assertClear(await evidenceGate(subject));
      assertClear(await realPathGate(subject));
    });
  }
});

describe('the gate evidence', () => {
  it('names checks that are missing, doubled, or for no item that takes one', async () => {
    const subject = await subjectWith(
      { '2.sh': SEEN, '2.js': '', '3.sh': SEEN, '9.sh': SEEN, 'lib.sh': '' },
      { items: ['', '', '(manual)'] },
    );
    assertFailed(await evidenceGate(subject), 'verify', /1 has no check/, /already has/, /manual/, /no item 9/);
  });

  it('sends back to the verifier a check that proves nothing or is malformed', async () => {
    const subject = await subjectWith(
      {
        '1.sh': SEEN,
        '2.sh': 'node cli.js shout | grep -q HELLO\necho OK\n',
        '3.sh': `${SHOUTS}echo done\n`,
        '4.js': 'const = ;',
        '5.sh': `${SHOUTS}echo >> cli.js\n`,
        '6.sh': SHOUTS,
        '7.sh': `yes | head -1\n${SHOUTS}`,
        '9.sh': `[ a = b ] || echo 'FAIL: a is not b'\n${SHOUTS}`,
        '8.php': '<?php trigger_error("old", E_USER_DEPRECATED); echo "OK\\n";',
      },
      { items: ['', '', '', '', '', '(unchanged)', '', '', ''] },
    );
    assertFailed(
      await evidenceGate(subject),
      'verify',
      /passes on the base/,
      /no evidence/,
      /does not start with `OK`/,
      /syntax error/,
      /tracked files \(cli.js\)/,
      /fails on the base/,
      /broken pipe/,
      /no evidence/,
      /prints a failure and then/,
    );
  });

  it('makes every failing command and assertion fatal', async () => {
    const ok = "console.log('seen\\nOK');";
    const checks = {
      '1.sh': `false\n${SEEN}`,
      '2.sh': `false | cat\n${SEEN}`,
      '3.sh': `! node cli.js greet | grep hello # never\n${SEEN}`,
      '4.sh': `node -e 'console.assert(false)'\n${SEEN}`,
      '5.sh': `php -r 'assert(false);'\n${SEEN}`,
      '6.js': `console.assert(1 === 2, 'sums'); ${ok}`,
      '7.mjs': `Promise.reject(new Error('late')); ${ok}`,
      '9.sh': `[ a = b ] && [ a = a ]\n${SEEN}`,
      '8.py':
        "import threading\ndef f():\n    assert False\nt = threading.Thread(target=f)\nt.start()\nt.join()\nprint('seen\\nOK')\n",
    };
    const verdict = await evidenceGate(await subjectWith(checks));
    assertFailed(verdict, 'implement', ...Object.keys(checks).map(() => /fails on the head/));
    assert.match(verdict.findings[5].message, /Assertion failed: sums/);
    assert.equal(verdict.findings[5].capture, verdict.checks[5].capture);
  });

  it('sends back to the implementer a broken unchanged item, and a pass that needs an uncommitted file', async () => {
    const subject = await subjectWith(
      { '1.sh': `cat local.txt\n${SHOUTS}`, '2.sh': says('shout', 'unknown') },
      { items: ['', '(unchanged)'], untracked: { 'local.txt': 'here' } },
    );
    assertFailed(await evidenceGate(subject), 'implement', /only committed files/, /broke what must stay/);
  });

  it('starts each check from the same state, with helpers that can be run', async () => {
    const check = `[ ! -e left ]\ntouch left\n${FOLDER}tool\n${says('greet', 'hello')}`;
    const subject = await subjectWith(
      { '1.sh': SHOUTS.replaceAll('\n', '\r\n'), '2.sh': check, '3.sh': check, tool: '#!/bin/sh\necho tool\n' },
      { items: ['', '(unchanged)', '(unchanged)'], after: ({ root }) => chmodSync(join(root, FOLDER, 'tool'), 0o755) },
    );
    assertClear(await evidenceGate(subject));
  });

  const body =
    "const out = String(execFileSync(process.execPath, ['cli.cjs', 'shout'])); console.log(out); console.assert(out === 'HELLO\\n'); console.log('OK');";
  const styles = {
    CommonJS: `const { execFileSync } = require('node:child_process'); ${body}`,
    module: `import { execFileSync } from 'node:child_process'; ${body}`,
  };
  const project = { base: { 'cli.cjs': cli() }, head: { 'cli.cjs': cli("  shout: () => 'HELLO',\n") } };
  for (const [type, names] of [
    ['module', ['CommonJS']],
    ['commonjs', ['module']],
    ['module', ['CommonJS', 'module']],
  ]) {
    it(`runs ${names.join(' and ')} checks in a package of the type ${type}`, async () => {
      const checks = Object.fromEntries(names.map((name, index) => [`${index + 1}.js`, styles[name]]));
      assertClear(
        await evidenceGate(await subjectWith(checks, { project, base: { 'package.json': JSON.stringify({ type }) } })),
      );
    });
  }

  it('runs node checks with no node on PATH', async () => {
    const subject = await subjectWith(
      { '1.js': styles.CommonJS, '2.sh': SHOUTS.replace('cli.js', 'cli.cjs') },
      { project },
    );
    const { PATH } = process.env;
    const folder = tempFolder('bin');
    for (const program of ['git', 'sh', 'bash']) symlinkSync(which.sync(program), join(folder, program));
    process.env.PATH = folder;
    try {
      assertClear(await evidenceGate(subject));
    } finally {
      process.env.PATH = PATH;
    }
  });

  it('uses the virtualenv that setup made', async () => {
    const check = "import app, sys\nprint(sys.prefix)\nassert sys.prefix.endswith('.venv') and app.ALL\nprint('OK')\n";
    const options = {
      project: PYTHON,
      base: { '.gitignore': '.venv\n' },
      config: 'setup: python3 -m venv --without-pip .venv',
    };
    assertClear(await evidenceGate(await subjectWith({ '1.py': check }, options)));
  });

  it('takes no time-out for the failure that it wanted', async () => {
    const subject = await subjectWith(
      { '1.sh': `[ -e shout.js ] || sleep 60\n${SEEN}` },
      { config: 'budget: { stage_seconds: 2 }' },
    );
    assertFailed(await evidenceGate(subject), 'verify', /ran out of time on the base/);
    assertFailed(
      await realPathGate(
        await subjectWith(
          { '1.sh': `grep shout cli.js || sleep 60\n${SHOUTS}` },
          { config: 'budget: { stage_seconds: 2 }' },
        ),
      ),
      'verify',
      /out of time on the unplugged/,
    );
  });
});

describe('the gate real-path', () => {
  const READS = `grep shout cli.js\ngrep '^exports.shout' shout.js\necho OK\n`;

  it('catches a check that loads the new code directly, and one that reads the source', async () => {
    const direct = "console.log(require('../../../shout.js').shout()); console.log('OK');";
    assertFailed(
      await realPathGate(await subjectWith({ '1.js': direct, '2.sh': READS })),
      'verify',
      /registration taken out of cli.js/,
      /commented out/,
    );
  });

  it('catches a check that only reads the registration, and clears one that uses it too', async () => {
    const checks = {
      '1.sh': 'grep shout cli.js\nnode -p "require(\'./shout.js\').shout()"\necho OK\n',
      '2.js':
        "const file = 'cli.js';\nconsole.assert(require('fs').readFileSync(file).includes('shout'));\nconsole.log(require('../../../shout.js').shout() + '\\nOK');",
      '3.sh': `grep shout cli.js\n${SHOUTS}`,
    };
    assertFailed(await realPathGate(await subjectWith(checks)), 'verify', /1 .* reads the reg/, /2 .* reads the reg/);
  });

  it('hollows a feature that is named like a test', async () => {
    const head = {
      'app.php': "<?php\n$all = [];\nrequire 'LoudTest.php';\n",
      'LoudTest.php': PHP.head['shout.php'],
      'a.css': '',
    };
    const check = "<?php\r\nrequire 'app.php';\r\nprint_r($all);\r\nassert($all === ['HELLO']);\r\necho 'OK';\r\n";
    assertClear(await realPathGate(await subjectWith({ '1.php': check }, { project: { ...PHP, head } })));
  });

  it('keeps the lines of PHP and Python in the hollow variant', async () => {
    const php = await subjectWith(
      { '1.sh': "grep shout app.php\ngrep '^$all' shout.php\nphp app.php >&2\necho OK\n" },
      { project: PHP },
    );
    assertFailed(await realPathGate(php), 'verify', /commented out/);
    const python = await subjectWith(
      { '1.py': "import app\nprint(app.shout)\nassert '\\nALL.append' in open('app/shout.py').read()\nprint('OK')\n" },
      { project: PYTHON },
    );
    assertFailed(await realPathGate(python), 'verify', /commented out/);
  });

  it('catches a hook fired by hand, in a helper too', async () => {
    const verdict = await realPathGate(
      await subjectWith({ '1.sh': SHOUTS, 'lib.php': "<?php\n\ndo_action('init');\n" }),
    );
    assertFailed(verdict, 'verify', /fires a hook itself/);
    assert.deepEqual([verdict.findings[0].file, verdict.findings[0].line], [`${FOLDER}lib.php`, 3]);
  });

  it('hollows lines added to an old file, and says that nothing could be unplugged', async () => {
    const project = { base: NODE.base, head: { 'cli.js': cli("  shout: () => 'HELLO',\n") } };
    const { disclosures } = assertClear(await realPathGate(await subjectWith({ '1.sh': SHOUTS }, { project })));
    assert.match(disclosures.join(), /Unplugged is not applicable/);
    assertFailed(
      await realPathGate(await subjectWith({ '1.sh': 'grep HELLO cli.js\necho OK\n' }, { project })),
      'verify',
      /commented out/,
    );
  });

  it('keeps the bytes of a Latin-1 file in the hollow variant, so that they fail no check', async () => {
    const latin1 = (text) => Buffer.from(`// café\n${text}`, 'latin1');
    const project = { base: { 'cli.js': latin1(cli()) }, head: { 'cli.js': latin1(cli("  shout: () => 'HELLO',\n")) } };
    const check = `LC_ALL=C grep -a "$(printf 'caf\\351')" cli.js\necho OK\n`;
    assertFailed(await realPathGate(await subjectWith({ '1.sh': check }, { project })), 'verify', /commented out/);
  });

  it('does not take a raised count for what plugs the feature in', async () => {
    const project = {
      base: { ...NODE.base, 'count.js': 'count = 1;' },
      head: { ...NODE.head, 'count.js': 'count = 2;' },
      register: 'count.js',
    };
    assertClear(await realPathGate(await subjectWith({ '1.sh': SHOUTS }, { project })));
  });

  it('lets a check rest on new data that the product loads, but not read it, or the code beside it', async () => {
    const project = {
      base: { 'cli.js': 'console.log(require(`./${process.argv[2]}.json`));\n' },
      head: { 'shout.json': '"HELLO"', 'other.js': 'exports.other = 1;\n' },
    };
    const checks = {
      '1.sh': SHOUTS,
      '2.sh': 'grep HELLO shout.json\necho OK\n',
      '3.sh': `grep exports other.js\n${SHOUTS}`,
    };
    assertFailed(await realPathGate(await subjectWith(checks, { project })), 'verify', /item 2 still/, /item 3 still/);
  });

  const COMPILE = 'mkdir -p dist && cp *.js dist/';
  for (const [name, config] of Object.entries({
    'setup compiles': `setup: ${COMPILE}`,
    'setup compiles, and refuses the hollow code': `setup: ${COMPILE} && node cli.js && if [ -e shout.js ]; then node -e "require('./shout.js').shout()"; fi`,
  })) {
    it(`tells an honest check from one that reads the source where ${name}`, async () => {
      const checks = { '1.sh': SHOUTS.replace('cli.js', 'dist/cli.js'), '2.sh': READS };
      const subject = await subjectWith(checks, { config, base: { '.gitignore': 'dist\n' } });
      assertFailed(await realPathGate(subject), 'verify', /item 2 still passes with the new code/);
    });
  }

  it('runs build before it blames a check that uses a generated file', async () => {
    const bundle = (code) => `${code}\n// built\n`;
    const options = {
      config: 'build: cp cli.js bundle.js',
      base: { 'bundle.js': bundle(NODE.base['cli.js']) },
      head: { 'bundle.js': bundle(NODE.head['cli.js']) },
    };
    const verdict = assertClear(
      await realPathGate(await subjectWith({ '1.sh': SHOUTS.replace('cli.js', 'bundle.js') }, options)),
    );
    assert.deepEqual(table(verdict), ['1 unplugged true', '1 unplugged false', '1 hollow false']);
  });

  it('is not defeated by bytecode that setup compiled', async () => {
    const options = {
      project: PYTHON,
      base: { '.gitignore': '__pycache__\n' },
      config: 'setup: python3 -m compileall -q --invalidation-mode unchecked-hash app',
    };
    const verdict = await realPathGate(
      await subjectWith({ '1.py': "import app\nprint(app.ALL)\nassert app.ALL\nprint('OK')\n" }, options),
    );
    assert.deepEqual(table(assertClear(verdict)), ['1 unplugged false', '1 hollow false']);
  });
});
