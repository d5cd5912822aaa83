<?php
/** A check's browser. The engine runs it, and takes each step by a socket. */

/** The cookies that sign a browser in as this user. */
function lineclear_browser_cookies( $user ) {
	if ( get_user_meta( $user, '_lineclear_fixture', true ) && ! get_user_option( 'persisted_preferences', $user ) ) {
		// Each editor greets a new user with a dialog, over all else.
		$guides = array_fill_keys( array( 'welcomeGuide', 'welcomeGuideStyles', 'welcomeGuidePage', 'welcomeGuideTemplate' ), false );
		$scopes = array_fill_keys( array( 'core/edit-post', 'core/edit-site', 'core/edit-widgets', 'core/customize-widgets' ), $guides );
		update_user_option( $user, 'persisted_preferences', $scopes + array( 'core' => array( 'enableChoosePatternModal' => false ), '_modified' => gmdate( 'c' ) ) );
	}
	$cookies = array();
	foreach ( lineclear_cookies( $user ) as $name => $value ) {
		$cookies[] = array( 'name' => $name, 'value' => rawurlencode( $value ), 'url' => home_url(), 'path' => AUTH_COOKIE === $name ? ADMIN_COOKIE_PATH : '/' );
	}
	return $cookies;
}

/** A user's id, from an id or a role. A role has the same user throughout a round. */
function lineclear_browser_user( $who ) {
	if ( is_numeric( $who ) ? ! get_userdata( $who ) : ! get_role( $who ) ) {
		lineclear_fail( "The site has no user or role `$who`." );
	}
	$user = is_numeric( $who ) ? (int) $who : array_column( lineclear_notes( 'role' ), 'id', 'role' )[ $who ] ?? 0;
	if ( ! $user ) {
		$user = lc_user( $who );
		lineclear_note( 'role', '', array( 'role' => $who, 'id' => $user ) );
	}
	return $user;
}

function lineclear_browser_step( array $step ) {
	$engine = stream_socket_client( 'unix://' . getenv( 'LINECLEAR_BROWSER' ) ) ?: lineclear_fail( 'The browser cannot be reached.' );
	stream_set_timeout( $engine, 86400 );
	fwrite( $engine, lineclear_json( $step ) . "\n" );
	$reply = json_decode( stream_get_contents( $engine ), true ) ?? array( 'error' => 'it gave no answer' );
	if ( ! empty( $reply['probes'] ) && getenv( 'LINECLEAR_REACH' ) ) {
		file_put_contents( getenv( 'LINECLEAR_REACH' ), $reply['probes'], FILE_APPEND );
	}
	// The page's requests ran in other processes, so what this one remembers may be stale.
	wp_cache_flush();
	return $reply;
}

/** One step: `open` URL USER, `click` SELECTOR, `type` SELECTOR TEXT, `text` SELECTOR, `js` EXPRESSION or `picture` SELECTOR. */
function lc_browser( $action, $target = '', $more = '' ) {
	$step = array( 'action' => $action, 'target' => (string) $target, 'text' => (string) $more );
	if ( 'open' === $action ) {
		$step['target']  = preg_match( '~^\w+://~', $target ) ? $target : home_url( $target );
		$step['cookies'] = $more ? lineclear_browser_cookies( lineclear_browser_user( $more ) ) : array();
	}
	$what  = trim( "browser: $action " . str_replace( home_url(), '', $target ) . ( 'open' === $action ? ' as ' . ( $more ?: 'a visitor' ) : '' ) );
	$reply = lineclear_browser_step( $step );
	$value = isset( $reply['error'] ) ? lineclear_fail( "$what: {$reply['error']}." ) : $reply['value'] ?? null;
	if ( 'picture' === $action ) {
		file_put_contents( $file = sys_get_temp_dir() . '/picture-' . substr( md5( $value ), 0, 8 ) . '.png', base64_decode( $value ) );
		$value = $file;
	}
	echo $what, null === $value ? '' : ' → ' . preg_replace( '/^.{300}\K.+/us', '…', lineclear_json( $value ) ), "\n";
	return $value;
}
