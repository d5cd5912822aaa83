<?php
/** What a check does in the product's place: the classes that it builds by hand, and the keys that only it supplies. */

function lineclear_is_check( $file ) {
	return lineclear_within( $file, lineclear_twin( 'checkout' ) . '/.lineclear' );
}

function lineclear_is_project( $file ) {
	return lineclear_within( $file, lineclear_twin( 'checkout' ) ) && ! lineclear_is_check( $file ) && ! strpos( $file, '/vendor/' );
}

/** The names in a value: its keys, and the words of its texts. */
function lineclear_words( $value ) {
	preg_match_all( '/[\w-]{3,191}/', (string) json_encode( $value, JSON_PARTIAL_OUTPUT_ON_ERROR, 8 ), $found );
	return array_values( array_unique( $found[0] ) );
}

/** The innermost call that is neither core's nor the harness's. */
function lineclear_asker() {
	return current( array_filter( debug_backtrace( 0 ), fn( $frame ) => isset( $frame['file'] ) && ! lineclear_is_core( $frame['file'] ) && dirname( $frame['file'] ) !== lineclear_twin( 'root' ) ) );
}

/** Notes the names in what the check itself stores, less WordPress's own. */
function lineclear_supplied( $value ) {
	$is_known = fn( $word ) => post_type_exists( $word ) || taxonomy_exists( $word ) || get_role( $word ) || get_post_status_object( $word ) || property_exists( 'WP_Post', $word );
	lineclear_note( 'supplied', '', array_values( array_filter( lineclear_words( $value ), fn( $word ) => ! $is_known( $word ) ) ) );
}

/** A key is no guess once code that was there before reads or writes it. */
function lineclear_used( $key ) {
	static $seen = array();
	$asker = is_string( $key ) && ! isset( $seen[ $key ] ) ? lineclear_asker() : null;
	if ( null === $asker ) {
		return;
	}
	$is_new = $asker && ( lineclear_is_check( $asker['file'] ) || lineclear_is_new( $asker['file'], $asker['line'] ) );
	// Where the new code or the check did not name the key, core did.
	if ( ! $is_new || ! in_array( $key, lineclear_words( $asker['args'] ?? array() ), true ) ) {
		$seen[ $key ] = true;
		lineclear_note( 'used', '', $key );
	}
}

/** Notes that the host reaches this callback: its class, or `*` where any class may lie behind it. */
function lineclear_reaches( $callback, $is_entry ) {
	$code = is_callable( $callback ) ? new ReflectionFunction( Closure::fromCallable( $callback ) ) : null;
	if ( $code && lineclear_is_project( (string) $code->getFileName() ) ) {
		$GLOBALS['lineclear_reached'][ $is_entry ? '*' : $code->getClosureScopeClass()->name ?? '' ] = true;
	}
}

/** In the check's own process: what WordPress, or another plugin, calls of the project. */
function lineclear_watch_host_calls( $hook, array $arguments, $firer ) {
	if ( lineclear_within( $firer, lineclear_twin( 'checkout' ) ) ) {
		return;
	}
	$entries = array(
		'pre_do_shortcode_tag'  => fn() => $GLOBALS['shortcode_tags'][ $arguments[1] ] ?? null,
		'rest_dispatch_request' => fn() => $arguments[3]['callback'] ?? null,
		'render_block'          => fn() => $arguments[2]->block_type->render_callback ?? null,
	);
	lineclear_reaches( isset( $entries[ $hook ] ) ? $entries[ $hook ]() : null, true );
	foreach ( $GLOBALS['wp_filter'][ $hook ]->callbacks ?? array() as $listeners ) {
		foreach ( $listeners as $listener ) {
			lineclear_reaches( $listener['function'], false );
		}
	}
}

/** The project's classes that the check's source builds, or calls a static method of. */
function lineclear_built( array $classes ) {
	$source = implode( "\n", array_map( 'php_strip_whitespace', array_filter( get_included_files(), 'lineclear_is_check' ) ) );
	$others = preg_match( '/\bnew\s+(\$|\\\\?Reflection)/i', $source ) ? '|\b%1$s(?:::class\b|[\'"])' : '';
	return array_filter( $classes, fn( $class ) => preg_match( sprintf( '/\bnew\s+[\w\\\\]*\b%1$s\b|\b%1$s::\w+\s*\(' . $others . '/', preg_replace( '/.*\\\\/', '', $class ) ), $source ) );
}

add_action(
	'all',
	function ( $hook, ...$arguments ) {
		if ( preg_match( '/^(get|add|update)_\w+_metadata$|^pre_(update_)?(site_)?option$/', $hook ) ) {
			lineclear_used( $arguments[ 'a' === substr( $hook, -1 ) ? 2 : 1 ] ?? null );
		}
		if ( 'cli' !== PHP_SAPI || empty( $GLOBALS['lineclear_booted'] ) ) {
			return;
		}
		$asker = 'query' === $hook && preg_match( '/^\s*(INSERT|UPDATE|REPLACE)\b/i', $arguments[0] ) ? lineclear_asker() : null;
		if ( $asker && lineclear_is_check( $asker['file'] ) && ! preg_match( '/^lc_(browser|get|request|ajax|rest|nonce)$/', $asker['function'] ) ) {
			lineclear_supplied( $asker['args'] ?? array() );
		}
		$frames = debug_backtrace( DEBUG_BACKTRACE_IGNORE_ARGS, 8 );
		lineclear_watch_host_calls( $hook, $arguments, $frames[ lineclear_firer( $frames )[0] ]['file'] ?? '' );
	}
);

register_shutdown_function(
	function () {
		$classes = array_filter( get_declared_classes(), fn( $class ) => ! strpos( $class, '@' ) && lineclear_is_project( (string) ( new ReflectionClass( $class ) )->getFileName() ) );
		$reached = array_keys( $GLOBALS['lineclear_reached'] ?? array() );
		// A request may reach any class that it loads, and a listener any that extends its own.
		$is_reached = fn( $class ) => 'cli' !== PHP_SAPI || array_filter( $reached, fn( $one ) => '*' === $one || ( $one && is_a( $class, $one, true ) ) );
		lineclear_note( 'reached', '', array_values( array_filter( $classes, $is_reached ) ) );
		lineclear_note( 'built', '', array_values( lineclear_built( $classes ) ) );
	}
);
