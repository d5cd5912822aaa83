import assert from 'node:assert/strict';
import { baseClassFiles } from '../../server/src/app/init/base-classes';
import { seedPolicy } from '../../server/src/app/init/product-policy';

const texts = (files) => new Map(Object.entries(files).map(([path, lines]) => [path, lines.join('\n')]));
const sold = (files) => seedPolicy(texts(files)).match(/^- .*:\d+`\)$/gm);

describe('a first product policy', () => {
  it('takes the list under a heading that names the paid tier, and what the free one lacks', () => {
    const readme = [
      '=== Shop Pro Tools ===',
      '* Carts',
      '### Shop Pro',
      'For larger shops.',
      '* **Gift cards** - [Sell](https://example.com) them.',
      '= Lite Version =',
      'It is free. It does not print labels.',
      '* Coupons',
    ];
    assert.deepEqual(sold({ 'readme.txt': readme }), [
      '- `Gift cards - Sell them.` (`readme.txt:5`)',
      '- `It does not print labels.` (`readme.txt:7`)',
    ]);
  });

  it('takes words without their markup, each flag once, and no bare label', () => {
    const code = [
      `<p class="pro-only note"><?php _e( 'Upgrade to the full version for tax zones.', 'shop' ); ?></p>`,
      `echo __( 'Pro version only', 'shop' );`,
      '// Adds a Pro version link.',
      '// Grid - Pro Only',
      'if ( is_full_version() ) one();',
      'if ( is_full_version() ) two();',
    ];
    assert.deepEqual(sold({ 'a.php': code }), [
      '- `Upgrade to the full version for tax zones.` (`a.php:1`)',
      '- `Grid - Pro Only` (`a.php:4`)',
      '- Whatever is behind `is_full_version` (`a.php:5`)',
    ]);
  });
});

describe('proposed protected files', () => {
  it('include a base class that only add-ons extend', () => {
    const files = { 'a.php': ['abstract class A {}'], 'b.php': ['class Crm_Base {}'], 'c.php': ['class Database {}'] };
    assert.deepEqual(baseClassFiles(texts(files)), ['a.php', 'b.php']);
  });
});
