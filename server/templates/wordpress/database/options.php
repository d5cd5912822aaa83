<?php
/** In-place mode: backs the options up before a round, and puts them back after it. */

require __DIR__ . '/connect.php';

/** A larger table is reported only when WordPress was seen to write to it. */
const MOST_ROWS_SUMMED = 100000;

$link    = connect( $input['database'] );
$prefix  = $input['prefix'];
$all     = tables( $link );
$options = array_merge( site_tables( $all, $prefix, 'options' ), array_intersect( array( "{$prefix}sitemeta" ), $all ) );
$key_of  = fn( $table ) => "{$prefix}sitemeta" === $table ? 'meta_key' : 'option_name';
$read    = function ( $table ) use ( $link, $key_of ) {
	$named = array();
	foreach ( $link->query( "SELECT * FROM $table ORDER BY 1" ) as $row ) {
		$named[ $row[ $key_of( $table ) ] ][] = $row;
	}
	return $named;
};
$sums    = function ( array $tables ) use ( $link ) {
	return $tables ? array_combine( $tables, array_column( rows( $link, 'CHECKSUM TABLE ' . implode( ',', array_map( 'name', $tables ) ) ), 1 ) ) : array();
};

if ( 'back-up' === $input['do'] ) {
	$last   = array();
	$counts = array();
	foreach ( array_merge( site_tables( $all, $prefix, 'posts' ), array_intersect( array( "{$prefix}users" ), $all ) ) as $table ) {
		$last[ $table ] = (int) column( $link, "SELECT MAX(ID) FROM $table" )[0];
	}
	foreach ( site_tables( $all, $prefix, 'term_taxonomy' ) as $table ) {
		$counts[ $table ] = array_column( rows( $link, "SELECT term_taxonomy_id, count FROM $table" ), 1, 0 );
	}
	$small = column( $link, "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND table_rows < " . MOST_ROWS_SUMMED );
	$ids   = array_merge( $options, array_intersect( array( "{$prefix}users", "{$prefix}usermeta" ), $all ) );
	return base64_encode(
		serialize(
			array(
				'options' => array_combine( $options, array_map( $read, $options ) ),
				'ids'     => array_combine( $ids, array_map( fn( $table ) => next_id( definition( $link, $table ) ), $ids ) ),
				'last'    => $last,
				'counts'  => $counts,
				'tables'  => $all,
				'sums'    => $sums( array_values( array_diff( $small, $options ) ) ),
			)
		)
	);
}

$saved  = unserialize( base64_decode( $input['backup'] ) );
$result = array( 'restored' => array(), 'left' => array() );
foreach ( $saved['options'] as $table => $before ) {
	$now   = $read( $table );
	$names = $input['touched'][ $table ] ?? array();
	$link->begin_transaction();
	foreach ( array_keys( $before + $now ) as $name ) {
		if ( ( $before[ $name ] ?? null ) === ( $now[ $name ] ?? null ) ) {
			continue;
		}
		if ( ! $input['all'] && ! array_intersect( array( '*', (string) $name ), $names ) ) {
			$result['left'][] = (string) $name;
			continue;
		}
		$link->query( "DELETE FROM $table WHERE {$key_of( $table )} = " . quoted( $link, $name ) );
		foreach ( $before[ $name ] ?? array() as $row ) {
			$link->query( "REPLACE INTO $table VALUES " . listed( $link, $row ) );
		}
		$result['restored'][] = (string) $name;
	}
	$link->commit();
}

// What the helpers made is marked as theirs. A mark can be copied, so nothing goes that was there before the round.
$made = fn( $table, array $ids ) => array_filter( $ids, fn( $id ) => $id > ( $saved['last'][ $table ] ?? 0 ) );
foreach ( site_tables( $all, $prefix, 'postmeta' ) as $meta ) {
	$site = substr( $meta, 0, -8 );
	$ids  = $made( "{$site}posts", column( $link, "SELECT post_id FROM $meta WHERE meta_key = '_lineclear_fixture'" ) );
	if ( ! $ids ) {
		continue;
	}
	$ids = listed( $link, array_merge( $ids, column( $link, "SELECT ID FROM {$site}posts WHERE post_type = 'revision' AND post_parent IN " . listed( $link, $ids ) ) ) );
	// A link may have a post's id, and has its categories in the same table.
	$terms = column( $link, "SELECT DISTINCT term_taxonomy_id FROM {$site}term_relationships JOIN {$site}term_taxonomy USING (term_taxonomy_id) WHERE object_id IN $ids AND taxonomy <> 'link_category'" );
	$link->begin_transaction();
	foreach ( $terms as $term ) {
		$link->query( "DELETE FROM {$site}term_relationships WHERE term_taxonomy_id = $term AND object_id IN $ids" );
		$link->query( "UPDATE {$site}term_taxonomy SET count = " . ( $saved['counts'][ "{$site}term_taxonomy" ][ $term ] ?? 'count' ) . " WHERE term_taxonomy_id = $term" );
	}
	$link->query( "DELETE FROM {$site}posts WHERE ID IN $ids" );
	$link->query( "DELETE FROM $meta WHERE post_id IN $ids" );
	$link->commit();
}
$ids = $made( "{$prefix}users", column( $link, "SELECT user_id FROM {$prefix}usermeta WHERE meta_key = '_lineclear_fixture' UNION SELECT ID FROM {$prefix}users WHERE user_email LIKE '%@fixture.lineclear.test'" ) );
foreach ( $ids ? array( 'users' => 'ID', 'usermeta' => 'user_id' ) : array() as $kind => $id ) {
	$link->query( "DELETE FROM $prefix$kind WHERE $id IN " . listed( $link, $ids ) );
}
foreach ( $saved['ids'] as $table => $id ) {
	// The server never goes below the highest id in use.
	if ( next_id( definition( $link, $table ) ) !== $id ) {
		$link->query( "ALTER TABLE $table AUTO_INCREMENT = $id" );
	}
}

$summed            = array_keys( $saved['sums'] );
$result['changed'] = array_values(
	array_unique(
		array_merge(
			array_keys( array_diff_assoc( $saved['sums'], $sums( $summed ) ) ),
			array_diff( array_intersect( array_keys( $input['touched'] ), $saved['tables'] ), $summed, $options ),
			array_diff( $all, $saved['tables'] )
		)
	)
);
return $result;
