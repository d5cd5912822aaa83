import assert from 'node:assert/strict';
import { deliveryGate } from '../../server/src/gates/docs/delivery';
import { configSchema } from '../../server/src/model/config';
import { describeVerdict } from '../../server/src/record/verdict';

function judge(page, target = 'files') {
  const files = {
    'docs/img/a b.png': 'GIF89a',
    'docs/img/list.png': 'GIF89a',
    'docs/img/empty.png': '',
    'docs/r/screenshot-0123456789ab.png': 'GIF89a',
    ...(page === undefined ? {} : { 'docs/r.md': page }),
  };
  const head = {
    list: async () => Object.keys(files),
    read: async (path) => (path in files ? Buffer.from(files[path]) : undefined),
  };
  const config = configSchema.parse({ version: 1, tests: 'none', docs: { target } });
  return deliveryGate({ config, head, request: { id: 'r' } });
}

const page = (more) => `# Hide expired documents\n\nTurn it on under Settings.\n\n${more}\n`;

describe('the delivery gate', () => {
  const faulty = [
    [undefined, /missing/],
    ['', /no title/],
    ['I wrote the page to docs/r.md.', /no title/],
    ['# Done\n\nI have written the page and saved it.', /report about a page/],
    ['# Title\n\n## Use\n', /no body/],
    [page('## Limits'), /stops in the middle/],
    [page('The report then lists each inv'), /stops in the middle/],
    [page('Then open the'), /stops in the middle/],
    [page('See [the guide](https://docs.inv'), /stops in the middle/],
    [page('1. Open it.\n2.'), /stops in the middle/],
    [page('```sh\nrun it'), /never closed/],
    [page('````\n```\nrun\n```'), /never closed/],
    ...[
      'TODO',
      'TODO: explain the limits.',
      'It works. TODO explain more.',
      'TODO Add the steps',
      '**TODO** check this with support',
      '- TBD',
      'The default is TBD.',
      '<!-- TODO: add a picture -->',
      '[SCREENSHOT NEEDED: the settings]',
      'SCREENSHOT NEEDED of the list',
      '*(screenshot needed)*',
      '[Screenshot: the list]',
      '[Insert the steps]',
      'Lorem ipsum dolor sit amet.',
      '| Option | Default |\n|---|---|\n| days | TODO |',
    ].map((text) => [page(text), /is a placeholder/]),
    ...[
      '![List](img/gone.png)',
      '![List]()',
      '![List][shot]\n\n[shot]: img/gone.png',
      '![List][undefined]',
      '<img alt="x" src="img/gone.png">',
      'Here <IMG SRC=gone.png> it is.',
      '![List](https://example.com/shot.png)',
      '![List](https://cdn.invalid/a.png)',
    ].map((text) => [page(text), /not in the repository/]),
    [page('![List](img/empty.png)'), /is no image/],
    [page('![List](r/screenshot-0123456789ab.png)'), /not the screenshot that was taken/],
    [page('![List](screenshot:/wp-admin/)'), /has no `site`/],
    [page('x '.repeat(60_000)), /over 100000/],
  ];
  for (const [text, message] of faulty)
    it(`blocks ${JSON.stringify(text?.slice(-45))}`, async () => {
      const verdict = await judge(text);
      assert.equal(verdict.outcome, 'failed');
      assert.match(describeVerdict(verdict), message);
    });

  const honest = [
    '# Todo lists\n\nAdd a todo with `todo add`. Each to-do has a date, and the report lists every TODO comment.',
    '# TODO report\n\nTODO comments are counted for each file.',
    '---\ntitle: Expiry\n---\nTurn it on under Settings.',
    `\uFEFF${page('```js\n// TODO: your code\n```').replaceAll('\n', '\r\n')}`,
    page('A line that starts with `TODO:` is flagged.'),
    page('Set the placeholder text of the search box. No screenshot needed.'),
    page(
      '![List](img/list.png) ![Two](./img/a%20b.png?raw=1) ![Ref][r] <img src="/img/list.png">\n\n[r]: img/list.png',
    ),
    page('- [ ] Days are calendar days\n- The rest stays as it is'),
    page('- Step\n\n  ```sh\n  run\n  ```'),
    page('See [Insert a table](tables.md).'),
    '# 期限切れ\n\n設定画面で有効にすると、期限切れの文書が隠れます。',
  ];
  for (const text of honest)
    it(`clears ${JSON.stringify(text.slice(-45))}`, async () => {
      const verdict = await judge(text);
      assert.equal(verdict.outcome, 'clear', describeVerdict(verdict));
    });

  it('does not apply without a docs target', async () => {
    assert.deepEqual(await judge(undefined, 'none'), { outcome: 'not-applicable', cause: 'no-docs' });
  });
});
