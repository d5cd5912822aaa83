<?php
/** Run as a check: makes the throwaway administrator of the screenshots. */

update_option( 'show_avatars', 0 );
$user = lc_user( 'administrator', array( 'display_name' => 'Administrator' ) );
// Each editor greets a new user with a dialog, over all that the picture is of.
$guides = array_fill_keys( array( 'welcomeGuide', 'welcomeGuideStyles', 'welcomeGuidePage', 'welcomeGuideTemplate' ), false );
$scopes = array_fill_keys( array( 'core/edit-post', 'core/edit-site', 'core/edit-widgets', 'core/customize-widgets' ), $guides );
update_user_option( $user, 'persisted_preferences', $scopes + array( 'core' => array( 'enableChoosePatternModal' => false ), '_modified' => gmdate( 'c' ) ) );
$cookies = array();
foreach ( lineclear_cookies( $user ) as $name => $value ) {
	$cookies[] = array( 'name' => $name, 'value' => rawurlencode( $value ), 'url' => home_url(), 'path' => AUTH_COOKIE === $name ? ADMIN_COOKIE_PATH : '/' );
}
lineclear_note( 'session', '', array( 'home' => home_url(), 'cookies' => $cookies ) );
