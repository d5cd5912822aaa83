import assert from 'node:assert/strict';
import { parseConfig } from '../../server/src/model/config';
import { parseSpec } from '../../server/src/model/spec';

const CONFIG = 'version: 1\nadditive:\n  register:\n    - src/Plugin.php\ntests: none\n';
const SPEC =
  '---\nblast_radius: additive\nfiles:\n  new:\n    - a.js\n---\n## Acceptance\n1. Five.\n2. Six. (manual)\n';
const SAVED = {
  'carriage returns alone': (text) => text.replaceAll('\n', '\r'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
};

describe('a file as it was saved or pasted', () => {
  for (const [how, save] of Object.entries(SAVED)) {
    it(`is the same config with ${how}`, () => {
      const { config, flaws } = parseConfig(save(CONFIG));
      assert.deepEqual([flaws, config], [[], parseConfig(CONFIG).config]);
    });

    it(`is the same spec with ${how}`, () => {
      const { spec, flaws } = parseSpec(save(SPEC));
      assert.deepEqual(flaws, []);
      assert.deepEqual(spec.files.new, ['a.js']);
      assert.deepEqual(
        spec.acceptance.map(({ number, kind }) => `${number} ${kind}`),
        ['1 ordinary', '2 manual'],
      );
    });
  }

  it('is told of a code fence around a config', () => {
    assert.match(parseConfig(`\`\`\`yaml\n${CONFIG}\`\`\`\n`).flaws[0].message, /code fence/);
  });

  it('keeps a no-break space within a value', () => {
    assert.equal(parseConfig('version: 1\ntests: bin/a\u00a0b\n').config.tests, 'bin/a\u00a0b');
  });
});
