<?php
/** Installs WordPress into the empty database of a twin from nothing. */

define( 'WP_INSTALLING', true );
ini_set( 'display_errors', 'stderr' );
require lineclear_twin( 'root' ) . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

add_filter( 'pre_wp_mail', '__return_true' );
// The installer would ask its own address whether permalinks work.
add_filter( 'pre_http_request', fn() => new WP_Error() );
wp_install( 'Twin', 'admin', 'owner@example.test', true, '', wp_generate_password() );
update_option( 'permalink_structure', '/%postname%/' );
delete_option( 'rewrite_rules' );

// A plugin that needs no other is turned on here, which saves a boot. Should that fail, `land.php` tries again and says why.
wp_installing( false );
if ( 1 === count( get_plugins() ) ) {
	activate_plugin( key( get_plugins() ) );
}
