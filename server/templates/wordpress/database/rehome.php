<?php
/** Gives the fresh copy in `$to` its own address, and stand-ins for its people. */

$prefix = $input['prefix'];
$has    = fn( $kind ) => in_array( $prefix . $kind, $tables, true );
$homes  = array( "{$prefix}options" => $input['url'] );

if ( $input['network'] ) {
	$main = $input['network']['domain'];
	$host = function ( $domain ) use ( $main, $input ) {
		$label = preg_replace( array( '/\.' . preg_quote( preg_replace( '/^www\./', '', $main ), '/' ) . '$/', '/[^a-z0-9.]/i' ), array( '', '-' ), $domain );
		return $domain === $main ? $input['host'] : "$label.localhost:{$input['port']}";
	};
	foreach ( rows( $to, "SELECT id, domain, path FROM {$prefix}site" ) as list( $id, $domain, $path ) ) {
		$to->query( "UPDATE {$prefix}site SET domain = " . quoted( $to, $host( $domain ) ) . " WHERE id = $id" );
		$to->query( "UPDATE {$prefix}sitemeta SET meta_value = " . quoted( $to, 'http://' . $host( $domain ) . $path ) . " WHERE site_id = $id AND meta_key = 'siteurl'" );
	}
	foreach ( rows( $to, "SELECT blog_id, domain, path FROM {$prefix}blogs" ) as list( $id, $domain, $path ) ) {
		$to->query( "UPDATE {$prefix}blogs SET domain = " . quoted( $to, $host( $domain ) ) . " WHERE blog_id = $id" );
		$homes[ '1' === $id ? "{$prefix}options" : "{$prefix}{$id}_options" ] = 'http://' . $host( $domain ) . rtrim( $path, '/' );
	}
}
foreach ( array_intersect_key( $homes, array_flip( $tables ) ) as $table => $home ) {
	$to->query( "UPDATE $table SET option_value = " . quoted( $to, $home ) . " WHERE option_name IN ('home', 'siteurl')" );
	$to->query( "UPDATE $table SET option_value = 'owner@example.test' WHERE option_name IN ('admin_email', 'new_admin_email')" );
}

$stand_in = fn( $id ) => "meta_value = CASE WHEN meta_key LIKE '%email' THEN CONCAT('person', $id, '@example.test') WHEN meta_key REGEXP 'phone|postcode' THEN '00000' WHEN meta_key LIKE '%address%' THEN '1 Sample Street' WHEN meta_key LIKE '%last_name' THEN $id ELSE 'Person' END WHERE meta_value <> '' AND meta_key REGEXP '" . PERSONAL_META . "'";
if ( $has( 'users' ) ) {
	$to->query( "UPDATE {$prefix}users SET user_email = CONCAT('person', ID, '@example.test'), display_name = CONCAT('Person ', ID), user_nicename = CONCAT('person-', ID), user_url = '', user_pass = '*', user_activation_key = ''" );
	$to->query( "DELETE FROM {$prefix}usermeta WHERE meta_key IN ('session_tokens', '_application_passwords')" );
	$to->query( "UPDATE {$prefix}usermeta SET " . $stand_in( 'user_id' ) );
}
foreach ( site_tables( $tables, $prefix, 'postmeta' ) as $table ) {
	$to->query( "UPDATE $table SET " . $stand_in( 'post_id' ) . " AND (meta_key LIKE '\\_billing%' OR meta_key LIKE '\\_shipping%')" );
}
foreach ( site_tables( $tables, $prefix, 'comments' ) as $table ) {
	$to->query( "UPDATE $table SET comment_author = CONCAT('Visitor ', comment_ID), comment_author_email = CONCAT('visitor', comment_ID, '@example.test'), comment_author_IP = '', comment_author_url = '' WHERE comment_type IN ('', 'comment', 'review')" );
}
