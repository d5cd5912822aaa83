<?php
/** One statement, in a session that cannot write. */

require __DIR__ . '/connect.php';

$link = connect( $input['database'] );
$link->query( 'SET SESSION TRANSACTION READ ONLY' );
$link->query( false === stripos( $link->server_info, 'mariadb' ) ? 'SET max_execution_time = 10000' : 'SET max_statement_time = 10' );
$result = $link->query( $input['sql'], MYSQLI_USE_RESULT );
$rows   = array();
while ( count( $rows ) <= $input['most'] && $row = $result->fetch_row() ) {
	$rows[] = $row;
}
return array( 'columns' => array_column( $result->fetch_fields(), 'name' ), 'rows' => $rows );
