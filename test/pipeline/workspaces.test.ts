import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stepsOf } from '../../server/src/gates/mutants/steps';
import { commandListingTests } from '../../server/src/gates/tests/reports/naming';
import { lineclear } from '../support/cli';
import { makeRepo } from '../support/repo';

const json = JSON.stringify;
const manifest = (name, scripts) => json({ name: `@x/${name}`, scripts });
const suite = (name, claim) =>
  `const age = require('../../age/src/age');\nrequire('node:test')('${name}', () => require('node:assert').ok(${claim}));\n`;
const source = (body) => `exports.isAdult = (age) => {\n  return ${body};\n};\n`;
const FILES = {
  'package.json': json({ workspaces: ['packages/*', '!packages/old'] }),
  'packages/age/package.json': manifest('age', { test: 'npm run unit', unit: 'node --test', build: 'tsc' }),
  'packages/shop/package.json': manifest('shop', { test: 'node --test', all: 'run-s -n lint test', lint: 'eslint' }),
  'packages/old/package.json': manifest('old', { test: 'node --test' }),
  'examples/one/package.json': manifest('one', { test: 'node --test' }),
};

describe('faults in a monorepo', () => {
  const steps = (command) => stepsOf(command, async (path) => FILES[path], Object.keys(FILES));

  it('know the packages that the test command runs', async () => {
    const commands = {
      'age shop': [
        'pnpm --color -r run test',
        'npm test --workspaces --if-present',
        'yarn workspaces foreach -A -p run test',
        'npx turbo run lint test',
        'lerna run test --stream',
        'nx run-many --targets=lint,test',
        "bun --filter './packages/*' test",
      ],
      age: [
        'pnpm --filter "@x/a*" test',
        'npm test -w packages/age',
        'turbo test --filter=!@x/shop',
        'nx run-many -t test -p age',
      ],
      shop: ['pnpm -r all'],
      '': ['pnpm -r run build', 'lerna run test --since main', 'pnpm --filter "[main]" test', 'npm test'],
    };
    for (const [names, some] of Object.entries(commands))
      for (const command of some) {
        const { packages = [] } = (await steps(command)).workspaces ?? {};
        assert.equal(packages.map(({ folder }) => folder.replace('packages/', '')).join(' '), names, command);
      }
  });

  it('go on after one package fails, with the script before the tests kept', async () => {
    const read = async () => manifest('root', { pretest: 'tsc', test: 'pnpm --color -r run test' });
    assert.equal(
      await commandListingTests('pnpm test', read),
      'pnpm run pretest && pnpm --no-bail --color -r run test',
    );
  });

  it('know what builds them', async () => {
    assert.deepEqual((await steps('pnpm -r build && pnpm -r test')).builds, ['pnpm -r build']);
    assert.equal((await steps('npx turbo run test')).workspaces.prebuild, 'npx turbo run build');
  });

  it("go to their own package's tests first, and to the whole command only if they survive", async () => {
    const { root, write } = makeRepo({
      ...FILES,
      '.lineclear/config.yml': 'version: 1\ntests: npm test --workspaces\n',
      'packages/age/src/age.js': source('age > 20'),
      'packages/age/test/age.test.js': suite('own', 'age.isAdult(30) && !age.isAdult(3)'),
      'packages/shop/test/shop.test.js': suite('other', 'age.isAdult(21)'),
    });
    write({ 'packages/age/src/age.js': source('age >= 21') });
    const { stdout } = await lineclear(['prove', '--working-tree', '--json'], { cwd: root });
    const { status, reason, unproved, record } = JSON.parse(stdout);
    assert.equal(status, 'clear', reason);
    assert.doesNotMatch(json(unproved), /`>=` as `>`/);
    const outputs = readdirSync(join(record, 'evidence'))
      .filter((name) => /mutant-tests.*\.log$/.test(name))
      .map((name) => readFileSync(join(record, 'evidence', name), 'utf8'));
    assert.doesNotMatch(outputs[0], /other/);
    assert.ok(outputs.some((text) => /not ok 1 - other|✖ other/.test(text)));
  });
});
