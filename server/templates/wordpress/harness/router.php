<?php
/** For PHP's own web server: the rewrite rules of WordPress, for a single site or a network. */

require_once __DIR__ . '/attach.php';

header( 'X-Lineclear-Twin: ' . lineclear_twin( 'id' ) );
if ( '/' !== $_SERVER['REQUEST_URI'][0] ) {
	// With no sandbox this server is also the round's proxy, so that a plugin's own HTTP client is refused too.
	lineclear_note( 'http', "Refused, as `site.allow_hosts` lacks its host: {$_SERVER['REQUEST_METHOD']} " . strtok( $_SERVER['REQUEST_URI'], '?' ) );
	http_response_code( 403 );
	exit;
}

$lineclear_asked = rawurldecode( strtok( $_SERVER['REQUEST_URI'], '?' ) );
$lineclear_path  = preg_replace( array( '~^' . preg_quote( lineclear_twin( 'base' ), '~' ) . '(?=/)~', '~^/[\w-]+(?=/wp-(content|admin|includes)\b|/[\w-]+\.php$)(?<!/wp-admin|/wp-content|/wp-includes)~' ), '', $lineclear_asked );
$lineclear_file  = lineclear_twin( 'root' ) . $lineclear_path;
$lineclear_index = is_dir( $lineclear_file ) ? ( '/' === substr( $lineclear_file, -1 ) ? '' : '/' ) . 'index.php' : '';
$lineclear_file .= $lineclear_index;
$_SERVER['SCRIPT_NAME'] = $lineclear_asked . $lineclear_index;
if ( ! is_file( $lineclear_file ) || preg_match( '~/\.(?!well-known/)~', $lineclear_path ) ) {
	$lineclear_file         = lineclear_twin( 'root' ) . '/index.php';
	$_SERVER['SCRIPT_NAME'] = lineclear_twin( 'base' ) . '/index.php';
}

$lineclear_type = strtolower( pathinfo( $lineclear_file, PATHINFO_EXTENSION ) );
if ( 'php' !== $lineclear_type ) {
	$lineclear_types = array( 'css' => 'text/css', 'js' => 'text/javascript', 'mjs' => 'text/javascript', 'svg' => 'image/svg+xml', 'json' => 'application/json' );
	header( 'Content-Type: ' . ( $lineclear_types[ $lineclear_type ] ?? mime_content_type( $lineclear_file ) ) );
	readfile( $lineclear_file );
	exit;
}

$_SERVER['PHP_SELF']        = $_SERVER['SCRIPT_NAME'];
$_SERVER['SCRIPT_FILENAME'] = $lineclear_file;
unset( $_SERVER['PATH_INFO'] );
// wp-admin may be a link to the user's, whose wp-load.php would otherwise take the user's config.
define( 'ABSPATH', lineclear_twin( 'root' ) . '/' );
chdir( dirname( $lineclear_file ) );
require $lineclear_file;
