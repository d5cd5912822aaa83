import assert from 'node:assert/strict';
import { pullRequestOf, turnsOf } from '../support/scripted';
import { DEBIAN_CORE } from '../support/wordpress-org';
import { blankProject, CHECK_PATH, feature, SPEC } from './twin-sample';

const FEATURE = {
  ...feature(),
  'inc/hide-locked.php': `<?php
add_action( 'wp_ajax_lock', function () {
	check_ajax_referer( 'lock' );
	current_user_can( 'edit_pages' ) || wp_send_json_error();
	wp_send_json_success( update_option( 'locked', true ) );
} );
`,
};
const check = (more = '') => ({
  [CHECK_PATH]: `<?php
$lock = fn( $user ) => lc_ajax( 'lock', array( '_wpnonce' => lc_nonce( 'lock', $user ) ), array( 'user' => $user ) )->json['success'] ?? null;
${more}
lc_same( array( true, '1' ), array( $lock( 1 ), get_option( 'locked' ) ), 'an administrator' );
echo "OK\\n";
`,
});

describe("a plugin's guards", function () {
  this.timeout(900_000);

  it('go back to the verifier when no check notices them dropped, and those that are left lead the pull request', async () => {
    const project = blankProject(
      { wordpress: DEBIAN_CORE },
      {
        config: { budget: { mutants_seconds: 600 } },
        script: {
          scope: [{ say: SPEC.replace(/^1\. .*/m, '1. An editor can lock the shelf.') }],
          implement: [{ files: FEATURE, say: 'Done.' }],
          verify: [
            { files: check(), say: 'Done.' },
            {
              hears: ["without the capability check `current_user_can( 'edit_pages' )`", 'ask as a subscriber'],
              files: check("lc_same( false, $lock( lc_user( 'subscriber' ) ), 'a subscriber' );"),
              say: 'Done.',
            },
          ],
        },
      },
    );
    const result = await project.json(['run', 'locked']);
    assert.equal(result.status, 'pr_opened', JSON.stringify(result));
    assert.equal(turnsOf(result.record).filter((role) => role === 'verify').length, 2);
    const fault = "without the nonce check `check_ajax_referer( 'lock' )`, every check still passes";
    assert.deepEqual(result.unproved, [{ file: 'inc/hide-locked.php', line: 3, fault }]);
    assert.match(pullRequestOf(result.record), /\n\n- A guard is not proved: `inc\/hide-locked\.php:3`/);
  });
});
