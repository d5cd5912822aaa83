import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFrontMatter } from '../../server/src/model/front-matter';
import { parseYaml } from '../../server/src/model/yaml';

describe('front matter of plain texts, which a faster library reads', () => {
  it('gives the data, flaws and positions that the full reader gives', () => {
    const piece = fc.constantFrom(
      ...[
        'a',
        'Use it',
        'é',
        ' ',
        ', ',
        ': ',
        ' #',
        '"',
        "'",
        '[',
        ']',
        '{',
        '}',
        '|',
        '>',
        '>-',
        '1',
        'true',
        '*',
        '@',
        '%',
        '\\',
        '\\n',
      ],
      ...['\n  ', '\n  b', '\n  - c', '\n- d', '\n', '"e"', '[f, g]', '-', '`'],
    );
    const entry = fc.tuple(
      fc.constantFrom('name', 'Name', 'tools', 'description', 'null'),
      fc.array(piece, { maxLength: 4 }),
    );
    const property = fc.property(fc.array(entry, { minLength: 1, maxLength: 2 }), (entries) => {
      const source = entries.map(([key, pieces]) => `${key}: ${pieces.join('')}`).join('\n');
      const summary = (yaml) => [
        yaml.data,
        yaml.flaws,
        yaml.slips,
        yaml.spanOf(['name']),
        yaml.droppedMarkOf(['name']),
      ];
      assert.deepEqual(summary(parseFrontMatter(`---\n${source}\n---\n`)), summary(parseYaml(source, 4, 'failsafe')));
    });
    fc.assert(property, { seed: 1, numRuns: process.env.LINECLEAR_TEST_FULL ? 10_000 : 1000 });
  });
});
