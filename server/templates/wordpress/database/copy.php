<?php
/** Copies the user's database into the twin's, from one read-only snapshot. */

require __DIR__ . '/connect.php';
require __DIR__ . '/free-text.php';

const BATCH_BYTES = 1000000;

$from = connect( $input['from'] );
$to   = connect( $input['to'] );
$from->query( 'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ' );
$from->query( 'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY' );
$to->query( 'SET sql_log_bin = 0, unique_checks = 0' );

$collations = column( $to, 'SHOW COLLATION' );
$tables     = tables( $from );
$count      = 0;
foreach ( $tables as $table ) {
	// MyISAM copies a whole table to set its next id. MySQL and MariaDB each have collations that the other lacks.
	$create = preg_replace( array( '/^\) ENGINE=(MyISAM|Aria)/m', '/ (ROW_FORMAT=(FIXED|PAGE)|PAGE_CHECKSUM=\d|TRANSACTIONAL=\d)/' ), array( ') ENGINE=InnoDB', '' ), definition( $from, $table ) );
	$to->query( preg_replace_callback( '/\butf8mb4_(0900|uca1400)\w+/', fn( $match ) => in_array( $match[0], $collations, true ) ? $match[0] : 'utf8mb4_unicode_520_ci', $create ) );

	$columns = stored_columns( $from, $table );
	$private = personal_rows( $from, $table, $input['prefix'], $tables );
	$insert  = 'INSERT INTO ' . name( $table ) . " ($columns) VALUES ";
	$result  = $from->query( "SELECT $columns, $private FROM " . name( $table ), MYSQLI_USE_RESULT );
	$fields  = $result->fetch_fields();
	$batch   = '';
	$names   = array_column( array_slice( $fields, 0, -1 ), 'name' );
	while ( $row = $result->fetch_row() ) {
		$row = array_pop( $row ) ? array_values( row_with_stand_ins( array_combine( $names, $row ) ) ) : $row;
		foreach ( $row as $at => $value ) {
			$field      = $fields[ $at ];
			$is_bytes   = 63 === $field->charsetnr && $field->type >= MYSQLI_TYPE_TINY_BLOB;
			$row[ $at ] = null !== $value && MYSQLI_TYPE_BIT === $field->type ? $value : ( $is_bytes && null !== $value ? '_binary' : '' ) . quoted( $to, $value );
		}
		$batch .= ',(' . implode( ',', $row ) . ')';
		++$count;
		if ( strlen( $batch ) > BATCH_BYTES ) {
			$to->query( $insert . substr( $batch, 1 ) );
			$batch = '';
		}
	}
	if ( '' !== $batch ) {
		$to->query( $insert . substr( $batch, 1 ) );
	}
}

// A view may rest on a later one, so those that fail go round again. One that is broken, or calls a routine, is left out.
for ( $views = tables( $from, 'VIEW' ), $rounds = count( $views ); $views && $rounds > 0; $rounds-- ) {
	foreach ( $views as $at => $view ) {
		try {
			$to->query( preg_replace( '/ DEFINER=\S+ SQL SECURITY \w+/', ' SQL SECURITY INVOKER', str_replace( name( $input['from']['name'] ) . '.', '', definition( $from, $view ) ) ) );
			unset( $views[ $at ] );
		} catch ( mysqli_sql_exception $error ) {
			continue;
		}
	}
}

require __DIR__ . '/rehome.php';
return array( 'tables' => count( $tables ), 'rows' => $count );
