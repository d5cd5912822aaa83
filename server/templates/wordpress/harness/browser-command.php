<?php
/** Run as a check: `lineclear-browser`, for checks in other languages. Only a step's value goes to standard output. */

ob_start( fn( $said ) => fwrite( STDERR, $said ) ? '' : '', 1 );
$value = lc_browser( ...array_slice( $argv, 2 ) ?: array( '' ) );
if ( null !== $value ) {
	fwrite( STDOUT, ( is_string( $value ) ? $value : lineclear_json( $value ) ) . "\n" );
}
