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
$keys   = function ( $name, $value ) use ( &$keys, &$found ) {
	if ( is_string( $value ) && preg_match( '/^(a:\d|[{[])/', $value ) ) {
		$value = @unserialize( $value, array( 'allowed_classes' => false ) ) ?: json_decode( $value, true );
	}
	if ( is_array( $value ) ) {
		array_map( $keys, array_keys( $value ), $value );
	} elseif ( is_string( $value ) && preg_match( '/(pass(word|wd)?|pwd|secret|token|key|salt|licen[sc]e)([_-]?(live|prod|production|test|sandbox))?$/i', $name ) && preg_match( '/^(?!https?:)(?=.*[\dA-Z!-,]).{8,500}$/', $value ) ) {
		$found[ $value ] = true;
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
	foreach ( rows( $link, "SELECT option_name, option_value FROM $table WHERE option_name NOT LIKE '%transient\\_%' AND option_name <> 'mailserver_pass'" ) as list( $name, $value ) ) {
		$keys( $name, $value );
	}
}
foreach ( plugin_people( $link, $tables, $prefix ) as $value ) {
	$found[ $value ] = true;
}
return array_map( 'strval', array_keys( $found ) );
