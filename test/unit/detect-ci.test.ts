import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { detect } from '../../server/src/app/init/detect';
import { makeRepo } from '../support/repo';

const json = JSON.stringify;
const CI = '.github/workflows/ci.yml';
const steps = (...all) => all.map((step) => (typeof step === 'string' ? { run: step } : step));
const workflow = (...all) => stringify({ on: ['pull_request'], jobs: { test: { steps: steps(...all) } } });
const node = (scripts, more = {}) => ({
  'src/a.js': '',
  'package.json': json({ scripts, devDependencies: { mocha: '1' }, ...more }),
  'package-lock.json': '{}',
});
const php = (composer = {}) => ({
  'src/A.php': '<?php',
  'phpunit.xml': '',
  'composer.json': json({ 'require-dev': { 'phpunit/phpunit': '9', 'squizlabs/php_codesniffer': '3' }, ...composer }),
});
const COMPOSER = 'composer install --no-interaction';
const SCRIPTS = { test: 'mocha', style: 'eslint .', types: 'tsc --noEmit' };

const CASES = {
  "the install's options, and a lint under any name": [
    { ...node(SCRIPTS), [CI]: workflow('npm ci --legacy-peer-deps # old\r\nnpm run style && npm test') },
    ['npm ci --legacy-peer-deps', ['npm run style'], 'npm test'],
  ],
  'no step that may fail, rewrites files, or runs elsewhere': [
    {
      ...node(SCRIPTS),
      [CI]: workflow(
        'npm install -g npm --force',
        'npx eslint --fix .',
        'npm run style || true',
        { run: 'npm run style', 'continue-on-error': true },
        { run: 'npm run style', 'working-directory': 'site' },
        'cd site\nnpm run style',
        'npm run types',
      ),
      '.github/workflows/tag.yml': stringify({
        on: { push: { tags: ['v*'] } },
        jobs: { a: { steps: steps('npm run style') } },
      }),
      '.github/workflows/broken.yml': 'jobs: [',
    },
    ['npm ci', ['npm run types'], 'npm test'],
  ],
  'a matrix, through a reusable workflow and a composite action': [
    {
      ...node(SCRIPTS),
      [CI]: stringify({
        on: 'push',
        jobs: {
          all: {
            strategy: { matrix: { task: ['style', 'types'] } },
            uses: './.github/workflows/one.yml',
            with: { script: '${{ matrix.task }}' },
          },
        },
      }),
      '.github/workflows/one.yml': stringify({
        on: 'workflow_call',
        jobs: { one: { steps: steps({ uses: './.github/prepare' }, 'npm run ${{ inputs.script }}') } },
      }),
      '.github/prepare/action.yml': stringify({ runs: { steps: steps('npm ci --force') } }),
    },
    ['npm ci --force', ['npm run style', 'npm run types'], 'npm test'],
  ],
  'the unit tests of a script that also starts a browser, or itself': [
    node({ test: 'run-s test:*', 'test:a': 'mocha', 'test:b': 'karma start', 'test:c': 'npm test' }),
    ['npm ci', [], 'npm run test:a'],
  ],
  'the build that the tests load': [
    {
      ...node({ test: 'mocha', build: 'tsc' }, { main: 'dist/a.js' }),
      'test/a.js': "require('../dist/a');",
      [CI]: workflow('npm run build', 'npm test'),
    },
    ['npm ci && npm run build', [], 'npm test'],
  ],
  "every suite of the job that tests, and that job's install": [
    {
      ...node({ test: 'node all.js', unit: 'mocha a', spec: 'mocha b', 'test:coverage': 'c8 mocha' }),
      [CI]: stringify({
        on: 'push',
        jobs: {
          lint: { steps: steps('npm ci --ignore-scripts') },
          test: {
            steps: steps('npm ci', 'npx mocha --version', 'npm run unit', 'npm run spec', 'npm run test:coverage'),
          },
        },
      }),
    },
    ['npm ci', [], 'npm run unit && npm run spec'],
  ],
  GitLab: [
    {
      ...node(SCRIPTS),
      '.gitlab-ci.yml': stringify({
        '.node': { before_script: ['npm ci --force'] },
        a: { extends: '.node', script: 'npm run style' },
      }),
    },
    ['npm ci --force', ['npm run style'], 'npm test'],
  ],
  CircleCI: [
    {
      ...node(SCRIPTS),
      '.circleci/config.yml': stringify({
        jobs: { a: { steps: ['checkout', { run: { command: 'npm run style' } }] } },
      }),
    },
    ['npm ci', ['npm run style'], 'npm test'],
  ],
  Travis: [
    { ...node(SCRIPTS), '.travis.yml': 'script:\n- npm run types\n' },
    ['npm ci', ['npm run types'], 'npm test'],
  ],
  "Composer's bin-dir, and no report that is only for CI": [
    {
      ...php({ config: { 'bin-dir': 'tools/' } }),
      [CI]: workflow(
        'phpcs -q --report=checkstyle | cs2pr',
        'phpunit --coverage-clover out.xml --group ${{ github.job }}',
      ),
    },
    [COMPOSER, ['tools/phpcs -q'], 'tools/phpunit'],
  ],
  'no install over a committed autoloader': [
    {
      ...php({ scripts: { test: 'vendor/bin/phpunit' } }),
      'vendor/autoload.php': '<?php',
      [CI]: workflow('composer install'),
    },
    [undefined, [], 'phpunit'],
  ],
  'the command inside wp-env': [
    {
      ...php(),
      'package.json': json({
        scripts: {
          env: 'wp-env',
          test: 'npm run env run tests-cli -- --env-cwd=wp-content/plugins/a vendor/bin/phpunit -c one.xml',
        },
      }),
    },
    [COMPOSER, [], 'vendor/bin/phpunit -c one.xml'],
  ],
  'the command inside Docker Compose': [
    {
      ...php({ scripts: { unit: 'phpunit --testsuite unit' } }),
      [CI]: workflow('docker compose -f ci.yml run --rm -u 0 -e A=1 web sh -c "cd /app && composer unit"'),
    },
    [COMPOSER, [], 'composer unit'],
  ],
  "Python's requirements and linter": [
    {
      'shop/a.py': '',
      'tests/test_a.py': '',
      'ci/needs.txt': 'flake8\n',
      [CI]: workflow('python -m pip install -r ci/needs.txt', 'python -m flake8 shop', 'pytest'),
    },
    [
      'python3 -m venv .venv && .venv/bin/pip install -r ci/needs.txt pytest',
      ['.venv/bin/flake8 shop'],
      '.venv/bin/python -m pytest',
    ],
  ],
};

