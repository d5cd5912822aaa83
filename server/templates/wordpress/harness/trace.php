<?php
/** Who fired each hook. Notes one that the check fired itself, and the path by which the host reached each new listener. */

const LINECLEAR_FIRING = '/^(do_action|apply_filters)(_ref_array|_deprecated)?$/';

/** The host is what was there before the round: core, plugins, themes, and the checkout but for its checks. */
function lineclear_is_host( $file ) {
	static $known = array();
	if ( ! isset( $known[ $file ] ) ) {
		$source         = preg_replace( '/\(\d+\) : eval\(\)\'d code.*/', '', $file );
		$known[ $file ] = ! lineclear_within( $source, lineclear_twin( 'checkout' ) . '/.lineclear' ) && is_file( $source )
			&& ( lineclear_within( $source, lineclear_twin( 'checkout' ) ) ? filectime( $source ) <= lineclear_twin( 'started' ) : array_filter( lineclear_twin( 'hostFolders' ), fn( $folder ) => lineclear_within( $source, $folder ) ) );
	}
	return $known[ $file ];
}

/** Whether the host's own code asks for this function here, and was not just handed its name as a callback. */
function lineclear_names( $file, $line, $function ) {
	$source = is_file( $file ) ? file_get_contents( $file ) : "'$function'";
	$open   = false;
	foreach ( token_get_all( $source ) as $token ) {
		$open = ';' !== $token && ( $open || ( is_array( $token ) && 0 === strcasecmp( ltrim( $token[1], '\\' ), $function ) ) );
		if ( $open && is_array( $token ) && $token[2] <= $line && $line <= $token[2] + substr_count( $token[1], "\n" ) ) {
			return true;
		}
	}
	return preg_match( '/[\'"]' . $function . '[\'"]/', $source );
}

/** The index of the frame that fired the hook, and the function that it used. */
function lineclear_firer( array $frames ) {
	$function = null;
	foreach ( $frames as $at => $frame ) {
		$fires    = ! isset( $frame['class'] ) && preg_match( LINECLEAR_FIRING, $frame['function'] );
		$function = $fires ? $frame['function'] : $function;
		$file     = $frame['file'] ?? null;
		if ( $file && ! preg_match( $function ? '~/wp-includes/plugin\.php$~' : '~/wp-includes/(plugin|class-wp-hook)\.php$~', $file ) ) {
			return array( $at, $function );
		}
	}
	return array( null, $function );
}

function lineclear_by_hand( $hook, array $frames ) {
	$own   = current( array_filter( $frames, fn( $frame ) => isset( $frame['file'] ) && ! lineclear_is_host( $frame['file'] ) ) );
	$where = $own ? lineclear_short( " at {$own['file']}:{$own['line']}" ) : '';
	lineclear_note( 'by-hand', "`$hook` was fired by the check itself$where" . lineclear_request() );
}

function lineclear_heard( $hook, $listener ) {
	static $seen = array();
	$frames                = array_slice( debug_backtrace( DEBUG_BACKTRACE_IGNORE_ARGS ), 1 );
	list( $at, $function ) = lineclear_firer( $frames );
	$firer                 = $frames[ $at ];
	$place                 = "{$firer['file']}:{$firer['line']}";
	if ( isset( $seen[ "$hook $listener $place" ] ) ) {
		return;
	}
	$seen[ "$hook $listener $place" ] = true;
	if ( ! lineclear_is_host( $firer['file'] ) || ! $function || ! lineclear_names( $firer['file'], $firer['line'], $function ) ) {
		return lineclear_by_hand( $hook, $frames );
	}
	$calls = array();
	foreach ( array_slice( $frames, $at + 1 ) as $frame ) {
		if ( ! preg_match( '/^(require|include|call_user_func|preg_replace_callback|do_action|apply_filters|lineclear_)|closure/', $frame['function'] ) ) {
			array_unshift( $calls, preg_replace( '/.*\\\\/', '', $frame['class'] ?? '' ) . ( isset( $frame['class'] ) ? '::' : '' ) . $frame['function'] );
		}
	}
	if ( ! lineclear_within( $firer['file'], lineclear_twin( 'checkout' ) ) && ! empty( $GLOBALS['lineclear_booted'] ) ) {
		$GLOBALS['lineclear_reached']['*'] = true;
	}
	$start = 'cli' !== PHP_SAPI ? substr( lineclear_request(), 5 ) : ( did_action( 'wp_loaded' ) ? 'the check' : 'boot' );
	$steps = array_merge( array( $start ), count( $calls ) > 4 ? array( $calls[0], '…', ...array_slice( $calls, -2 ) ) : $calls );
	lineclear_note( 'path', lineclear_short( 'Path: ' . implode( ' → ', $steps ) . " → `$hook` ($place) → $listener" ), "$hook $listener" );
}

/** Wraps the hook's new listeners, which also shows a call that goes round `do_action`. They keep their keys, so can still be removed. */
function lineclear_listen( $hook ) {
	static $looked = array();
	foreach ( $GLOBALS['wp_filter'][ $hook ]->callbacks ?? array() as $priority => $entries ) {
		foreach ( $entries as $id => list( 'function' => $callback ) ) {
			if ( ( $looked[ $hook ][ $priority ][ $id ] ?? null ) === $callback || ! is_callable( $callback ) ) {
				continue;
			}
			$code = new ReflectionFunction( Closure::fromCallable( $callback ) );
			$refs = array_keys( array_filter( $code->getParameters(), fn( $parameter ) => $parameter->isPassedByReference() ) );
			if ( lineclear_is_new( (string) $code->getFileName(), $code->getStartLine() ) && ! array_filter( $refs ) ) {
				$class    = $code->getClosureScopeClass();
				$name     = ( $class ? $class->getShortName() . '::' : '' ) . preg_replace( '/.*\{closure.*/', 'closure', $code->getShortName() );
				$listener = "$name ({$code->getFileName()}:{$code->getStartLine()})";
				lineclear_note( 'listener', lineclear_short( "$listener on `$hook`" ) );
				$callback = $refs ? function ( &$first, ...$rest ) use ( $hook, $listener, $callback ) {
					lineclear_heard( $hook, $listener );
					return call_user_func_array( $callback, array_merge( array( &$first ), $rest ) );
				} : function ( ...$arguments ) use ( $hook, $listener, $callback ) {
					lineclear_heard( $hook, $listener );
					return call_user_func_array( $callback, $arguments );
				};
				$GLOBALS['wp_filter'][ $hook ]->callbacks[ $priority ][ $id ]['function'] = $callback;
			}
			$looked[ $hook ][ $priority ][ $id ] = $callback;
		}
	}
}

add_action(
	'all',
	function ( $hook ) {
		$frames                = debug_backtrace( DEBUG_BACKTRACE_IGNORE_ARGS, 8 );
		list( $at, $function ) = lineclear_firer( $frames );
		if ( null !== $at && ( ! lineclear_is_host( $frames[ $at ]['file'] ) || 'class-wp-hook.php' === basename( $frames[ $at ]['file'] ) ) ) {
			lineclear_by_hand( $hook, debug_backtrace( DEBUG_BACKTRACE_IGNORE_ARGS ) );
		}
		if ( lineclear_twin( 'newCode' ) ) {
			lineclear_listen( $hook );
		}
	}
);
if ( lineclear_twin( 'newCode' ) ) {
	add_action( 'wp_loaded', fn() => array_map( 'lineclear_listen', array_keys( $GLOBALS['wp_filter'] ) ), PHP_INT_MAX );
}
