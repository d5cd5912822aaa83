<?php
/** One statement, in a session that cannot write. With a `prefix`, free text in the answer gets stand-ins. */

require __DIR__ . '/connect.php';
require __DIR__ . '/free-text.php';

$link = connect( $input['database'] );
$link->query( 'SET SESSION TRANSACTION READ ONLY' );
$link->query( false === stripos( $link->server_info, 'mariadb' ) ? 'SET max_execution_time = 10000' : 'SET max_statement_time = 10' );
$result = $link->query( $input['sql'], MYSQLI_USE_RESULT );
$rows   = array();
while ( count( $rows ) <= $input['most'] && $row = $result->fetch_row() ) {
	$rows[] = $row;
}
$columns = array_column( $result->fetch_fields(), 'name' );
$values  = array_filter( array_merge( array(), ...$rows ), fn( $value ) => null !== $value && ! is_numeric( $value ) && '' !== $value );
if ( ! isset( $input['prefix'] ) || ! $values ) {
	return compact( 'columns', 'rows' );
}

// A union, a subquery or MAX() hides which column a value came from, so each value is looked up in the tables.
// The first connection may still have rows to send.
$other     = connect( $input['database'] );
$tables    = tables( $other );
$is_named  = fn( $table ) => false !== stripos( $input['sql'], $table );
$digests   = listed( $other, array_unique( array_map( 'md5', $values ) ) );
$stand_ins = array();
foreach ( array_filter( tables( $other, 'VIEW' ), $is_named ) ? $tables : array_filter( $tables, $is_named ) as $table ) {
	$tests = array_map( fn( $text ) => 'MD5(CONVERT(' . name( $text ) . " USING utf8mb4)) IN $digests", text_columns( $other, $table ) );
	$where = personal_rows( $other, $table, $input['prefix'], $tables ) . ' AND (' . ( implode( ' OR ', $tests ) ?: '0' ) . ')';
	foreach ( $other->query( 'SELECT * FROM ' . name( $table ) . " WHERE $where", MYSQLI_USE_RESULT ) as $row ) {
		foreach ( array_diff_assoc( row_with_stand_ins( $row ), $row ) as $column => $plain ) {
			$stand_ins[ $row[ $column ] ] ??= $plain;
		}
	}
}
$rows = array_map( fn( $row ) => array_map( fn( $value ) => $stand_ins[ (string) $value ] ?? $value, $row ), $rows );
return compact( 'columns', 'rows' );
