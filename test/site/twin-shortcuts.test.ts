import assert from 'node:assert/strict';
import { realPathGate } from '../../server/src/gates/checks/real-path';
import { DEBIAN_CORE } from '../support/wordpress-org';
import { blankProject, CHECK_PATH, feature, PLUGIN, sessionOn, SPEC } from './twin-sample';

const TABLE = {
  'inc/table.php': `${PLUGIN['inc/table.php']}
class Shelf_Table { function html() { get_post_meta( 1, '_shelf_row' ); return shelf_table(); } }
`,
};

describe("a check that does the product's part itself", function () {
  this.timeout(600_000);
  let twin;
  const site = { wordpress: DEBIAN_CORE };
  before(async () => (twin = await sessionOn(blankProject(site, { files: TABLE }))));
  after(() => twin?.close());

  it('is named, for a class that it builds and for a key that it guesses', async () => {
    const claim = '- A `book` has its lock in `_shelf_lock`, and its row in `_shelf_row` (unverified: item 1).';
    const subject = await twin.subject({
      ...feature("$args['meta_query'] = array( array( 'key' => '_shelf_lock', 'compare' => 'NOT EXISTS' ) );"),
      '.lineclear/specs/locked.md': SPEC.replace('\n\n## Design', `\n${claim}$&`),
      [CHECK_PATH]: `<?php
        $key = '_shelf_lock';
        lc_post( array( 'post_type' => 'book', 'meta_input' => array( $key => 1, '_shelf_row' => 2 ) ) );
        lc_same( '<ul id="shelf"></ul>', ( new Shelf_Table() )->html(), 'the shelf' );
        echo "OK\\n";`,
    });
    const verdict = await realPathGate(subject);
    assert.equal(verdict.disclosures?.length, 2, JSON.stringify(verdict));
    assert.match(verdict.disclosures[0], /item 1 builds or calls `Shelf_Table` by hand/);
    assert.match(verdict.disclosures[1], /claim about `_shelf_lock` is only assumed/);
  });

  it('is not named where a request or the host reaches the class, or core knows the key', async () => {
    for (const reach of ["lc_get( '/' );", "do_shortcode( '[shelf]' );"]) {
      const { shortcuts, output } = await twin.check(
        `new Shelf_Table(); ${reach} update_post_meta( 1, '_thumbnail_id', 5 ); update_option( 'guess', 1 ); get_post_thumbnail_id( 1 );`,
      );
      assert.deepEqual(shortcuts, { built: [], supplied: ['guess'] }, output);
    }
  });
});
