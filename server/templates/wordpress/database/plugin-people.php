<?php
/** Finds people in what plugins store. No schema is known, so a value is judged by its label, its form and its neighbours. */

const EMAIL       = '/(?<![\w.+-])[\w.+-]{1,64}@(?!example\.)(?:[a-z\d-]{1,63}\.){1,8}(?!(?:png|jpe?g|gif|webp|svg)\b)[a-z]{2,24}\b/i';
const NAME_LABEL  = '(first|last|full|sur|given|family|display|nick|customer|client|contact|author|sender|from|your|user|billing|shipping|member|subscriber|donor|attendee|guest)[ _-]?name|^_?[fl]name';
const PLACE_LABEL = '(phone|mobile|tel)([ _-]?number)?|street|address([ _-]?line)?[ _-]?[12]?|post(al)?_?code|zip|(^|_)ip';
const KEY_LABEL   = 'password|secret|token|(api|licen[sc]e|access|private)_?key';
const PROPER_NAME = '/^\p{Lu}[\p{L}\'’.-]+(?: (?:van|von|der?|da|di|la|\p{Lu}[\p{L}\'’.-]*)){0,3} \p{Lu}[\p{L}\'’-]+$/u';
const STREET      = '/^\d{1,5}[a-z]?,? (\S+ ){1,3}(street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|close|place|way)\b/i';
const PHONE       = '/^(?!\d{4}-\d\d-\d\d)(?:\+|\(|0|\d{3}[ -])[\d ()-]{7,18}$/';

/** Each text in a value, through serialized PHP and JSON, under its nearest label. */
function labelled( $label, $value, $depth = 0 ) {
	if ( is_string( $value ) && preg_match( '/^([aO]:\d|[{[])/', $value ) ) {
		$value = ( @unserialize( $value, array( 'allowed_classes' => false ) ) ?: json_decode( $value, true ) ) ?? $value;
	}
	if ( is_string( $value ) ) {
		yield $label => trim( $value );
	} elseif ( ! is_scalar( $value ) && $depth < 12 ) {
		foreach ( (array) $value as $key => $inner ) {
			yield from labelled( is_int( $key ) ? $label : $key, $inner, $depth + 1 );
		}
	}
}

function is_labelled_private( $label, $text ) {
	if ( preg_match( '/(^|[ _-])(show|hide|enable|use|require)/i', $label ) ) {
		return false;
	}
	return preg_match( '/(' . NAME_LABEL . ')$/i', $label ) && ! preg_match( '/^(yes|off)$|[{%]/i', $text )
		|| preg_match( '/(' . PLACE_LABEL . ')$/i', $label ) && preg_match( '/^(?!https?:).*\d/', $text )
		|| preg_match( '/(' . KEY_LABEL . ')$/i', $label ) && preg_match( '/^(?=.*\d)\S{8,}$/', $text );
}

/** What is private in one table. In one that is `$shared` with WordPress, a value's form alone says too little. */
function people_in( $link, $table, $shared ) {
	$texts   = array_filter( rows( $link, 'SHOW COLUMNS FROM ' . name( $table ) ), fn( $row ) => preg_match( '/char|text|json/i', $row[1] ) );
	$columns = array_column( $texts, 0 );
	if ( ! $columns ) {
		return;
	}
	// A form's entry is often a row for each field.
	$value_column = current( preg_grep( '/(^|_)value$/i', $columns ) );
	$label_column = $value_column ? current( preg_grep( '/(^|_)(key|name)$/i', $columns ) ) : false;
	$has_contacts = (bool) preg_grep( '/e_?mail(_address)?$/i', $columns );
	$where        = $shared ? " WHERE meta_value LIKE '%@%' OR LOWER(meta_key) REGEXP '(" . NAME_LABEL . '|' . PLACE_LABEL . '|' . KEY_LABEL . ")$'" : '';
	$any_address  = false;
	$suspects     = array();

	foreach ( $link->query( 'SELECT ' . implode( ',', array_map( 'name', $columns ) ) . ' FROM ' . name( $table ) . $where, MYSQLI_USE_RESULT ) as $row ) {
		$addressed = false;
		$alike     = array();
		foreach ( $row as $column => $value ) {
			if ( $column === $label_column ) {
				continue;
			}
			foreach ( labelled( $label_column && $column === $value_column ? (string) $row[ $label_column ] : $column, $value ) as $label => $text ) {
				if ( false !== strpos( $text, '@' ) && preg_match_all( EMAIL, $text, $addresses ) ) {
					$addressed = true;
					yield from $addresses[0];
				} elseif ( strlen( $text ) > 200 || ! preg_match( '//u', $text ) ) {
					continue;
				} elseif ( is_labelled_private( $label, $text ) ) {
					yield $text;
				} elseif ( $has_contacts && 'name' === $column || preg_match( '/^\d+\.[36]$/', $label ) ) {
					// Gravity Forms numbers its fields, and the parts .3 and .6 of a name are the first and the last.
					$alike[ $text ] = true;
				} elseif ( ! preg_match( '/(label|title|subject|placeholder|status|type)$/i', $label ) && ( preg_match( PROPER_NAME, $text ) || preg_match( PHONE, $text ) || preg_match( STREET, $text ) ) ) {
					$alike[ $text ] = true;
				}
			}
		}
		$any_address = $any_address || $addressed;
		if ( $addressed ) {
			yield from array_keys( $alike );
		} elseif ( $value_column && ! $shared ) {
			$suspects += $alike;
		}
	}
	yield from $any_address ? array_keys( $suspects ) : array();
}

function plugin_people( $link, array $tables, $prefix ) {
	$core = fn( $kinds ) => site_tables( $tables, $prefix, "($kinds)" );
	$meta = $core( '(post|user|comment)meta' );
	$own  = $core( 'posts|users|comments|options|links|terms|term_taxonomy|termmeta|site|sitemeta|blogs' );
	foreach ( array_diff( $tables, $own ) as $table ) {
		yield from people_in( $link, $table, in_array( $table, $meta, true ) );
	}
}
