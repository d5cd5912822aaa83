import assert from 'node:assert/strict';
import { describeCallers } from '../../server/src/gates/additive/callers';
import { commitTree } from '../../server/src/repo/commit-tree';
import { makeRepo } from '../support/repo';

describe('who uses the code that an edit changes', () => {
  it('gives the users of a class for its constructor', async () => {
    const repo = makeRepo({
      'src/cart.js': 'export class Cart {\n  constructor() {}\n}\n',
      'src/shop.js': "import { Cart } from './cart';\nexport const cart = new Cart();\n",
    });
    const base = commitTree({ root: repo.root, prefix: '' }, repo.git('rev-parse', 'HEAD'));
    assert.deepEqual(await describeCallers(base, 'src/cart.js', 'The `constructor` takes a limit.'), [
      '`Cart` (src/cart.js:2) is used at src/shop.js:2.',
    ]);
  });
});