function found(files, folder = '') {
  const { root } = makeRepo(files);
  return detect(join(root, folder), { root, prefix: '' });
}

describe("detection from a project's CI", () => {
  for (const [name, [files, expected]] of Object.entries(CASES))
    it(`reads ${name}`, async () => {
      const result = await found(files);
      assert.deepEqual([result.setup, result.static, result.tests], expected);
    });

  it("reads the steps that run in the project's own folder", async () => {
    const files = {
      'web/package.json': node(SCRIPTS)['package.json'],
      [CI]: workflow('npm run style', 'cd web && npm run types'),
    };
    assert.deepEqual((await found(files, 'web')).static, ['npm run types']);
  });

  it("registers a plugin's main file, and protects a base class that names its children", async () => {
    const names = ['Tax', 'Ship', 'Gift'];
    const { register, protect } = await found({
      'shop.php': "<?php /* Plugin Name: Shop */\nrequire __DIR__ . '/a/boot.php';\nrequire_once DIR . 'b/rule.php';",
      'a/boot.php': '<?php',
      'a/other.php': '<?php',
      'b/other.php': '<?php',
      'b/rule.php': `<?php\nabstract class Rule {\nconst ALL = [\n${names.map((name) => `${name}::class,\n`).join('')}];\n}`,
      ...Object.fromEntries(names.map((name) => [`rules/${name}.php`, `<?php\nclass ${name} extends Rule {}`])),
    });
    assert.deepEqual([register.map(({ file }) => file), protect], [['shop.php'], ['b/rule.php']]);
  });
});
