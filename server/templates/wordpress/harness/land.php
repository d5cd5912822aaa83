<?php
/** Run as a check, once: turns the project on if it is off, and proves that checks and requests land on the twin, with the checkout's code. */

require_once ABSPATH . 'wp-admin/includes/plugin.php';

$checkout = lineclear_twin( 'checkout' );
$ours     = fn( $path ) => lineclear_within( (string) realpath( $path ), $checkout );
$loaded   = array_filter( array_merge( get_included_files(), array( get_stylesheet_directory(), get_template_directory() ) ), $ours );

// Many a plugin sends the next visitor of wp-admin to its wizard, who would be each check's, and each screenshot's.
$pass_wizard = function () {
	foreach ( get_users( array( 'role' => 'administrator', 'number' => 1, 'fields' => 'ID' ) ) as $user ) {
		lc_get( admin_url( 'tools.php' ), array( 'user' => (int) $user ) );
	}
};

$database = lineclear_twin( 'database' );
if ( ( isset( $database['sqlite'] ) ? FQDB !== $database['sqlite']['file'] : $wpdb->dbhost !== $database['host'] ) || ABSPATH !== lineclear_twin( 'root' ) . '/' ) {
	lineclear_fail( 'A check booted another site than the twin: ' . ABSPATH );
}
if ( ! $loaded && 'activate' === ( $argv[2] ?? '' ) ) {
	$plugins = array_filter( array_keys( get_plugins() ), fn( $plugin ) => $ours( WP_PLUGIN_DIR . "/$plugin" ) );
	foreach ( $plugins as $plugin ) {
		$error = activate_plugin( $plugin );
		is_wp_error( $error ) && 'unexpected_output' !== $error->get_error_code() ? lineclear_fail( "$plugin cannot be activated: " . $error->get_error_message() ) : lc_show( 'activated', $plugin );
	}
	foreach ( $plugins ? array() : array_slice( array_filter( wp_get_themes(), fn( $theme ) => $ours( $theme->get_stylesheet_directory() ) ), 0, 1 ) as $theme ) {
		switch_theme( lc_show( 'activated', $theme->get_stylesheet() ) );
	}
	return $pass_wizard();
}
if ( 'new' === ( $argv[3] ?? '' ) ) {
	$pass_wizard();
}
lc_assert( $loaded, 'WordPress loads the plugin or theme from the checkout. If not, activate it on the site.' );
lc_show( 'loaded', lineclear_short( current( $loaded ) ) );
$home = lc_get( '/' );
lc_assert( ( $home->headers['x-lineclear-twin'] ?? '' ) === lineclear_twin( 'id' ) && 500 !== $home->status, 'the twin serves its home page at ' . home_url() );
