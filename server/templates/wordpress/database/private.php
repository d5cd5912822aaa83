<?php
/** What must not be shown: the names and addresses of the site's people, and the keys among its options. */

require __DIR__ . '/connect.php';
require __DIR__ . '/plugin-people.php';

$link = connect( $input['database'] );
$link->query( 'START TRANSACTION READ ONLY' );
$prefix = $input['prefix'];
$tables = tables( $link );
$found  = array();
$take   = function ( $query ) use ( $link, &$found ) {
	foreach ( $link->query( $query, MYSQLI_USE_RESULT ) as $row ) {
		$found += array_fill_keys( array_map( 'trim', array_filter( $row ) ), true );
	}
};
$keys   = function ( $query ) use ( $link, &$found ) {
	foreach ( $link->query( $query, MYSQLI_USE_RESULT ) as list( 'name' => $name, 'value' => $value ) ) {
		// A cache is full of things called `key`, and is also where an access token is kept.
		$kinds = false === strpos( $name, 'transient_' ) ? 'pass(word|wd)?|pwd|secret|token|key|salt|licen[sc]e' : 'secret|token|(api|secret|licen[sc]e)_?key';
		foreach ( labelled( $name, $value ) as $label => $text ) {
			if ( preg_match( "/($kinds)([_-]?(live|prod|production|test|sandbox))?$/i", $label ) && preg_match( '/^(?!https?:)(?=.*[\dA-Z!-,]).{8,2000}$/', $text ) ) {
				$found[ $text ] = true;
			} elseif ( preg_match( '/e_?mail(_address)?$/i', $label ) && preg_match_all( EMAIL, $text, $addresses ) ) {
				$found += array_fill_keys( $addresses[0], true );
			}
		}
	}
};

if ( in_array( "{$prefix}users", $tables, true ) ) {
	$take( "SELECT user_login, user_nicename, user_email, display_name, user_pass, user_activation_key FROM {$prefix}users" );
	$take( "SELECT DISTINCT meta_value FROM {$prefix}usermeta WHERE meta_key REGEXP '" . PERSONAL_META . "'" );
}
foreach ( site_tables( $tables, $prefix, 'comments' ) as $table ) {
	$take( "SELECT DISTINCT comment_author, comment_author_email, comment_author_IP FROM $table WHERE comment_type IN ('', 'comment', 'review')" );
}
foreach ( site_tables( $tables, $prefix, 'postmeta' ) as $table ) {
	$take( "SELECT DISTINCT meta_value FROM $table WHERE (meta_key LIKE '\\_billing%' OR meta_key LIKE '\\_shipping%') AND meta_key REGEXP '" . PERSONAL_META . "'" );
}
foreach ( site_tables( $tables, $prefix, 'wc_order_addresses' ) as $table ) {
	$take( "SELECT DISTINCT first_name, last_name, address_1, address_2, email, phone FROM $table" );
}
foreach ( site_tables( $tables, $prefix, 'options' ) as $table ) {
	$take( "SELECT option_value FROM $table WHERE option_name IN ('admin_email', 'new_admin_email')" );
	$keys( "SELECT option_name AS name, option_value AS value FROM $table WHERE option_name <> 'mailserver_pass' AND option_name NOT LIKE '%transient\_timeout\_%'" );
}
if ( in_array( "{$prefix}sitemeta", $tables, true ) ) {
	$keys( "SELECT meta_key AS name, meta_value AS value FROM {$prefix}sitemeta WHERE meta_key NOT LIKE '%transient\_timeout\_%'" );
}
foreach ( plugin_people( $link, $tables, $prefix ) as $value ) {
	$found[ $value ] = true;
}
return array_map( 'strval', array_keys( $found ) );
