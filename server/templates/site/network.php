<?php
/** Makes the tables of a network around a single site. */

require_once ABSPATH . 'wp-admin/includes/upgrade.php';
require_once ABSPATH . 'wp-admin/includes/network.php';

foreach ( $wpdb->tables( 'ms_global' ) as $table => $name ) {
	$wpdb->$table = $name;
}
// Its test of wildcard DNS only warns, and set-up says as much.
add_filter( 'pre_http_request', fn() => new WP_Error( 'skipped', '' ) );
wp_set_current_user( $input['admin'] );
install_network();
// Half a network would pass for a whole one on the next run.
$wpdb->query( 'START TRANSACTION' );
$result = populate_network( 1, $input['host'], wp_get_current_user()->user_email, get_option( 'blogname' ), $input['path'], $input['subdomain'] );
if ( is_wp_error( $result ) && ! in_array( $result->get_error_code(), array( 'no_wildcard_dns', 'siteid_exists' ), true ) ) {
	throw new Exception( $result->get_error_message() );
}
$wpdb->query( 'COMMIT' );
return true;
