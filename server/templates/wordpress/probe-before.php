<?php
/** Loaded ahead of the user's WordPress: notes what its config defines, and lets only reads reach its database. */

lineclear_early_filter(
	'enable_wp_debug_mode_checks',
	function () {
		$GLOBALS['lineclear_config'] = array( 'constants' => get_defined_constants( true )['user'], 'files' => get_included_files() );
		return false;
	}
);
foreach ( array( 'enable_maintenance_mode', 'enable_loading_advanced_cache_dropin', 'enable_loading_object_cache_dropin' ) as $lineclear_hook ) {
	lineclear_early_filter( $lineclear_hook, function () {
		return false;
	} );
}
lineclear_early_filter(
	'query',
	function ( $query ) {
		return preg_match( '/^\s*(SELECT|SHOW|DESC)/i', $query ) ? $query : '';
	}
);
foreach ( array( 'ms_site_not_found', 'ms_network_not_found' ) as $lineclear_hook ) {
	lineclear_early_filter( $lineclear_hook, function () {
		$main = defined( 'DOMAIN_CURRENT_SITE' ) ? ' Its main site is at ' . DOMAIN_CURRENT_SITE . '.' : '';
		lineclear_answer( array( 'error' => "the network has no site at {$_SERVER['HTTP_HOST']}.$main Correct `site.url` or `site.path`. Nothing was changed." ) );
		exit( 1 );
	} );
}
