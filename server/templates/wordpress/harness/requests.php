<?php
/** Real requests from a check to the twin's web server. */

/** The cookies of a session for this user, by name. */
function lineclear_cookies( $user ) {
	static $sessions = array();
	if ( ! isset( $sessions[ $user ] ) ) {
		$until             = time() + DAY_IN_SECONDS;
		$token             = WP_Session_Tokens::get_instance( $user )->create( $until );
		$sessions[ $user ] = array(
			AUTH_COOKIE      => wp_generate_auth_cookie( $user, $until, 'auth', $token ),
			LOGGED_IN_COOKIE => wp_generate_auth_cookie( $user, $until, 'logged_in', $token ),
		);
	}
	return $sessions[ $user ];
}

/** The nonce that this user's requests would be given. User 0 is a visitor. */
function lc_nonce( $action, $user = 0 ) {
	list( $was, $cookies ) = array( get_current_user_id(), $_COOKIE );
	$_COOKIE               = $user ? lineclear_cookies( $user ) : array();
	wp_set_current_user( $user );
	$nonce   = wp_create_nonce( $action );
	$_COOKIE = $cookies;
	wp_set_current_user( $was );
	return $nonce;
}

/**
 * `$url` is one of the twin's, or a path from its home. Options: `user`, `form`, `json`, `headers`. A redirect is not followed.
 * Gives `status`, `headers`, `body` and `json`.
 */
function lc_request( $method, $url, array $options = array() ) {
	$parts = parse_url( preg_match( '~^https?://~', $url ) ? $url : home_url( $url ) );
	if ( ( $parts['port'] ?? 0 ) !== lineclear_twin( 'port' ) ) {
		lineclear_fail( "$url is not on the twin. Build addresses with home_url(), admin_url() or get_permalink()." );
	}
	$target  = str_replace( ' ', '%20', ( $parts['path'] ?? '/' ) . ( isset( $parts['query'] ) ? "?{$parts['query']}" : '' ) );
	$is_json = array_key_exists( 'json', $options );
	$body    = $is_json ? json_encode( $options['json'] ) : http_build_query( $options['form'] ?? array() );
	$headers = ( $options['headers'] ?? array() ) + array_filter(
		array(
			'Host'         => "{$parts['host']}:{$parts['port']}",
			'Content-Type' => '' === $body ? '' : ( $is_json ? 'application/json' : 'application/x-www-form-urlencoded' ),
			'Cookie'       => empty( $options['user'] ) ? '' : http_build_query( lineclear_cookies( $options['user'] ), '', '; ' ),
		)
	);
	$lines   = array_map( fn( $name, $value ) => "$name: $value", array_keys( $headers ), $headers );
	$context = array( 'method' => $method, 'header' => $lines, 'content' => $body, 'ignore_errors' => true, 'follow_location' => 0, 'timeout' => 86400 );
	$stream  = fopen( "http://127.0.0.1:{$parts['port']}$target", 'r', false, stream_context_create( array( 'http' => $context ) ) ) ?: lineclear_fail( "$method $target got no answer." );
	$head    = stream_get_meta_data( $stream )['wrapper_data'];
	$reply   = (object) array( 'status' => (int) explode( ' ', array_shift( $head ) )[1], 'headers' => array(), 'body' => stream_get_contents( $stream ) );
	foreach ( $head as $line ) {
		list( $name, $value )                  = explode( ':', $line, 2 );
		$reply->headers[ strtolower( $name ) ] = trim( $value );
	}
	$reply->json = json_decode( $reply->body, true );
	// The request ran in another process, so what this one remembers may be stale.
	wp_cache_flush();
	echo "$method $target → $reply->status, ", strlen( $reply->body ), " bytes\n";
	return $reply;
}

function lc_get( $url, array $options = array() ) {
	return lc_request( 'GET', $url, $options );
}

function lc_ajax( $action, array $form = array(), array $options = array() ) {
	return lc_request( 'POST', admin_url( 'admin-ajax.php' ), array( 'form' => compact( 'action' ) + $form ) + $options );
}

/** `$data` is the query of a GET, and otherwise the JSON body. */
function lc_rest( $method, $route, array $data = array(), array $options = array() ) {
	if ( ! empty( $options['user'] ) ) {
		$options['headers']['X-WP-Nonce'] = lc_nonce( 'wp_rest', $options['user'] );
	}
	$url = home_url( '/?rest_route=' . preg_replace( '/\?/', '&', $route, 1 ) );
	return 'GET' === $method ? lc_request( $method, rtrim( "$url&" . http_build_query( $data ), '&' ), $options ) : lc_request( $method, $url, array( 'json' => $data ) + $options );
}
