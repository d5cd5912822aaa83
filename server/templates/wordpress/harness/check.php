<?php
/** Runs one PHP check inside the booted twin. */

require_once __DIR__ . '/attach.php';

$lineclear_check = realpath( $argv[1] );

/** Whether the check has an `exit` of its own for an ending: as its last statement, or after the `OK` of a block, in a helper too. */
function lineclear_ends_in_exit( $check ) {
	$files = array_filter( get_included_files(), fn( $file ) => lineclear_within( $file, dirname( $check ) ) );
	return preg_match( '/[;}]\s*(exit|die)\b[^;]*;?\s*(\?>\s*)?$/', php_strip_whitespace( $check ) )
		|| preg_grep( '/(OK[^;]*;([^;{}]*;)*?\s*(exit|die)\b|\b(exit|die)\W+OK)[^;]*;\s*\}/', array_map( 'php_strip_whitespace', $files ) );
}

register_shutdown_function(
	function () use ( $lineclear_check ) {
		$hook = function_exists( 'current_filter' ) ? current_filter() : false;
		// Last of all, since a fatal says more.
		register_shutdown_function(
			function () use ( $lineclear_check, $hook ) {
				if ( empty( $GLOBALS['lineclear_ended'] ) && ( $hook || ! lineclear_ends_in_exit( $lineclear_check ) ) ) {
					lineclear_note( 'exit', 'PHP exited before the end of the check' . ( $hook ? ", during the hook `$hook`" : '' ) . '. Code that ends a request must be reached by a request, such as `lc_get` or `lc_ajax`.' );
				}
			}
		);
	}
);

function lineclear_die_handler() {
	return function ( $message ) {
		$GLOBALS['lineclear_ended'] = true;
		lineclear_note( 'fault', '`wp_die()` ended the check: ' . strip_tags( is_wp_error( $message ) ? $message->get_error_message() : print_r( $message, true ) ) );
		exit( 1 );
	};
}
foreach ( array( '', '_ajax', '_json', '_jsonp', '_xml', '_xmlrpc' ) as $lineclear_kind ) {
	$GLOBALS['wp_filter'][ "wp_die{$lineclear_kind}_handler" ][1][] = array( 'function' => 'lineclear_die_handler', 'accepted_args' => 0 );
}

require __DIR__ . '/helpers.php';
require lineclear_twin( 'root' ) . '/wp-load.php';
ini_set( 'display_errors', 'stderr' );
$GLOBALS['lineclear_booted'] = true;
require $lineclear_check;
$GLOBALS['lineclear_ended'] = true;
