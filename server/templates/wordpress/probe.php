<?php
/** What the user's site is. Runs under SHORTINIT, so no plugin or theme gets a chance to write. */

$core     = realpath( ABSPATH );
$settings = '';
$loaders  = array();
foreach ( $GLOBALS['lineclear_config']['files'] as $file ) {
	if ( 0 === strpos( $file, __DIR__ ) || 0 === strpos( $file, realpath( ABSPATH . WPINC ) ) || preg_match( '~/wp-(load|settings)\.php$~', $file ) ) {
		continue;
	}
	$settings .= file_get_contents( $file );
	if ( preg_match( '~/vendor/autoload\.php$~', $file ) ) {
		$loaders[] = $file;
	}
}
$constants = array_filter(
	$GLOBALS['lineclear_config']['constants'],
	function ( $name ) use ( $settings ) {
		return preg_match( '/[\'"]' . preg_quote( $name, '/' ) . '[\'"]|const\s+' . preg_quote( $name, '/' ) . '\b/', $settings );
	},
	ARRAY_FILTER_USE_KEY
);

$is_sqlite = $wpdb instanceof WP_SQLite_DB;
if ( ! $is_sqlite && ! $wpdb->dbh instanceof mysqli ) {
	throw new Exception( 'its database is not MySQL, MariaDB or SQLite, and `site` works with no other.' );
}
$home = defined( 'WP_HOME' ) && ! is_multisite() ? WP_HOME : get_option( 'home' );
if ( ! $home ) {
	throw new Exception( 'it is not installed yet. Open it in a browser, and finish the installation.' );
}
list( $host, $port, $socket ) = $wpdb->parse_db_host( $is_sqlite ? 'localhost' : DB_HOST );
$content                      = realpath( WP_CONTENT_DIR );
$uploads                      = defined( 'UPLOADS' ) && ! is_multisite() ? UPLOADS : trim( (string) get_option( 'upload_path' ) );
$uploads                      = $uploads && 'wp-content/uploads' !== $uploads && ! is_multisite() ? path_join( $core, $uploads ) : "$content/uploads";
$network                      = is_multisite() ? get_network() : null;

return array(
	'home'        => $home,
	'version'     => $wp_version,
	'php'         => PHP_VERSION,
	'environment' => defined( 'WP_ENVIRONMENT_TYPE' ) ? WP_ENVIRONMENT_TYPE : ( getenv( 'WP_ENVIRONMENT_TYPE' ) ?: ( defined( 'WP_ENV' ) ? WP_ENV : null ) ),
	'core'        => $core,
	'content'     => $content,
	'folders'     => array(
		'plugins'    => defined( 'WP_PLUGIN_DIR' ) ? WP_PLUGIN_DIR : "$content/plugins",
		'mu-plugins' => defined( 'WPMU_PLUGIN_DIR' ) ? WPMU_PLUGIN_DIR : "$content/mu-plugins",
		'themes'     => "$content/themes",
		'uploads'    => $uploads,
	),
	'constants'   => (object) $constants,
	'loaders'     => $loaders,
	'prefix'      => $wpdb->base_prefix,
	'blog'        => get_current_blog_id(),
	'network'     => $network ? array( 'domain' => $network->domain, 'path' => $network->path, 'subdomains' => is_subdomain_install() ) : null,
	'database'    => array(
		'host'     => $host ?: 'localhost',
		'port'     => (int) ( $port ?: ini_get( 'mysqli.default_port' ) ),
		'socket'   => ! $host || 'localhost' === $host ? ( $socket ?: ini_get( 'mysqli.default_socket' ) ) : null,
		'user'     => $wpdb->dbuser,
		'password' => $wpdb->dbpassword,
		'name'     => DB_NAME,
		'flags'    => defined( 'MYSQL_CLIENT_FLAGS' ) ? MYSQL_CLIENT_FLAGS : 0,
	) + ( $is_sqlite ? array( 'sqlite' => array( 'file' => realpath( FQDB ) ) ) : array() ),
);
