<?php
/** What people wrote into forms. It may hold anything, and screens cut it short, so it is replaced and not masked. */

const ENTRY_TABLE = '/(^|_)(entry|entries|submissions?|submits|leads?|(en|in)quir(y|ies)|feedback|db7_forms|wpforms_db|frm_item_metas)(_|$)/i';
const ENTRY_POSTS = "('flamingo_inbound', 'nf_sub', 'feedback')";

/** A glossary has entries too, and no addresses. */
function holds_entries( mysqli $link, $table ) {
	$columns = preg_match( ENTRY_TABLE, $table ) ? rows( $link, 'SHOW COLUMNS FROM ' . name( $table ) ) : array();
	$texts   = array_column( array_filter( $columns, fn( $row ) => preg_match( '/char|text|json/i', $row[1] ) ), 0 );
	$tests   = array_map( fn( $text ) => name( $text ) . " LIKE '%_@_%._%'", $texts );
	return $tests && rows( $link, 'SELECT 1 FROM ' . name( $table ) . ' WHERE ' . implode( ' OR ', $tests ) . ' LIMIT 1' );
}

/** The value with a stand-in for each text of five words or more, through serialized PHP and JSON. It never grows. */
function without_free_text( $label, $value, $depth = 0 ) {
	static $count = 0;
	if ( is_array( $value ) || $value instanceof stdClass ) {
		$inner = (array) $value;
		foreach ( $depth < 12 ? $inner : array() as $key => $one ) {
			$inner[ $key ] = without_free_text( (string) $key, $one, $depth + 1 );
		}
		return is_array( $value ) ? $inner : (object) $inner;
	}
	if ( ! is_string( $value ) ) {
		return $value;
	}
	$serialized = preg_match( '/^[aO]:\d/', $value );
	$parsed     = $serialized ? @unserialize( $value, array( 'allowed_classes' => array( 'stdClass' ) ) ) : json_decode( $value );
	if ( is_array( $parsed ) || is_object( $parsed ) ) {
		$plain = without_free_text( $label, $parsed, $depth + 1 );
		$write = fn( $data ) => $serialized ? serialize( $data ) : json_encode( $data, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES );
		return $write( $plain ) === $write( $parsed ) ? $value : $write( $plain );
	}
	$is_free = strlen( $value ) >= 20 && preg_match( '/^\s*+(\S++\s++){4}\S|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{10}/u', $value ) && ! preg_match( '/(label|name|key|status|type)$/i', $label );
	// Each is different, for a column that must be unique.
	return $is_free ? 'Sample text ' . ++$count : $value;
}
