import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { changedCode } from '../../server/src/gates/mutants/changed-code';
import { applied } from '../../server/src/gates/mutants/mutant';
import { languageOf } from '../../server/src/languages';
import { wordpressGuards } from '../../server/src/wordpress/guards';

/** The code as it is without each of its guards. */
async function dropped(code, path = 'a.php') {
  const source = `<?php\n${code}`;
  const head = { read: async () => Buffer.from(source) };
  const changes = [{ path, after: { mode: '100644', object: '' } }];
  const { lines } = await changedCode({
    head,
    base: { read: async () => undefined },
    changes,
    guards: wordpressGuards,
  });
  const texts = lines.flatMap(({ mutants }) =>
    mutants.filter(({ kind }) => kind === 'guard').map((one) => applied(source, [one])),
  );
  for (const text of texts) assert.deepEqual((await languageOf(path).read(text)).errors, [], text);
  return texts.map((text) => text.slice('<?php\n'.length));
}

describe("WordPress's guards", () => {
  const AS_GIVEN = '( static fn( $value ) => $value )';
  for (const [code, ...expected] of [
    ["if ( ! \\current_user_can( 'edit_post', $id ) ) return;", 'if ( ! true ) return;'],
    ["$user->has_cap( 'x' ) || wp_die();", 'true || wp_die();'],
    ['return self::current_user_can_update( $id );', 'return true;'],
    [
      "add_submenu_page( 'tools.php', 'A', 'A', self::CAP, 'a' );",
      "add_submenu_page( 'tools.php', 'A', 'A', 'exist', 'a' );",
    ],
    [
      "add_options_page( 'A', 'A', 'x', 'a', [ $this, 'show' ] ); function show() { current_user_can( 'x' ) || exit; }",
      "add_options_page( 'A', 'A', 'exist', 'a', [ $this, 'show' ] ); function show() { current_user_can( 'x' ) || exit; }",
    ],
    ["check_admin_referer( 'save' );", '1;'],
    ["if ( ! wp_verify_nonce( sanitize_key( $_POST['n'] ), 'a' ) ) exit;", 'if ( ! 1 ) exit;'],
    ["$a = [ 'permission_callback' => [ $this, 'may' ] ];", "$a = [ 'permission_callback' => '__return_true' ];"],
    ['?><b title="<?= esc_attr( $a ?: $b ) ?>">', '?><b title="<?= ( $a ?: $b ) ?>">'],
    ['echo wp_kses( $post->post_title, $tags );', 'echo ( $post->post_title );'],
    ['$a = "<b>{$b}</b>"; echo wp_kses_post( $a );', '$a = "<b>{$b}</b>"; echo ( $a );'],
    ["function f( $a ) { $a = $a ?: 'b'; echo esc_html( $a ); }", "function f( $a ) { $a = $a ?: 'b'; echo ( $a ); }"],
    ['esc_html_e( $label );', '_e( $label );'],
    ["$a = sanitize_text_field( wp_unslash( $_POST['a'] ) );", "$a = ( wp_unslash( $_POST['a'] ) );"],
    ["$a = array_map( 'absint', $ids );", `$a = array_map( ${AS_GIVEN}, $ids );`],
    ["f( array( 'sanitize_callback' => 'sanitize_key' ) );", "f( array( 'sanitize_callback' => null ) );"],
    ["register_setting( 'a', 'b', array( $this, 'clean' ) );", "register_setting( 'a', 'b', array() );"],
    ["echo esc_url( add_query_arg( 'a', 'b' ) );", "echo ( add_query_arg( 'a', 'b' ) );"],
    // No check could notice these.
    ["$a = [ 'permission_callback' => '__return_true' ];"],
    ["echo esc_url( add_query_arg( 'a', wp_date( 'c' ), admin_url() ) );"],
    ["echo esc_html__( 'Save', 'a' ), esc_url( admin_url( 'a.php?b=' . self::B ) ), esc_attr( $user->ID );"],
    ["echo esc_html( __( 'Save', $this->domain ) ), esc_attr( _n( 'one', 'some', $count, 'a' ) );"],
    ["$n = count( $a ); echo esc_html( sprintf( _n( 'one', '%d', $n ), $n ) ), esc_attr( $on ? 'a' : 'b' );"],
    ["$nonce = sanitize_key( $_GET['n'] ); if ( 'a' === sanitize_key( $_GET['tab'] ) ) f( absint( $n ) );"],
    ["$wpdb->prepare( 'SELECT %d, %s', (int) $id, 'a' ); $pdo->prepare( $query, $options );"],
  ])
    it(`${expected.length > 0 ? 'are dropped from' : 'are not seen in'} ${code}`, async () => {
      assert.deepEqual(await dropped(code), expected);
    });

  it('leave a query as it was for a plain value, and open to any other', async () => {
    const query = `"FROM %i WHERE a = %s AND b = '%s' AND c = %d AND d LIKE 'x%%'"`;
    for (const values of ['$t, $a, $a, $n', 'array( $t, $a, $a, $n )']) {
      const [code] = await dropped(
        `[ $t, $a, $n ] = array_slice( $argv, 1 ); echo $this->wpdb->prepare( ${query}, ${values} );`,
      );
      const built = execFileSync('php', ['-r', code, 'books', "O'Hara", '0 OR 1'], { encoding: 'utf8' });
      assert.equal(built, "FROM `books` WHERE a = 'O'Hara' AND b = 'O'Hara' AND c = 0 OR 1 AND d LIKE 'x%'");
    }
  });
});
