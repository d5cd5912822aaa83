<?php
/** In-place mode makes no copy to put stand-ins in. This lists the lines of the free text, for the engine to mask. */

require __DIR__ . '/connect.php';
require __DIR__ . '/free-text.php';

/** A line break, or an HTML tag, which a screen shows as one. */
const LINE_BREAK = '/[\r\n]+|<\/?[a-z][a-z\d]*(?:\s[^<>]*)?\/?>/i';

$link = connect( $input['database'] );
$link->query( 'START TRANSACTION READ ONLY' );
$tables = tables( $link );
$lines  = array();
$bytes  = 0;
$keep   = function ( $text ) use ( &$lines, &$bytes, $input ) {
	// The address of a link may hold a key, so the text is kept with its tags too.
	foreach ( array_merge( preg_split( LINE_BREAK, $text ), preg_split( '/[\r\n]+/', $text ) ) as $line ) {
		$bytes                 += isset( $lines[ trim( $line ) ] ) ? 0 : strlen( $line );
		$lines[ trim( $line ) ] = true;
	}
	if ( $bytes > $input['megabytes'] * 1000000 ) {
		throw new Exception( "It holds over {$input['megabytes']} MB of comments, entries and logs, which is too much to mask in place. Empty its logs, or set `site.mode: copy`." );
	}
	return $text;
};
foreach ( $tables as $table ) {
	$where = personal_rows( $link, $table, $input['prefix'], $tables );
	foreach ( $link->query( 'SELECT * FROM ' . name( $table ) . " WHERE $where", MYSQLI_USE_RESULT ) as $row ) {
		map_row( $row, $keep );
	}
}
return array_map( 'strval', array_keys( $lines ) );
