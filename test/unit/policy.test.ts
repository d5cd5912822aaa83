import assert from 'node:assert/strict';
import { parseConfig } from '../../server/src/model/config';
import { policyOf } from '../../server/src/model/policy';

const { config } = parseConfig(`
version: 1
tests: none
additive:
  register: [src/Plugin.php, composer.json]
  edit: [./readme.txt, 'assets\\build\\', tests, '*.json', jest.config.js, .github/, 'app/(shop)/[id]', src/lib/]
  protect: ['src/**/class-base.php', src/lib/core/]
`);

describe('the policy', () => {
  for (const [path, how, reason] of [
    ['src/New.php', 'new'],
    ['src/Plugin.php', 'register'],
    ['composer.json', 'register'],
    ['readme.txt', 'edit'],
    ['readme.txt', 'register'],
    ['assets/build/', 'edit'],
    ['assets/build/.hidden/a.js', 'edit'],
    ['app/(shop)/[id]/page.js', 'edit'],
    ['jest.config.js', 'edit'],
    ['.github/FUNDING.yml', 'edit'],
    ['src/Plugin.php', 'edit', /only gain a registration/],
    ['src/Other.php', 'register', /must stay as it is/],
    ['assets/builder.js', 'edit', /must stay as it is/],
    ['.github/workflows/ci.yml', 'edit', /always protected/],
    ['tests/deep/.CLAUDE/settings.json', 'new', /always protected/],
    ['src/../.lineclear/config.yml', 'edit', /always protected/],
    ['tests/conftest.py', 'edit', /tests or lint/],
    ['package.json', 'edit', /tests or lint/],
    ['phpunit.xml', 'new', /tests or lint/],
    ['src/lib/core/new.php', 'new', /additive.protect/],
    ['src/lib/Class-Base.php', 'edit', /additive.protect/],
    ['../other/a.js', 'new', /outside the project/],
    ['/etc/hosts', 'new', /outside the project/],
    ['C:\\a.js', 'new', /outside the project/],
  ]) {
    it(`${reason ? 'refuses' : 'allows'} ${path} as ${how}`, () => {
      assert.match(policyOf(config).refusal(path, how)?.reason ?? 'allowed', reason ?? /^allowed$/);
    });
  }

  it('refuses only what is always protected when there is no config', () => {
    assert.equal(policyOf(undefined).refusal('phpunit.xml', 'edit'), undefined);
    assert.match(policyOf(undefined).refusal('AGENTS.md', 'edit').reason, /always protected/);
  });
});
