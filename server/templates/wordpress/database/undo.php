<?php
/**
 * Makes a reset cost what was changed. `pristine` holds a second copy of each table. Triggers note the keys of changed
 * rows, and the binary log gives away what no trigger sees: a table that was altered, emptied, dropped or made.
 */

require __DIR__ . '/connect.php';

$link = connect( array( 'name' => null ) + $input['database'] );
// A connection that a check left open would hold its locks for ever.
foreach ( column( $link, "SELECT id FROM information_schema.processlist WHERE user = 'twin'" ) as $id ) {
	try {
		$link->query( "KILL $id" );
	} catch ( mysqli_sql_exception $gone ) {
		continue;
	}
}
$link->query( 'SET sql_log_bin = 0, @restoring = 1' );
$link->query( 'CREATE DATABASE IF NOT EXISTS twin' );
$link->select_db( 'twin' );

function watch( mysqli $link, $table, array $plan ) {
	foreach ( array( 'INSERT' => array( 'NEW' ), 'UPDATE' => array( 'OLD', 'NEW' ), 'DELETE' => array( 'OLD' ) ) as $event => $sides ) {
		$values = array_map( fn( $side ) => '(' . quoted( $link, $table ) . ', ' . ( $plan['key'] ? "$side.{$plan['key']}" : 'NULL' ) . ')', $sides );
		$link->query( 'CREATE TRIGGER t' . md5( $table . $event ) . " AFTER $event ON " . name( $table ) . ' FOR EACH ROW IF @restoring IS NULL THEN INSERT INTO lineclear.touched VALUES ' . implode( ',', $values ) . '; END IF' );
	}
}

function refill( mysqli $link, $table, array $plan, $where = '' ) {
	$link->query( 'DELETE FROM ' . name( $table ) . $where );
	$link->query( 'INSERT INTO ' . name( $table ) . " ({$plan['columns']}) SELECT {$plan['columns']} FROM pristine." . name( $table ) . $where );
}

/** The statements that changed a table's shape since the last call. */
function reshapings( mysqli $link ) {
	$link->query( 'FLUSH BINARY LOGS' );
	$logs = column( $link, 'SHOW BINARY LOGS' );
	$seen = column( $link, 'SELECT name FROM lineclear.log' )[0];
	$text = '';
	foreach ( array_slice( $logs, (int) array_search( $seen, $logs, true ), -1 ) as $log ) {
		foreach ( $link->query( "SHOW BINLOG EVENTS IN '$log'", MYSQLI_USE_RESULT ) as $event ) {
			$text .= 'Query' === $event['Event_type'] && ! preg_match( '/^(BEGIN|COMMIT|ROLLBACK|SAVEPOINT)/', $event['Info'] ) ? "{$event['Info']}\n" : '';
		}
	}
	$link->query( "UPDATE lineclear.log SET name = '" . end( $logs ) . "'" );
	$link->query( "PURGE BINARY LOGS TO '" . end( $logs ) . "'" );
	return $text;
}

if ( 'mark' === $input['do'] ) {
	$link->query( 'CREATE DATABASE pristine' );
	$link->query( 'CREATE DATABASE lineclear' );
	// MyISAM keeps its rows through a rollback, which still uses up ids.
	$link->query( 'CREATE TABLE lineclear.touched (name VARCHAR(64) BINARY, id TEXT) ENGINE=MyISAM CHARSET=utf8mb4' );
	$link->query( "CREATE TABLE lineclear.log (name VARCHAR(255)) SELECT '' AS name" );
	$plans = array();
	foreach ( tables( $link ) as $table ) {
		$create = definition( $link, $table );
		// The first column of the primary key picks out few rows, and that is enough.
		$key    = preg_match( '/^  PRIMARY KEY \((`[^`]+`)[,)]/m', $create, $match ) && preg_match( '/^  ' . preg_quote( $match[1], '/' ) . ' (\w*int|\w*char|date)/m', $create ) ? $match[1] : null;
		$plan   = array( 'create' => $create, 'key' => $key, 'columns' => stored_columns( $link, $table ) );
		$link->query( 'CREATE TABLE pristine.' . name( $table ) . ( $key ? " (KEY ($key))" : '' ) . " SELECT {$plan['columns']} FROM " . name( $table ) );
		watch( $link, $table, $plan );
		$plans[ $table ] = $plan;
	}
	file_put_contents( $input['plans'], serialize( array( $plans, tables( $link, 'VIEW' ) ) ) );
	reshapings( $link );
	return null;
}

list( $plans, $views ) = unserialize( file_get_contents( $input['plans'] ) );
$touched               = array();
foreach ( rows( $link, 'SELECT name, id FROM lineclear.touched' ) as list( $table, $id ) ) {
	$touched[ $table ][ (string) $id ] = $id;
}

$statements = reshapings( $link );
if ( '' !== $statements ) {
	foreach ( array_diff( tables( $link, 'VIEW' ), $views ) as $view ) {
		$link->query( 'DROP VIEW ' . name( $view ) );
	}
	$named = array_filter( array_keys( $plans ), fn( $table ) => preg_match( '/(?<![\w$])' . preg_quote( $table, '/' ) . '(?![\w$])/i', $statements ) );
	$kept  = array_diff( array_intersect( tables( $link ), array_keys( $plans ) ), $named );
	foreach ( array_diff( tables( $link ), $kept ) as $table ) {
		$link->query( 'DROP TABLE ' . name( $table ) );
	}
	foreach ( array_diff_key( $plans, array_flip( $kept ) ) as $table => $plan ) {
		$link->query( $plan['create'] );
		refill( $link, $table, $plan );
		watch( $link, $table, $plan );
		unset( $touched[ $table ] );
	}
}

// A cascade fires no trigger, so a table that refers to a changed one is filled again whole.
do {
	$count = count( $touched );
	foreach ( $plans as $table => $plan ) {
		if ( preg_match_all( '/REFERENCES `([^`]+)`.* ON (DELETE|UPDATE) (CASCADE|SET)/', $plan['create'], $parents ) && array_intersect( $parents[1], array_keys( $touched ) ) ) {
			$touched[ $table ] = array( null );
		}
	}
} while ( count( $touched ) > $count );

foreach ( array_intersect_key( $touched, $plans ) as $table => $ids ) {
	$plan = $plans[ $table ];
	refill( $link, $table, $plan, in_array( null, $ids, true ) ? '' : " WHERE {$plan['key']} IN " . listed( $link, $ids ) );
	if ( next_id( definition( $link, $table ) ) !== next_id( $plan['create'] ) ) {
		$link->query( 'ALTER TABLE ' . name( $table ) . ' AUTO_INCREMENT = ' . next_id( $plan['create'] ) );
	}
}
$link->query( 'DELETE FROM lineclear.touched' );
return null;
