<?php
/** One statement, in a session that cannot write. */

require __DIR__ . '/connect.php';
require __DIR__ . '/entries.php';

$link = connect( $input['database'] );
$link->query( 'SET SESSION TRANSACTION READ ONLY' );
$link->query( false === stripos( $link->server_info, 'mariadb' ) ? 'SET max_execution_time = 10000' : 'SET max_statement_time = 10' );
$result = $link->query( $input['sql'], MYSQLI_USE_RESULT );
$rows   = array();
while ( count( $rows ) <= $input['most'] && $row = $result->fetch_row() ) {
	$rows[] = $row;
}
$fields = $result->fetch_fields();
// The first connection may still have rows to send.
$other  = connect( $input['database'] );
$tables = tables( $other );
foreach ( $fields as $at => $field ) {
	if ( in_array( $field->orgtable, $tables, true ) && holds_entries( $other, $field->orgtable ) ) {
		foreach ( $rows as $number => $row ) {
			$rows[ $number ][ $at ] = without_free_text( $field->orgname, $row[ $at ] );
		}
	}
}
return array( 'columns' => array_column( $fields, 'name' ), 'rows' => $rows );
