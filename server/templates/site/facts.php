<?php
/** What set-up needs to know of the live site. It changes nothing. */

require_once ABSPATH . 'wp-admin/includes/plugin.php';

$folder = fn( $path ) => trailingslashit( realpath( $path ) ?: trailingslashit( realpath( dirname( $path ) ) ?: dirname( $path ) ) . basename( $path ) );
$root   = $folder( ABSPATH );
$layout = array(
	'root'      => $root,
	'content'   => $folder( WP_CONTENT_DIR ),
	'plugins'   => $folder( WP_PLUGIN_DIR ),
	'themes'    => $folder( get_theme_root() ),
	'muPlugins' => $folder( WPMU_PLUGIN_DIR ),
	'uploads'   => $folder( wp_get_upload_dir()['basedir'] ),
	'config'    => ( file_exists( "{$root}wp-config.php" ) ? $root : dirname( $root ) . '/' ) . 'wp-config.php',
);

$plugins = array();
foreach ( get_plugins() as $id => $header ) {
	$path      = $layout['plugins'] . ( '.' === dirname( $id ) ? $id : dirname( $id ) . '/' );
	$plugins[] = compact( 'id', 'path' ) + array( 'name' => $header['Name'], 'version' => $header['Version'], 'active' => is_plugin_active( $id ) );
}
$themes = array();
foreach ( wp_get_themes() as $theme ) {
	$id       = (string) $theme->get_stylesheet();
	$path     = $folder( $theme->get_theme_root() ) . "$id/";
	$themes[] = compact( 'id', 'path' ) + array( 'name' => $theme->get( 'Name' ), 'version' => $theme->get( 'Version' ), 'active' => in_array( $id, array( get_stylesheet(), get_template() ), true ) );
}

$updates = array();
$ids     = fn( $list ) => array_map( 'strval', array_keys( (array) $list ) );
foreach ( array( 'plugins', 'themes' ) as $kind ) {
	// A plugin's own updater fills the transient as it is read, which would make an empty one look like an answer.
	$stored = null;
	add_filter( "site_transient_update_$kind", function ( $value ) use ( &$stored ) {
		$stored = is_object( $value ) ? clone $value : null;
		return $value;
	}, PHP_INT_MIN );
	$check = get_site_transient( "update_$kind" );
	$known = fn( $from ) => array_merge( $ids( $from->response ?? array() ), $ids( $from->no_update ?? array() ) );
	if ( $stored ) {
		$updates[ $kind ] = array(
			'at'    => (int) ( $stored->last_checked ?? 0 ),
			'known' => $known( $stored ) ? array_merge( $known( $stored ), $known( $check ) ) : array(),
			'asked' => $ids( $stored->checked ?? array() ),
		);
	}
}

$gateway = array();
foreach ( array( 'provider', 'model', 'token_hash' ) as $name ) {
	$gateway[ $name ] = (string) get_option( "wp_ai_gateway_$name" );
}
$admins = get_users( array( 'role' => 'administrator', 'number' => 1, 'orderby' => 'ID', 'fields' => 'ID' ) );

return compact( 'layout', 'plugins', 'themes', 'gateway' ) + array(
	'name'           => wp_specialchars_decode( get_option( 'blogname' ), ENT_QUOTES ),
	'url'            => untrailingslashit( get_option( 'siteurl' ) ),
	'restUrl'        => set_url_scheme( get_rest_url(), wp_parse_url( get_option( 'home' ), PHP_URL_SCHEME ) ),
	'uploadsUrl'     => wp_get_upload_dir()['baseurl'],
	'wordpress'      => $GLOBALS['wp_version'],
	'php'            => PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION,
	'network'        => is_multisite() ? ( is_subdomain_install() ? 'subdomain' : 'subdirectory' ) : false,
	'sites'          => is_multisite() ? array_map( fn( $site ) => $site->domain . $site->path, get_sites( array( 'number' => 50 ) ) ) : array(),
	'postTypes'      => array_values( get_post_types( array( 'public' => true ) ) ),
	'updates'        => (object) $updates,
	'admin'          => defined( 'DATAMACHINE_DEFAULT_AGENT_USER' ) ? (int) DATAMACHINE_DEFAULT_AGENT_USER : (int) ( $admins[0] ?? 1 ),
	'workspace'      => defined( 'DATAMACHINE_WORKSPACE_PATH' ) ? $folder( DATAMACHINE_WORKSPACE_PATH ) : null,
	'composesAgents' => defined( 'DATAMACHINE_COMPOSE_AGENTS_MD' ) && DATAMACHINE_COMPOSE_AGENTS_MD,
);
