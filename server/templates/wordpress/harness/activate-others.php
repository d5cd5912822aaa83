<?php
/** Run as a check, once, on a twin from nothing: turns on the plugins that the project needs. */

require_once ABSPATH . 'wp-admin/includes/plugin.php';

$waiting = array_filter( array_keys( get_plugins() ), fn( $plugin ) => ! lineclear_within( (string) realpath( WP_PLUGIN_DIR . "/$plugin" ), lineclear_twin( 'checkout' ) ) );
// One that needs another goes round again.
do {
	$errors = array();
	foreach ( $waiting as $plugin ) {
		$error = activate_plugin( $plugin );
		if ( is_wp_error( $error ) && 'unexpected_output' !== $error->get_error_code() ) {
			$errors[ $plugin ] = "$plugin cannot be activated: " . strip_tags( $error->get_error_message() );
		}
	}
	$is_stuck = count( $errors ) === count( $waiting );
	$waiting  = array_keys( $errors );
} while ( $errors && ! $is_stuck );
if ( $errors ) {
	lineclear_fail( implode( "\n", $errors ) );
}
