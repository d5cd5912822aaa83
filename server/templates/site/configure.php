<?php
/** Activates a plugin, or stores options. */

require_once ABSPATH . 'wp-admin/includes/plugin.php';

foreach ( $input['options'] ?? array() as $name => $value ) {
	update_option( $name, $value, false );
}
foreach ( isset( $input['activate'] ) ? array_keys( get_plugins( "/{$input['activate']}" ) ) : array() as $file ) {
	$result = activate_plugin( "{$input['activate']}/$file" );
	if ( is_wp_error( $result ) ) {
		throw new Exception( wp_strip_all_tags( $result->get_error_message() ) );
	}
	break;
}
return true;
