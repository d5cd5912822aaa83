<?php
/**
 * Loaded ahead of every PHP script of a round. It does nothing until a WordPress boots, and then holds that one to the
 * twin, whichever wp-load.php it came from.
 */

const LINECLEAR_HARNESS = __DIR__;

function lineclear_twin( $key ) {
	static $twin;
	$twin = $twin ?? json_decode( file_get_contents( getenv( 'LINECLEAR_TWIN' ) . '/round.json' ), true );
	return $twin[ $key ] ?? null;
}

/** Tells the engine, from whichever process of the round. */
function lineclear_note( $kind, $text, $data = null ) {
	$line = json_encode( compact( 'kind', 'text', 'data' ), JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR );
	file_put_contents( lineclear_twin( 'log' ) . '/notes.jsonl', "$line\n", FILE_APPEND | LOCK_EX );
}

function lineclear_notes( $kind ) {
	$file  = lineclear_twin( 'log' ) . '/notes.jsonl';
	$notes = array_map( fn( $line ) => json_decode( $line, true ), is_file( $file ) ? file( $file ) : array() );
	return array_column( array_filter( $notes, fn( $note ) => $kind === $note['kind'] ), 'data' );
}

function lineclear_within( $file, $folder ) {
	return 0 === strpos( "$file/", "$folder/" );
}

/** A path as a reader knows it. */
function lineclear_short( $text ) {
	$folders = array( lineclear_twin( 'checkout' ), lineclear_twin( 'root' ), lineclear_twin( 'core' ) );
	return str_replace( array_map( fn( $folder ) => "$folder/", $folders ), '', $text );
}

function lineclear_attach() {
	require_once __DIR__ . '/hold.php';
	require_once __DIR__ . '/outside.php';
	if ( lineclear_twin( 'strict' ) ) {
		require_once __DIR__ . '/faults.php';
		require_once __DIR__ . '/trace.php';
	}
	if ( lineclear_twin( 'newCode' ) ) {
		require_once __DIR__ . '/shortcuts.php';
	}
	// WordPress's own handler would hide a fatal behind a page, and send mail about it.
	return false;
}

// This is the first hook that WordPress fires, ahead of its database.
$GLOBALS['wp_filter']['wp_fatal_error_handler_enabled'][ PHP_INT_MAX ][] = array( 'function' => 'lineclear_attach', 'accepted_args' => 0 );
