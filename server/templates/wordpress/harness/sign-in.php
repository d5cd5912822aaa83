<?php
/** Run as a check: makes the throwaway administrator of the screenshots. */

update_option( 'show_avatars', 0 );
$user = lc_user( 'administrator', array( 'display_name' => 'Administrator' ) );
lineclear_note( 'session', '', array( 'home' => home_url(), 'cookies' => lineclear_browser_cookies( $user ) ) );
