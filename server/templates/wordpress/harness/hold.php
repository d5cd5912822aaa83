<?php
/** Keeps a booting WordPress on the twin's database, code, uploads and address, and notes it when that fails. */

function lineclear_hold_database() {
	global $wpdb;
	$to = lineclear_twin( 'database' );
	if ( isset( $to['sqlite'] ) ) {
		// The driver takes these before any setting of a site's own.
		defined( 'FQDB' ) || define( 'FQDB', $to['sqlite']['file'] );
		defined( 'FQDBDIR' ) || define( 'FQDBDIR', dirname( FQDB ) . '/' );
		defined( 'DB_NAME' ) || define( 'DB_NAME', $to['name'] );
		return false;
	}
	if ( DB_HOST === $to['host'] || ( $wpdb && $wpdb->dbhost === $to['host'] ) ) {
		return false;
	}
	require_once ABSPATH . WPINC . ( is_file( ABSPATH . WPINC . '/class-wpdb.php' ) ? '/class-wpdb.php' : '/wp-db.php' );
	$wpdb = new wpdb( $to['user'], $to['password'], $to['name'], $to['host'] );
	return true;
}

if ( ! lineclear_twin( 'inPlace' ) ) {
	lineclear_hold_database();
}
add_filter( 'enable_loading_advanced_cache_dropin', fn() => false );
add_filter(
	'enable_loading_object_cache_dropin',
	function () {
		// A db.php may have connected again. A shared cache would carry the twin's values to the user's site.
		if ( ! lineclear_twin( 'inPlace' ) && lineclear_hold_database() ) {
			wp_set_wpdb_vars();
		}
		return false;
	}
);

// Many test suites boot the user's own wp-load.php, by its full path.
if ( realpath( WP_CONTENT_DIR ) === lineclear_twin( 'content' ) ) {
	$lineclear_content = lineclear_twin( 'root' ) . '/wp-content';
	defined( 'WP_PLUGIN_DIR' ) || define( 'WP_PLUGIN_DIR', "$lineclear_content/plugins" );
	defined( 'WPMU_PLUGIN_DIR' ) || define( 'WPMU_PLUGIN_DIR', "$lineclear_content/mu-plugins" );
	defined( 'DISABLE_WP_CRON' ) || define( 'DISABLE_WP_CRON', true );
	add_filter( 'theme_root', fn() => "$lineclear_content/themes" );
	add_filter( 'upload_dir', fn( $paths ) => array_merge( $paths, str_replace( WP_CONTENT_DIR, $lineclear_content, wp_array_slice_assoc( $paths, array( 'path', 'basedir' ) ) ) ) );
	add_filter( 'pre_get_site_by_path', fn() => get_site( lineclear_twin( 'blog' ) ) );
}
add_filter( 'pre_option_upload_path', fn() => '' );
add_filter( 'pre_option_upload_url_path', fn() => '' );
// An older WordPress drops the colon from a new site's domain.
add_filter( 'wp_normalize_site_data', fn( $site ) => isset( $site['domain'] ) ? array( 'domain' => preg_replace( '/:?(' . lineclear_twin( 'port' ) . ')$/', ':$1', $site['domain'] ) ) + $site : $site, 20 );
add_filter( 'got_url_rewrite', fn() => true );
add_filter( 'flush_rewrite_rules_hard', fn() => false );

// Posts link to the user's address. In place, so do the options, and a network finds its sites by it.
$lineclear_move = fn( $text ) => is_string( $text ) ? preg_replace( '~https?://' . preg_quote( lineclear_twin( 'theirHost' ), '~' ) . '(?![\w.:-])~', 'http://' . lineclear_twin( 'host' ), $text ) : $text;
foreach ( array( 'option_home', 'option_siteurl', 'network_site_url', 'network_home_url', 'the_content' ) as $lineclear_hook ) {
	add_filter( $lineclear_hook, $lineclear_move, PHP_INT_MAX );
}
if ( lineclear_twin( 'inPlace' ) ) {
	$_SERVER['HTTP_HOST'] = lineclear_twin( 'theirHost' );
	add_action( is_multisite() ? 'ms_loaded' : 'enable_wp_debug_mode_checks', fn() => (bool) $_SERVER['HTTP_HOST'] = lineclear_twin( 'host' ) );
	add_filter(
		'query',
		function ( $query ) {
			if ( preg_match( '/^\s*(?:INSERT|REPLACE|UPDATE|DELETE|TRUNCATE|ALTER)\b(?:\s+(?:\w+(?:\s*,\s*\w+)*\s+FROM|IGNORE|LOW_PRIORITY|INTO|FROM|TABLE)\b)*\s+`?(\w+)/i', $query, $table ) ) {
				$one = preg_match( '/WHERE (?:`site_id` = \S+ AND )?`(?:option_name|meta_key)` = \'([^\'\\\\]+)\'(?: AND `site_id` = \S+)?$|^INSERT INTO `\w+` \(`option_name`[^)]*\) VALUES \(\'([^\'\\\\]+)\'.* ON DUPLICATE|^INSERT INTO `\w+` \(`site_id`, `meta_key`[^)]*\) VALUES \(\S+, \'([^\'\\\\]+)\'/s', $query, $name );
				file_put_contents( lineclear_twin( 'touched' ), json_encode( array( $table[1], $one ? end( $name ) : '*' ) ) . "\n", FILE_APPEND | LOCK_EX );
			}
			return $query;
		},
		PHP_INT_MAX
	);
}

register_shutdown_function(
	function () {
		foreach ( lineclear_twin( 'theirCode' ) as $folder ) {
			foreach ( get_included_files() as $file ) {
				if ( lineclear_within( $file, $folder ) ) {
					return lineclear_note( 'fault', "WordPress loaded $file, from the site's own folder and not from the checkout under test. Load it by a path from `WP_PLUGIN_DIR` or `__DIR__`." );
				}
			}
		}
	}
);
