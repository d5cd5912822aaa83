<?php
/** Notes each fatal, and each warning that the new code caused, in the check and in the requests that it makes. */

/** Whether this line came with the change. */
function lineclear_is_new( $file, $line ) {
	$lines = lineclear_twin( 'newCode' )[ $file ] ?? array();
	return true === $lines || in_array( $line, $lines, true );
}

function lineclear_is_core( $file ) {
	return preg_match( '~/wp-(includes|admin)/~', $file ) || lineclear_within( $file, __DIR__ );
}

function lineclear_request() {
	return 'cli' === PHP_SAPI ? '' : ", in {$_SERVER['REQUEST_METHOD']} {$_SERVER['REQUEST_URI']}";
}

function lineclear_warned( $level, $message, $file, $line ) {
	if ( ! ( error_reporting() & $level ) || $level & ( E_USER_ERROR | E_RECOVERABLE_ERROR ) ) {
		return false;
	}
	// Core warns on behalf of whoever called it wrongly. What a newer PHP deprecates in core is nobody's news.
	$places = array_merge( array( compact( 'file', 'line' ) ), debug_backtrace( DEBUG_BACKTRACE_IGNORE_ARGS, 12 ) );
	$cause  = current( array_filter( $places, fn( $place ) => isset( $place['file'] ) && ! lineclear_is_core( $place['file'] ) ) );
	if ( ! $cause || ( E_DEPRECATED === $level && lineclear_is_core( $file ) ) || ! lineclear_within( $cause['file'], lineclear_twin( 'checkout' ) ) ) {
		return true;
	}
	$old  = $level & ( E_DEPRECATED | E_USER_DEPRECATED );
	$text = lineclear_short( strip_tags( $message ) . " ({$cause['file']}:{$cause['line']})" ) . lineclear_request();
	if ( ! $old && lineclear_is_new( $cause['file'], $cause['line'] ) ) {
		lineclear_note( 'fault', "PHP warning from the new code: $text" );
	} else {
		// An agent's trial does not know which lines are new.
		$whose = lineclear_twin( 'newCode' ) ? ', not from the new code' : '';
		lineclear_note( 'warning', ( $old ? 'PHP deprecation' : "PHP warning$whose" ) . ": $text" );
	}
	return true;
}

/** A debugging plugin sets a handler of its own, which would swallow the warnings. The project's own is left: it is under test. */
function lineclear_watch_warnings() {
	$was = set_error_handler( 'lineclear_warned' );
	if ( 'lineclear_warned' === $was || ( is_callable( $was ) && lineclear_within( ( new ReflectionFunction( Closure::fromCallable( $was ) ) )->getFileName(), lineclear_twin( 'checkout' ) ) ) ) {
		restore_error_handler();
	}
}

lineclear_watch_warnings();
foreach ( array( 'mu_plugin_loaded', 'network_plugin_loaded', 'plugin_loaded', 'plugins_loaded', 'after_setup_theme', 'wp_loaded' ) as $lineclear_hook ) {
	add_action( $lineclear_hook, 'lineclear_watch_warnings', PHP_INT_MAX );
}

register_shutdown_function(
	function () {
		$error = error_get_last();
		if ( $error && $error['type'] & ( E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR | E_RECOVERABLE_ERROR ) ) {
			$GLOBALS['lineclear_ended'] = true;
			lineclear_note( 'fault', lineclear_short( 'PHP fatal error: ' . strtok( $error['message'], "\n" ) . " ({$error['file']}:{$error['line']})" ) . lineclear_request() );
		}
	}
);
