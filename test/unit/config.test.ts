import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { relative } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { configJsonSchema, SCHEMA_FILE } from '../../scripts/config-schema';
import { loadConfig, openReferences } from '../../server/src/lint/project';
import { configSchema, parseConfig, runtimeFor } from '../../server/src/model/config';
import { UserError } from '../../server/src/system/errors';
import { configWith, MINIMAL_CONFIG } from '../support/lint';
import { makeRepo } from '../support/repo';

const EXAMPLE = String.raw`version: 1
base: main
source: [src, templates]          # where the code lives
references:
  woo: ../woocommerce
additive:
  register:
    - src/Plugin.php
    - { file: test/rules.test.js, line: 'ruleCount = \d+', replace: true }
  edit: [readme.txt, assets/build/]
  protect: [src/**/class-base.php]
setup: composer install
build: npm run build
copy: [.env]
static: [composer lint]
tests: composer test
known_failures: [Feed_Test::test_remote]
docs: { target: files, path: docs }
forge: { kind: local }
attempts: 3
budget: { stage_seconds: 1800, ci_seconds: 1800, usd: 20 }
sandbox: true
review: { same_vendor: false }
runtimes:
  default: { kind: claude-code }
  review: { kind: codex }
`;

describe('the config', () => {
  it('reads a full example, however it was saved', () => {
    const { config, flaws } = parseConfig(EXAMPLE);
    assert.deepEqual(flaws, []);
    assert.deepEqual(config.additive.register[0], { file: 'src/Plugin.php', replace: false });
    assert.deepEqual([runtimeFor(config, 'review').kind, runtimeFor(config, 'scope').kind], ['codex', 'claude-code']);
    const upper = EXAMPLE.replace(/^\w+:/gm, (key) => key.toUpperCase());
    for (const variant of [`\uFEFF${EXAMPLE}`, EXAMPLE.replaceAll('\n', '\r\n'), `\n---\n${EXAMPLE}`, upper])
      assert.deepEqual(parseConfig(variant).config, config);
  });

  it('reads what people mean', () => {
    assert.equal(parseConfig('version: "1"\ntests: None').config.tests, 'none');
    assert.equal(parseConfig('version: 1\ntests: true').config.tests, 'true');
    const config = configWith(
      'base: 1.0\nknown_failures: [007, 1e3]\ndocs: none\nstatic: none\nsetup: none\nsource: src\nadditive:\ncopy:\nruntimes: { default: Codex, review: { kind: command, command: [sleep, 1] } }',
    );
    assert.deepEqual([config.base, config.known_failures, config.docs.target], ['1.0', ['007', '1e3'], 'none']);
    assert.deepEqual([config.static, config.setup, config.source, config.copy], [[], undefined, ['src'], []]);
    assert.deepEqual([config.runtimes.default.kind, config.runtimes.review.command], ['codex', ['sleep', '1']]);
  });

  for (const [more, typed, message] of [
    ['known_failure: [a]', 'known_failure', /`known_failure` is not a setting\. Did you mean `known_failures`\?/],
    ['additive: { protcet: [a] }', 'protcet', /Did you mean `protect`/],
    ['runtimes: { reveiw: codex }', 'reveiw', /Did you mean `review`/],
    ['runtimes: { review: { kind: codex, modle: x } }', 'modle', /Did you mean `model`/],
    ['runtimes: { review: { kind: gemini } }', 'gemini', /`runtimes.review.kind` must be one of: claude-code/],
    ['runtimes: { review: { kind: command, command: a b } }', 'a b', /must be a list/],
    ["additive: { register: [{ file: a, line: '(' }] }", "'('", /`additive.register\[0\].line` is not a valid pattern/],
    ['additive: { register: [{ file: a, replace: true }] }', 'true', /needs a `line` pattern/],
    ['copy: [a/../../b]', 'a/../../b', /leaves the project/],
    ['source: /etc', '/etc', /leaves the project/],
    ['docs: { target: files, path: ~/docs }', '~/docs', /leaves the project/],
    ['attempts: 0', '0', /at least 1/],
    ['sandbox: maybe', 'maybe', /`true` or `false`/],
    ['site: { path: x, url: dev.local }', 'dev.local', /`site.url` must be an address/],
    ['forge: { kind: github, repo: shop }', 'shop', /must be `owner\/name`/],
    ['docs: wordpress', 'wordpress', /needs the `url` of the docs site/],
    ['Tests: other', 'Tests', /set twice/],
    ['setup: echo a: b', 'echo a: b', /Put it in quotes/],
  ]) {
    it(`says what is wrong with ${more}`, () => {
      const source = MINIMAL_CONFIG + more;
      const { config, flaws } = parseConfig(source);
      assert.equal(config, undefined);
      assert.equal(flaws.length, 1, JSON.stringify(flaws));
      assert.match(flaws[0].message, message);
      assert.equal(source.slice(flaws[0].span.start, flaws[0].span.end), typed);
    });
  }

  it('names what is missing, and for a newer version says only that', () => {
    const messages = (source) =>
      parseConfig(source)
        .flaws.map(({ message }) => message)
        .join('\n');
    assert.match(messages(''), /`version` is missing.*\n`tests` is missing.*`tests: none`/);
    assert.match(messages('version: 2\nfuture: 1'), /^`version: 2` is newer[^\n]*$/);
    assert.match(messages('- a'), /key: value/);
  });

  it("lays one machine's values over it, key by key", async () => {
    const { root, write } = makeRepo({
      '.lineclear/config.yml': `${MINIMAL_CONFIG}budget: { usd: 5 }\nruntimes: { default: { kind: command, command: [a] }, review: { kind: codex } }`,
      '.lineclear/config.local.yml':
        'Budget: { stage_seconds: 9 }\nruntimes: { default: { kind: opencode }, review: { model: m } }',
    });
    const { config } = await loadConfig(root);
    assert.deepEqual(config.budget, {
      usd: 5,
      stage_seconds: 9,
      mutants_seconds: 300,
      ci_seconds: 1800,
      work_usd: 100,
    });
    assert.deepEqual(config.runtimes, { default: { kind: 'opencode' }, review: { kind: 'codex', model: 'm' } });
    write({ '.lineclear/config.local.yml': '# mine\nattempts: many' });
    await assert.rejects(
      loadConfig(root),
      (error) =>
        error instanceof UserError &&
        /^\.lineclear\/config\.local\.yml:2: `attempts` must be a number/.test(error.message),
    );
    await assert.rejects(loadConfig(makeRepo({}).root), /lineclear init/);
  });

  it('opens references by ~, and ones that the project ignores, but none that is missing', async () => {
    const other = makeRepo({ 'a.php': '', '.gitignore': 'cache\n', cache: '' });
    const { root } = makeRepo({ '.gitignore': 'vendor\n', 'vendor/lib/b.php': '' });
    const config = configWith(
      `references: { Woo: ~/${relative(homedir(), other.root)}, lib: vendor/lib, gone: nowhere }`,
    );
    const references = await openReferences(config, root);
    assert.deepEqual([...references.keys()], ['Woo', 'lib']);
    assert.deepEqual(
      [await references.get('Woo').list(), await references.get('lib').list()],
      [['.gitignore', 'a.php'], ['b.php']],
    );
  });
});

describe("the config's JSON Schema", () => {
  const schema = JSON.parse(readFileSync(SCHEMA_FILE, 'utf8'));

  it('is current', () => assert.deepEqual(schema, configJsonSchema(), 'Run `npx tsx scripts/config-schema.ts`.'));

  it('accepts the full example and the short forms, and refuses mistakes', () => {
    const validate = new Ajv({ strict: false }).compile(schema);
    for (const source of [EXAMPLE, `${MINIMAL_CONFIG}docs: none\nsource: src\nruntimes: { review: codex }`])
      assert.ok(validate(parse(source)), JSON.stringify(validate.errors));
    for (const source of ['version: 1', `${MINIMAL_CONFIG}tset: x`, `${MINIMAL_CONFIG}attempts: 0`])
      assert.ok(!validate(parse(source)), source);
  });

  it('describes each key, as docs/config.md does', () => {
    const page = readFileSync(new URL('../../docs/config.md', import.meta.url), 'utf8');
    for (const key of Object.keys(configSchema.out.shape)) {
      assert.ok(schema.properties[key].description, key);
      assert.match(page, new RegExp(`\`${key}[.\`]`));
    }
  });
});
