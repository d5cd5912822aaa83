<?php
/** What a PHP check may call. docs/wordpress.md describes them. */

require __DIR__ . '/requests.php';
require __DIR__ . '/browser.php';

function lineclear_json( $value ) {
	return json_encode( $value, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR | JSON_PRESERVE_ZERO_FRACTION );
}

function lineclear_fail( $text ) {
	$GLOBALS['lineclear_ended'] = true;
	echo "FAIL: $text\n";
	exit( 1 );
}

/** Prints a value as evidence, and gives it back. */
function lc_show( $label, $value ) {
	echo "$label: ", is_string( $value ) ? $value : lineclear_json( $value ), "\n";
	return $value;
}

function lc_assert( $holds, $what ) {
	$holds && ! is_wp_error( $holds ) ? print( "holds: $what\n" ) : lineclear_fail( $what );
}

function lc_same( $expected, $actual, $what ) {
	$expected === $actual ? lc_show( $what, lineclear_json( $actual ) ) : lineclear_fail( "$what: expected " . lineclear_json( $expected ) . ', got ' . lineclear_json( $actual ) );
}

function lc_rows( $sql ) {
	global $wpdb;
	$rows = $wpdb->get_results( $sql, ARRAY_A );
	return $wpdb->last_error ? lineclear_fail( "$sql: $wpdb->last_error" ) : lc_show( $sql, $rows );
}

/** The mail of this round so far, from any of its requests. */
function lc_mail() {
	return lc_show( 'mail', lineclear_notes( 'mail' ) );
}

/** The requests that the site has tried to send outside. */
function lc_outgoing() {
	return lc_show( 'outgoing requests', array_values( array_filter( lineclear_notes( 'http' ) ) ) );
}

/** The lines that `error_log` has written. */
function lc_log() {
	$file = lineclear_twin( 'log' ) . '/php.log';
	return lc_show( 'log', is_file( $file ) ? preg_replace( '/^\[[^]]*\] /', '', file( $file, FILE_IGNORE_NEW_LINES ) ) : array() );
}

/** Answers for an outside service, in this process and in every request. */
function lc_stub_http( $start, $body, $status = 200 ) {
	function_exists( 'lineclear_supplied' ) && lineclear_supplied( is_string( $body ) ? json_decode( $body ) ?? $body : $body );
	lineclear_note( 'stub', '', array( 'start' => $start, 'body' => is_string( $body ) ? $body : json_encode( $body ), 'status' => $status ) );
}

function lineclear_made( $id ) {
	return is_wp_error( $id ) ? lineclear_fail( 'The fixture could not be made: ' . $id->get_error_message() ) : $id;
}

/** With an `ID`, WordPress overwrites. In place, that may be one of the user's own. */
function lineclear_only_ours( $kind, array $fields ) {
	if ( lineclear_twin( 'inPlace' ) && ! empty( $fields['ID'] ) && ! get_metadata( $kind, $fields['ID'], '_lineclear_fixture' ) ) {
		lineclear_fail( "`lc_$kind` would overwrite the site's own $kind {$fields['ID']}. Leave `ID` out, to make a new one." );
	}
}

/** A published post, unless the fields say otherwise. Gives its id. */
function lc_post( array $fields = array() ) {
	lineclear_only_ours( 'post', $fields );
	$fields['meta_input']['_lineclear_fixture'] = 1;
	return lineclear_made( wp_insert_post( wp_slash( $fields + array( 'post_status' => 'publish', 'post_title' => 'Fixture' ) ), true ) );
}

/** Gives the new user's id. On a network, an administrator is the network's too. */
function lc_user( $role = 'subscriber', array $fields = array() ) {
	lineclear_only_ours( 'user', $fields );
	for ( $number = 1; username_exists( $login = 'sample' . preg_replace( '/\W|_/', '', $role ) . $number ); $number++ );
	$id = lineclear_made( wp_insert_user( $fields + array( 'role' => $role, 'user_login' => $login, 'user_email' => "$login@fixture.lineclear.test", 'user_pass' => wp_generate_password( 32 ) ) ) );
	add_user_meta( $id, '_lineclear_fixture', 1 );
	if ( 'administrator' === $role && is_multisite() ) {
		grant_super_admin( $id );
	}
	return $id;
}
