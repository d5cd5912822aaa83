<?php
/** What the scripts in this folder share. They run without WordPress, so no plugin's code is near a privileged connection. */

function connect( array $to ) {
	if ( isset( $to['sqlite'] ) ) {
		require_once __DIR__ . '/sqlite.php';
		return new SQLite_Link( $to );
	}
	mysqli_report( MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT );
	$link = mysqli_init();
	$link->real_connect( $to['host'], $to['user'], $to['password'], $to['name'], $to['port'], $to['socket'], $to['flags'] );
	$link->set_charset( 'utf8mb4' );
	$link->query( "SET time_zone = '+00:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO', foreign_key_checks = 0" );
	return $link;
}

function rows( $link, $query ) {
	return $link->query( $query )->fetch_all();
}

function column( $link, $query ) {
	return array_column( rows( $link, $query ), 0 );
}

function name( $name ) {
	return '`' . str_replace( '`', '``', $name ) . '`';
}

function quoted( $link, $value ) {
	return null === $value ? 'NULL' : "'" . $link->real_escape_string( $value ) . "'";
}

function listed( $link, array $values ) {
	return '(' . implode( ',', array_map( fn( $value ) => quoted( $link, $value ), $values ) ) . ')';
}

function tables( $link, $type = 'BASE TABLE' ) {
	return column( $link, "SHOW FULL TABLES WHERE Table_type = '$type'" );
}

/** The columns that can be written, as a list for a query. */
function stored_columns( $link, $table ) {
	$columns = array_filter( rows( $link, 'SHOW COLUMNS FROM ' . name( $table ) ), fn( $row ) => ! preg_match( '/(VIRTUAL|STORED|PERSISTENT)/i', $row[5] ) );
	return implode( ',', array_map( 'name', array_column( $columns, 0 ) ) );
}

function definition( $link, $table ) {
	return rows( $link, 'SHOW CREATE TABLE ' . name( $table ) )[0][1];
}

function next_id( $definition ) {
	return preg_match( '/^\).* AUTO_INCREMENT=(\d+)/m', $definition, $match ) ? (int) $match[1] : 1;
}

/** The tables of this kind, one for each site of a network. */
function site_tables( array $tables, $prefix, $kind ) {
	return array_values( preg_grep( '/^' . preg_quote( $prefix, '/' ) . "(\d+_)?$kind$/", $tables ) );
}

const PERSONAL_META = '^_?(first_name|last_name|nickname|(billing|shipping)_(first_name|last_name|company|address_[12]|address_index|postcode|phone|email))$';
