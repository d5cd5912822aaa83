<?php
/** Run as a check: makes the throwaway administrator of the screenshots. */

update_option( 'show_avatars', 0 );
$user = lc_user( 'administrator', array( 'display_name' => 'Administrator' ) );
$cookies = array();
foreach ( lineclear_cookies( $user ) as $name => $value ) {
	$cookies[] = array( 'name' => $name, 'value' => rawurlencode( $value ), 'url' => home_url(), 'path' => AUTH_COOKIE === $name ? ADMIN_COOKIE_PATH : '/' );
}
lineclear_note( 'session', '', array( 'home' => home_url(), 'cookies' => $cookies ) );
