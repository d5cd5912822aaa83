import assert from 'node:assert/strict';
import { parseBlocks } from '../../server/src/model/markdown';
import { readDesign } from '../../server/src/model/spec-limits';

const DESIGN = '## Design\n- One class.\n- One filter.\n';
const read = (middle, top = '# Limit the uploads\n') =>
  readDesign(parseBlocks(`${top}${DESIGN}${middle}\n\n## Acceptance\n1. It works.\n`));

describe("a spec's limits", () => {
  const layouts = [
    'Known limits:\n- No feeds.\n- No cache.',
    '\nKnown limits:\n\n1. No feeds.\n2. No cache.\n\nIt has a setting.',
    '- **Limitations:**\n  - No feeds.\n  - No cache.\n- A setting.',
    '\n**Known limits**\n\nNo feeds.\n\nNo cache.',
    '\nIt is small. Caveats:\n* No feeds.\n* No cache.',
    '\n### Known limitations\n- No feeds.\n- No cache.',
    '\n## Out of scope\nNo feeds.\n\nNo cache.',
    '\n## Risks and trade-offs\n| What |\n|---|\n| No feeds. |\n| No cache. |',
    '- Limit: No feeds.\n- Known limit — No cache.\n- A setting.',
    '\nKNOWN LIMITS:\n• No feeds.\n• No cache.',
    '\n> **Not covered:**\n> - No feeds.\n> - No cache.',
    '\nWhat it does not do:\n- No feeds.\n- No cache.',
  ];
  for (const layout of layouts) {
    it(`are all found in ${JSON.stringify(layout)}`, () => {
      for (const top of [undefined, '']) {
        const { limits, design } = read(layout, top);
        assert.deepEqual(limits, ['No feeds.', 'No cache.']);
        assert.deepEqual(
          design.slice(0, 2).map(({ raw }) => raw),
          ['One class.', 'One filter.'],
        );
      }
    });
  }

  it('include one that is a plain sentence', () => {
    assert.deepEqual(read('\nOne limitation is that feeds stay.').limits, ['One limitation is that feeds stay.']);
  });

  it('are not confused with a feature that sets a limit', () => {
    assert.deepEqual(read('\n### Rate limit\nThe upload limit: five files.\n\nKnown limits: none.').limits, []);
  });
});
