<?php
/** Installs WordPress into its empty database. */

require_once ABSPATH . 'wp-admin/includes/upgrade.php';

add_filter( 'pre_wp_mail', '__return_true' );
// The installer would fetch its own address, which nothing serves yet.
add_filter( 'pre_http_request', fn() => new WP_Error() );
if ( ! is_blog_installed() ) {
	define( 'WP_SITEURL', $input['url'] );
	wp_install( $input['title'], 'admin', $input['email'], true, '', $input['password'] );
	update_option( 'permalink_structure', '/%postname%/' );
	delete_option( 'rewrite_rules' );
}
update_option( 'siteurl', $input['url'] );
update_option( 'home', $input['url'] );
// After a newer core has been copied in.
wp_upgrade();
return true;
