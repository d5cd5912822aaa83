import assert from 'node:assert/strict';
import { execaSync } from 'execa';
import { lineclear } from '../support/cli';
import { tempFolder } from '../support/repo';
import { AGENT_FILES, scriptedProject, turnsOf } from '../support/scripted';

const sameVendor = { default: { kind: 'command', command: ['true'], vendor: 'one' } };
const requests = (name, text) => ({ files: { [`.lineclear/requests/${name}.md`]: text }, request: name });

const REFUSED = {
  'no config': [{ files: { '.lineclear/config.yml': null } }, /config\.yml.*lineclear init/],
  'a config that is not YAML': [{ files: { '.lineclear/config.yml': 'version: 1\ntests: [' } }, /config\.yml:2/],
  'a config with an unknown key': [{ config: { atempts: 2 } }, /atempts/],
  'a missing base branch': [{ config: { base: 'develop' } }, /base branch "develop" does not exist/],
  'a missing request': [{ request: 'nothing' }, /no request "nothing"/],
  'an empty request': [requests('blank', '---\ntitle: x\n---\n\n'), /"blank" is empty/],
  'an id that is no branch name': [requests('two..dots', 'Please.'), /cannot be a branch name/],
  'a missing agent file': [{ files: { '.claude/agents/verify.md': null } }, /stage verify/],
  'a missing agent program': [
    { config: { runtimes: { ...sameVendor, review: { kind: 'command', command: ['no-such-agent'], vendor: 'two' } } } },
    /no-such-agent/,
  ],
  "a reviewer of the implementer's vendor": [
    { config: { runtimes: sameVendor } },
    /both of the vendor one.*same_vendor/,
  ],
  'a reviewer of no known vendor': [
    { config: { runtimes: { ...sameVendor, review: { kind: 'command', command: ['true'] } } } },
    /unknown/,
  ],
  'a missing copy file': [{ config: { copy: ['.env'] } }, /`copy` names \.env/],
  'a missing reference': [{ config: { references: { woo: '../no-such-folder' } } }, /no-such-folder/],
  'a setup that fails': [{ config: { setup: 'echo no network; exit 1' } }, /`setup` failed[^]*no network/],
  'a red static command on the base': [{ config: { static: ['echo bad style; exit 1'] } }, /bad style/],
  'a red test on the base': [
    { files: { 'test/red.test.js': "require('node:test')('remote feed', () => { throw new Error('down'); });" } },
    /remote feed[^]*known_failures|known_failures[^]*remote feed/,
  ],
  'a draft that would overwrite a page': [
    { config: { docs: { target: 'files' } }, files: { 'docs/shout.md': '# Mine\n' } },
    /overwrite docs\/shout\.md/,
  ],
};

function assertRefusal({ exitCode, stderr }, cause) {
  assert.equal(exitCode, 2, stderr);
  assert.match(stderr, cause);
  assert.doesNotMatch(stderr, /dist\/.*\.js:\d+/);
}

describe('a run refuses, before any agent starts,', () => {
  for (const [name, [{ request = 'shout', ...options }, cause]] of Object.entries(REFUSED)) {
    it(name, async () => {
      const result = await scriptedProject(options).json(['run', request]);
      assertRefusal(result, cause);
      assert.match(result.reason, cause);
      assert.deepEqual(result.record ? turnsOf(result.record) : [], []);
    });
  }

  it('a folder that is no repository, and a repository with no commits', async () => {
    const cwd = tempFolder();
    assertRefusal(await lineclear(['run', 'shout'], { cwd }), /not in a git repository/);
    execaSync('git', ['init', '-q'], { cwd });
    assertRefusal(await lineclear(['run', 'shout'], { cwd }), /has no commits/);
  });

  it('agent files that have lost a gate', async () => {
    const path = '.claude/agents/review.md';
    const files = { [path]: AGENT_FILES[path].replace(/ +human_gate.*\n/, '') };
    const { status, gate, exitCode, record } = await scriptedProject({ files }).run();
    assert.deepEqual([status, gate, exitCode, turnsOf(record)], ['blocked', 'contract', 1, []]);
  });
});
