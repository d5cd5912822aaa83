<?php
/** Nothing leaves the twin: mail is captured, scheduled jobs wait, and HTTP goes only to allowed hosts. */

require __DIR__ . '/mail.php';

add_filter( 'action_scheduler_allow_async_request_runner', fn() => false );
add_action( 'muplugins_loaded', fn() => remove_action( 'init', 'wp_cron' ) );

add_filter(
	'pre_http_request',
	function ( $answer, $arguments, $url ) {
		$parts = (array) parse_url( $url ) + array( 'scheme' => 'http', 'host' => '', 'path' => '' );
		$host  = strtolower( $parts['host'] );
		$port  = $parts['port'] ?? ( 'https' === $parts['scheme'] ? 443 : 80 );
		if ( false !== $answer || ( lineclear_twin( 'port' ) === $port && preg_match( '/^127\.0\.0\.1$|(^|\.)localhost$/', $host ) ) ) {
			return $answer;
		}
		$request = array( 'method' => $arguments['method'], 'url' => $url, 'body' => $arguments['body'] );
		$what    = "{$arguments['method']} {$parts['scheme']}://$host" . ( isset( $parts['port'] ) ? ":$port" : '' ) . $parts['path'];
		foreach ( array_reverse( lineclear_notes( 'stub' ) ) as $stub ) {
			if ( 0 === strpos( $url, $stub['start'] ) ) {
				lineclear_note( 'http', "Answered by the check's stand-in: $what", $request );
				return array( 'headers' => array(), 'cookies' => array(), 'body' => $stub['body'], 'response' => array( 'code' => $stub['status'], 'message' => '' ) );
			}
		}
		foreach ( lineclear_twin( 'allowHosts' ) as $allowed ) {
			if ( fnmatch( $allowed, $host ) || fnmatch( $allowed, "$host:$port" ) ) {
				lineclear_note( 'http', "Allowed: $what", $request );
				return false;
			}
		}
		lineclear_note( 'api.wordpress.org' === $host ? 'update' : 'http', "Refused, as `site.allow_hosts` lacks its host: $what", $request );
		return new WP_Error( 'http_request_not_executed', "Lineclear refused a request to $host." );
	},
	PHP_INT_MAX,
	3
);
