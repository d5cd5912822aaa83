import assert from 'node:assert/strict';
import { execa } from 'execa';
import { configText } from '../../server/src/app/init/config-text';
import { detect } from '../../server/src/app/init/detect';
import { PHP_LINT } from '../../server/src/app/init/release';
import { parseConfig } from '../../server/src/model/config';
import { makeRepo } from '../support/repo';

const found = ({ root }) => detect(root, { root, prefix: '' });
const json = JSON.stringify;
const registers = ({ register }) => register.map(({ file }) => file);

describe('detection', () => {
  it('reads a WordPress plugin', async () => {
    const { policy, site, ...result } = await found(
      makeRepo({
        'shop.php': '<?php\n/**\n * Plugin Name: Shop\n */',
        'src/Plugin.php': '<?php\n$features = [\n  Features\\Search::class,\n  new Features\\Hide_Old( $this ),\n];',
        'src/Features/Search.php': '<?php',
        'src/Features/class-hide-old.php': '<?php',
        'vendor/lib/a.php': '<?php',
        'tests/SearchTest.php': '<?php',
        'composer.json': json({ 'require-dev': { 'phpunit/phpunit': '9' }, scripts: { lint: ['phpcs'] } }),
        'phpunit.xml.dist': '',
        'package.json': json({ scripts: { test: 'composer test' } }),
        'readme.txt': '',
      }),
    );
    assert.match(policy, /name no paid tier/);
    assert.deepEqual(result, {
      base: 'main',
      protect: [],
      source: ['src', 'shop.php'],
      register: [{ file: 'src/Plugin.php', replace: false }],
      edit: ['readme.txt'],
      setup: 'composer install --no-interaction',
      static: [PHP_LINT, 'composer run lint'],
      tests: 'vendor/bin/phpunit',
      docs: undefined,
      wordpress: true,
    });
    assert.deepEqual(site.settings, { wordpress: 'latest' });
  });

  const commands = [
    [
      {
        'package.json': json({
          scripts: { test: 'jest', lint: 'eslint --fix .', typecheck: 'tsc' },
          devDependencies: { jest: '1' },
        }),
        'package-lock.json': '{}',
      },
      ['npm ci', ['npm run typecheck'], 'npm test'],
    ],
    [
      { 'package.json': `\uFEFF${json({ devDependencies: { vitest: '1' } })}`, 'pnpm-lock.yaml': '' },
      ['pnpm install --frozen-lockfile', [], 'pnpm vitest run'],
    ],
    [
      { 'package.json': json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
      [undefined, [], undefined],
    ],
    [{ 'lib/a.js': '', 'test/a.test.js': '' }, [undefined, [], 'node --test']],
    [
      {
        'src/shop/a.py': '',
        'tests/test_a.py': '',
        'pyproject.toml': '[project]\n[project.optional-dependencies]\ntest = ["x"]\n',
      },
      ["python3 -m venv .venv && .venv/bin/pip install -e '.[test]' pytest", [], '.venv/bin/python -m pytest'],
    ],
    [
      { 'shop/a.py': '', 'tests/test_a.py': '', 'pyproject.toml': '[project]\noptional-dependencies.tests = ["x"]\n' },
      ["python3 -m venv .venv && .venv/bin/pip install -e '.[tests]' pytest", [], '.venv/bin/python -m pytest'],
    ],
    [
      {
        'shop/a.py': '',
        'tests/test_a.py': '',
        'pyproject.toml': '[project]\n[dependency-groups]\ndev = ["tox"]\ntests = [\n  "x",\n]\n[tool.x]\ntest = 1\n',
      },
      [
        "python3 -m venv .venv && .venv/bin/python -m pip install 'pip>=25.1' && .venv/bin/pip install --group tests pytest",
        [],
        '.venv/bin/python -m pytest',
      ],
    ],
    [
      {
        'package.json': json({
          scripts: { pretest: 'npm run lint', test: 'mocha', lint: 'eslint .', typecheck: 'tsc' },
        }),
      },
      [undefined, ['npm run typecheck'], 'npm test'],
    ],
    [
      {
        'package.json': json({
          scripts: {
            lint: 'biome lint --write',
            tidy: 'biome check --apply',
            dev: 'tsc --noEmit -w',
            compile: 'tsc',
            ship: 'eslint . && npm publish',
            types: 'tsc --noEmit',
            look: 'biome ci',
            test: 'vitest run',
          },
        }),
      },
      [undefined, ['npm run look', 'npm run types'], 'npm test'],
    ],
    [
      {
        'package.json': json({ scripts: { lint: 'turbo run lint', test: 'turbo run test' } }),
        'packages/a/package.json': json({ scripts: { lint: 'eslint --fix' } }),
      },
      [undefined, [], 'npm test'],
    ],
    [
      { 'my app/package.json': json({ scripts: { test: 'mocha' } }), 'my app/src/a.js': '' },
      [undefined, [], "cd 'my app' && npm test"],
    ],
  ];
  for (const [files, expected] of commands)
    it(`finds ${expected[2] ?? 'no tests'}`, async () => {
      const result = await found(makeRepo(files));
      assert.deepEqual([result.setup, result.static, result.tests], expected);
    });

  it("finds a command that runs a flat Python project's tests, whichever Python has pytest", async () => {
    const repo = makeRepo({ 'shop/a.py': '', 'tests/test_a.py': 'import shop.a\ndef test_a(): pass\n' });
    const { setup, tests } = await found(repo);
    assert.equal(setup, undefined);
    assert.match((await execa(tests, { cwd: repo.root, shell: true })).stdout, /1 passed/);
  });

  it("takes a folder's index for a registry, and no file that merely imports", async () => {
    const result = await found(
      makeRepo({
        'shop/plugins/__init__.py': 'from . import tax\nfrom .ship import Ship\n',
        'shop/plugins/tax.py': '',
        'shop/plugins/ship.py': '',
        'shop/cart.py': 'from .plugins import tax\nfrom .plugins import ship\n',
      }),
    );
    assert.deepEqual(registers(result), ['shop/plugins/__init__.py']);
  });

  it('takes a list of named pairs for a registry', async () => {
    const names = ['trim', 'wrap', 'link'];
    const result = await found(
      makeRepo({
        'src/parser.js': `const rules = [\n${names.map((name) => `  ['${name}', r_${name}],\n`).join('')}];`,
        ...Object.fromEntries(names.map((name) => [`src/rules/${name}.js`, ''])),
      }),
    );
    assert.deepEqual(registers(result), ['src/parser.js']);
  });

  it("takes the file that lists a package's exports, and no other that exports", async () => {
    const list = "exports.Route = Route;\nexports.json = parser.json\nexports.files = require('files');\n";
    const result = await found(
      makeRepo({
        'package.json': json({ main: './main' }),
        'main.js': "module.exports = require('./lib/shop');",
        'lib/shop.js': list,
        'lib/utils.js': list,
      }),
    );
    assert.deepEqual(registers(result), ['lib/shop.js']);
  });

  it('learns from the commits that added a feature, and writes a config that says the same', async () => {
    const state = (names) => ({
      'src/boot.js': names.map((name) => `load(app, '${name}');\n`).join(''),
      'src/engine.js': `export const mode = '${names.join('')}x';\n`,
      'test/count.test.js': `is(rules['all'], ${names.length});\n`,
      'RULES.md': names.join('\n'),
      'AGENTS.md': names.join('\n'),
    });
    const repo = makeRepo(state([]));
    repo.commit({ ...state(['tax']), 'src/rules/tax.js': '' });
    repo.commit({ ...state(['tax', 'ship']), 'src/rules/ship.js': '' });
    const result = await found(repo);
    assert.deepEqual(registers(result), ['src/boot.js', 'test/count.test.js']);
    assert.match("is(rules['all'], 31);", new RegExp(result.register[1].line));
    assert.deepEqual(result.edit, ['RULES.md']);

    const odd = { ...result, base: '1.0', tests: `a: "b" # c, 'd'`, source: ['[x], y'] };
    const { config } = parseConfig(configText(odd, { agents: [], sameVendor: false, sandbox: true }));
    assert.deepEqual([config.base, config.tests, config.source], [odd.base, odd.tests, odd.source]);
    assert.deepEqual(config.additive.register, result.register);
  });
});
