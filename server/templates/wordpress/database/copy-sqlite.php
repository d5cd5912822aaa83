<?php
/** Copies the user's SQLite database to the twin's file. */

require __DIR__ . '/connect.php';
require __DIR__ . '/free-text.php';
require __DIR__ . '/sqlite.php';

$to     = new SQLite_Link( $input['from'], $input['file'] );
$sqlite = $to->driver->get_sqlite_pdo();
$tables = tables( $to );
// All are judged before any is changed, since one table's rows tell what another holds.
$wheres = array_map( fn( $table ) => personal_rows( $to, $table, $input['prefix'], $tables ), $tables );
$sqlite->exec( 'PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF' );
foreach ( array_combine( $tables, $wheres ) as $table => $where ) {
	foreach ( $sqlite->query( 'SELECT rowid AS lineclear_row, * FROM ' . name( $table ) . " WHERE $where" )->fetchAll( PDO::FETCH_ASSOC ) as $row ) {
		foreach ( array_diff_assoc( row_with_stand_ins( $row ), $row ) as $column => $plain ) {
			$sqlite->prepare( 'UPDATE ' . name( $table ) . ' SET ' . name( $column ) . ' = ? WHERE rowid = ?' )->execute( array( $plain, $row['lineclear_row'] ) );
		}
	}
}
require __DIR__ . '/rehome.php';
// What was replaced would still lie in the file's free pages.
$sqlite->exec( 'VACUUM' );
return null;
