<?php
/**
 * Finds what visitors wrote, and what was written to or about them: comments, form entries, mail logs, order notes.
 * It may hold anything, and screens cut it short, so the twin and the `query` tool give a stand-in for it.
 */

/** Names of tables and post types, such as `wpml_mails`, `bp_messages_notices` and `shop_order`. */
const PERSONAL_NAME = '/(^|[_-])(e?mails?|\w*maillog|logs?|history|activity|messages?|chats?|conversations?|tickets?|threads?|topics?|repl(y|ies)|notes?|comments?|reviews?|submissions?|submits|leads?|(en|in)quir(y|ies)|feedback|responses?|appli(cations?|cants?)|orders?|bookings?|appointments?|rsvps?|donations?|flamingo|nf_sub|user_request|db7_forms|wpforms_db|frm_items?)([_-]|$)/i';
/** Names of what the site's owner configured, such as `wpcf7_contact_form` and `gf_form_meta`. An address there is a recipient. */
const SETTINGS_NAME = '/(^|[_-])(settings?|options?|templates?|snippets?|coupons?|form_(meta|revisions)|(?<!db7_)forms?$|(?<!entry_)fields?$)([_-]|$)|^(wpforms|nf3_\w+)$/i';
/** Columns such as `billing_email` and `user_ip`. */
const CONTACT_COLUMN = '/(^|_)(e_?mail(_address)?|phone|ip(_address)?)$/i';
/** Columns that tie a row to a person, such as `customer_id`, or that hold a message. */
const PERSONAL_COLUMN = '/(^|_)((user|customer|member|sender|recipient|contact|client)_?id|message|subject|notes?|comments?)$/i';
/** The ending that makes `gf_entry_meta` a part of `gf_entry`. */
const DETAIL_ENDING = '/_?(metas?|fields|values|details?|data)$/';
/** Labels under which even two words are a person's own. */
const MESSAGE_LABEL = '/(message|body|subject|title|notes?|comments?|content|excerpt|feedback|description|answer|reply|question|text)$/i';
/** Labels of a form's own words, such as `form_name` and `field_label`. */
const FIXED_LABEL = '/(label|name|key|status|type)$/i';
/** Scripts that put no space between words. */
const UNSPACED = '[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]';

const SQL_EMAIL        = '[[:alnum:]]@[[:alpha:]][-[:alnum:]]*[.][[:alpha:]]';
const SQL_LOG_OPTION   = '(^|_)(logs?|debug|entries|submissions|mail_queue)$';
const OWNER_POST_TYPES = '/^(post|page|product\w*|attachment|revision|nav_menu_item|custom\w+|wp_\w+)$/';

function text_columns( $link, $table ) {
	return array_column( array_filter( rows( $link, 'SHOW COLUMNS FROM ' . name( $table ) ), fn( $row ) => preg_match( '/char|text|json|blob/i', $row[1] ) ), 0 );
}

/** A condition on the posts table of the site with this prefix. */
function personal_posts( $link, $site ) {
	static $conditions = array();
	if ( isset( $conditions[ $site ] ) ) {
		return $conditions[ $site ];
	}
	$has_address = fn( $type ) => rows( $link, "SELECT 1 FROM {$site}posts JOIN {$site}postmeta ON ID = post_id WHERE post_type = " . quoted( $link, $type ) . " AND meta_value REGEXP '" . SQL_EMAIL . "' LIMIT 1" );
	$is_personal = fn( $type ) => ! preg_match( OWNER_POST_TYPES, $type ) && ! preg_match( SETTINGS_NAME, $type ) && ( preg_match( PERSONAL_NAME, $type ) || $has_address( $type ) );
	$types       = array_filter( column( $link, "SELECT DISTINCT post_type FROM {$site}posts" ), $is_personal );
	$ids         = "SELECT ID FROM {$site}posts WHERE post_type IN " . listed( $link, $types );
	return $conditions[ $site ] = $types ? "(ID IN ($ids) OR post_type = 'revision' AND post_parent IN ($ids))" : '0';
}

/** Whether a plugin's table is about people. A glossary is not. */
function is_personal_table( $link, $table, $short_name, array $tables ) {
	$columns = column( $link, 'SHOW COLUMNS FROM ' . name( $table ) );
	if ( preg_match( SETTINGS_NAME, $short_name ) ) {
		// A table named `contact_form` may hold the entries themselves.
		return (bool) preg_grep( CONTACT_COLUMN, $columns );
	}
	if ( preg_match( PERSONAL_NAME, $short_name ) || preg_grep( CONTACT_COLUMN, $columns ) || preg_grep( PERSONAL_COLUMN, $columns ) ) {
		return true;
	}
	$stem = preg_replace( DETAIL_ENDING, '', $table );
	foreach ( $stem === $table ? array() : array_intersect( array( $stem, "{$stem}s", substr( $stem, 0, -1 ) . 'ies' ), $tables ) as $parent ) {
		if ( is_personal_table( $link, $parent, preg_replace( DETAIL_ENDING, '', $short_name ), array() ) ) {
			return true;
		}
	}
	$tests = array_map( fn( $text ) => 'CONVERT(' . name( $text ) . " USING utf8mb4) REGEXP '" . SQL_EMAIL . "'", text_columns( $link, $table ) );
	return $tests && rows( $link, 'SELECT 1 FROM ' . name( $table ) . ' WHERE ' . implode( ' OR ', $tests ) . ' LIMIT 1' );
}

