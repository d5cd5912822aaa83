import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { measureReach } from '../../server/src/gates/reach/measure';
import { checkJob } from '../../server/src/gates/checks/runner';
import { itInFull } from '../support/table';
import { DEBIAN_CORE } from '../support/wordpress-org';
import { blankProject, CHECK_PATH, feature, PLUGIN, sessionOn } from './twin-sample';

/** A screen whose form lies on a tab. Its old script fails on every visit. */
const SCREEN = {
  'inc/table.php': `${PLUGIN['inc/table.php']}
add_action( 'admin_menu', fn() => add_management_page( 'Shelf', 'Shelf', 'edit_pages', 'shelf', function () {
	isset( $_POST['label'] ) && update_option( 'shelf_label', "{$_POST['label']} {$_POST['order']}" );
	wp_enqueue_script( 'shelf', plugins_url( 'shelf.js', __DIR__ ), array( 'jquery' ) );
	echo '<h1>Labels</h1><button id="tab">Labels</button><form id="pane" method="post" hidden><input name="label" value="old">',
		'<select name="order"><option value="a">Up</option><option value="z">Down</option></select><input type="submit" value="Save"></form>',
		'<p id="saved">', get_option( 'shelf_label' ), '</p><script>oldInline();</script>';
} ) );
`,
  'build/index.js': 'setTimeout(()=>oldBuilt())',
  'shelf.js': "jQuery('#tab').on('click', () => (pane.hidden = !confirm('Sure?')));\nsetTimeout(() => oldName());\n",
};
const OPEN = "lc_browser( 'open', '/wp-admin/tools.php?page=shelf', 'editor' )";
const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

describe("a check's browser", function () {
  this.timeout(600_000);
  let twin;
  before(async () => (twin = await sessionOn(blankProject({ wordpress: DEBIAN_CORE }, { files: SCREEN }))));
  after(() => twin?.close());

  it('clicks, types, reads and takes a picture as any role, and only shows an error of the old code', async () => {
    const { outcome, output, outputFile } = await twin.check(`
      lc_same( 200, ${OPEN}, 'an editor' );
      lc_browser( 'click', 'text=Labels' );
      lc_browser( 'type', '[name=label]', 'Bücher' );
      lc_browser( 'type', '[name=order]', 'Down' );
      lc_same( 'image/png', mime_content_type( lc_browser( 'picture' ) ), 'the picture' );
      lc_browser( 'click', 'text=Save' );
      lc_same( array( 'Bücher z', 'Bücher z' ), array( lc_browser( 'text', '#saved' ), get_option( 'shelf_label' ) ), 'saved' );
      lc_same( "403\\n", shell_exec( 'lineclear-browser open "/wp-admin/tools.php?page=shelf" subscriber' ), 'from a shell' );
      lc_same( 1, lc_browser( 'js', 'document.querySelectorAll("#error-page").length' ), 'refused' );
      lc_assert( strpos( shell_exec( 'lineclear-browser open file://' . __FILE__ . ' 2>&1' ), 'not on the twin' ), 'no file' );
      echo "OK\\n";`);
    assert.equal(outcome, 'passed', output);
    assert.match(output, /Script error, not traced to the new code: ReferenceError: oldName .*\(shelf\.js:2\)/);
    assert.deepEqual(sizeOf(readFileSync(`${outputFile}.1.png`)), [1280, 900]);
  });

  it('fails the check on an error of the new code, in a file, printed by PHP or built', async () => {
    const { outcome, output } = await twin.check(`${OPEN}; echo "OK\\n";`, {
      'shelf.js': `${SCREEN['shelf.js']}jQuery(() => jQuery('##'));\n`,
      'inc/hide-locked.php': `<?php
add_action( 'admin_footer', function () { ?>
<script>document.querySelector('#<?php echo 'none'; ?>').focus();</script>
<?php } );
add_action( 'admin_init', fn() => wp_add_inline_script( 'jquery', 'var a = 1; window.absent.start(' . get_current_user_id() . ');' ) );
add_action( 'admin_init', fn() => wp_enqueue_script( 'built', plugins_url( 'build/index.js', __DIR__ ) ) );`,
      'build/index.js': 'setTimeout(()=>oldBuilt());(e=>e.sortRows())({})',
      'ui/sort.ts': 'export const sort = (table) =>\n  table.sortRows();\n',
    });
    assert.equal(outcome, 'failed', output);
    const places = [...output.matchAll(/Script error from the new code: .*\((.*)\)$/gm)].map(([, place]) => place);
    assert.deepEqual(
      places.sort(),
      ['inc/hide-locked.php:3', 'inc/hide-locked.php:5', 'shelf.js:3', 'ui/sort.ts:2'],
      output,
    );
  });

  it('tells which new lines of a script ran', async () => {
    const subject = await twin.subject({
      ...feature(),
      'shelf.js':
        'tab.onclick = () => {\n  pane.hidden = false;\n};\npane.onsubmit = () => {\n  pane.hidden = true;\n};\n',
      [CHECK_PATH]: `<?php ${OPEN}; lc_browser( 'click', '#tab' );`,
    });
    const checkout = await twin.ports.checkouts.open('head', subject.head.commit);
    const job = checkJob(subject, CHECK_PATH, checkout, 'probed');
    const { reach, capture } = await measureReach(subject, checkout, new Map([['shelf.js', [2, 5]]]), job);
    assert.deepEqual([reach.of('shelf.js', 2), reach.of('shelf.js', 5)], ['called', 'not-run'], capture.tail);
  });

  itInFull('clicks before a screenshot', async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    await checkout.reset();
    const shot = { screen: '/wp-admin/tools.php?page=shelf', selector: '#pane', clicks: ['#tab'] };
    const [picture] = await twin.ports.site.takeScreenshots(checkout, [shot]);
    assert.ok(Buffer.isBuffer(picture) && sizeOf(picture)[1] < 100, String(picture));
  });
});