/** The SQL condition that picks the rows of a table whose free text is private. It is '0' where none is. */
function personal_rows( $link, $table, $prefix, array $tables ) {
	// Another install may share the database, under a prefix of its own.
	preg_match( '/^(.*_)?(posts|postmeta|options|usermeta|comments|commentmeta)$/', $table, $core );
	list( , $site, $kind ) = $core + array( '', '', '' );
	$is_core               = in_array( "{$site}posts", $tables, true ) && in_array( "{$site}postmeta", $tables, true );
	switch ( $is_core ? $kind : '' ) {
		case 'posts':
			return personal_posts( $link, $site );
		case 'postmeta':
			return "post_id IN (SELECT ID FROM {$site}posts WHERE " . personal_posts( $link, $site ) . ')';
		case 'options':
			return "option_name REGEXP '" . SQL_LOG_OPTION . "'";
		case '':
			$short_name = preg_replace( '/^' . preg_quote( $prefix, '/' ) . '(\d+_)?/', '', $table );
			return 'sitemeta' !== $short_name && is_personal_table( $link, $table, $short_name, $tables ) ? '1' : '0';
		default:
			return '1';
	}
}

function is_free_text( $label, $text ) {
	if ( ! preg_match( '//u', $text ) || preg_match( FIXED_LABEL, $label ) ) {
		return false;
	}
	if ( preg_match( MESSAGE_LABEL, $label ) ) {
		return preg_match( 'comment_content' === $label ? '/\S/' : '/\p{L}\S{0,40}\s+\S|' . UNSPACED . '{2}/u', $text );
	}
	return strlen( $text ) >= 20 && preg_match( '/^\s*+(\S++\s++){4}\S|' . UNSPACED . '{10}/u', $text );
}

/** The value with `$replace( $text )` in place of each free text, through serialized PHP and JSON. */
function map_free_text( $label, $value, callable $replace, $depth = 0 ) {
	if ( is_array( $value ) || $value instanceof stdClass || $value instanceof __PHP_Incomplete_Class ) {
		$inner = (array) $value;
		$class = $inner['__PHP_Incomplete_Class_Name'] ?? 'stdClass';
		unset( $inner['__PHP_Incomplete_Class_Name'] );
		foreach ( $depth < 12 ? $inner : array() as $key => $one ) {
			$inner[ $key ] = map_free_text( (string) $key, $one, $replace, $depth + 1 );
		}
		// An object of a class that is not loaded can be made only by reading it.
		return is_array( $value ) ? $inner : unserialize( 'O:' . strlen( $class ) . ":\"$class\"" . substr( serialize( $inner ), 1 ), array( 'allowed_classes' => array( 'stdClass' ) ) );
	}
	if ( ! is_string( $value ) ) {
		return $value;
	}
	$serialized = preg_match( '/^[aO]:\d/', $value );
	$parsed     = $serialized ? @unserialize( $value, array( 'allowed_classes' => array( 'stdClass' ) ) ) : json_decode( $value );
	if ( is_array( $parsed ) || is_object( $parsed ) ) {
		$write = fn( $data ) => $serialized ? serialize( $data ) : json_encode( $data, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES );
		$plain = $write( map_free_text( $label, $parsed, $replace, $depth + 1 ) );
		return $plain === $write( $parsed ) ? $value : $plain;
	}
	return is_free_text( $label, $value ) ? $replace( $value ) : $value;
}

/** The same for a row. In a table of names and values, a value is judged under its name. */
function map_row( array $row, callable $replace ) {
	$name = $row['meta_key'] ?? $row['option_name'] ?? $row['field_name'] ?? $row['key'] ?? null;
	foreach ( $row as $column => $value ) {
		$row[ $column ] = map_free_text( null !== $name && preg_match( '/value$/', $column ) ? $name : (string) $column, $value, $replace );
	}
	return $row;
}

/** Each is different, for a column that must be unique. */
function stand_in() {
	static $count = 0;
	return 'Sample text ' . ++$count;
}

function row_with_stand_ins( array $row ) {
	$plain = map_row( $row, 'stand_in' );
	// A post's address is made from its title.
	if ( isset( $row['ID'], $row['post_name'], $row['post_title'] ) && $plain['post_title'] !== $row['post_title'] ) {
		return array_replace( $plain, array( 'post_name' => "sample-{$row['ID']}", 'guid' => '' ) );
	}
	return $plain;
}
