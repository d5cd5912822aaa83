<?php
/**
 * Runs one script, in a booted WordPress if the job names one. The job comes as JSON on standard input, so that nothing in it
 * shows in the process table. What the script returns is printed last, after a mark, since plugins print too.
 */

$lineclear_job = json_decode( stream_get_contents( STDIN ), true );

function lineclear_answer( array $answer ) {
	$GLOBALS['lineclear_answered'] = true;
	$json = json_encode( $answer, JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR );
	fwrite( STDOUT, "\n" . $GLOBALS['lineclear_job']['mark'] . $json . "\n" );
}

/** `add_filter`, for use before WordPress has loaded. */
function lineclear_early_filter( $hook, $callback, $priority = 10, $arguments = 1 ) {
	$GLOBALS['wp_filter'][ $hook ][ $priority ][] = array( 'function' => $callback, 'accepted_args' => $arguments );
}

register_shutdown_function(
	function () {
		$error = error_get_last();
		if ( empty( $GLOBALS['lineclear_answered'] ) && $error && $error['type'] & ( E_ERROR | E_PARSE | E_COMPILE_ERROR | E_CORE_ERROR | E_USER_ERROR ) ) {
			lineclear_answer( array( 'error' => strtok( $error['message'], "\n" ) . " ({$error['file']}:{$error['line']})" ) );
		}
	}
);
lineclear_early_filter(
	'wp_die_handler',
	function () {
		return function ( $message ) {
			$text = is_object( $message ) ? $message->get_error_message() : (string) $message;
			$down = class_exists( 'wpdb', false ) && empty( $GLOBALS['wpdb']->dbh );
			lineclear_answer( array( 'error' => trim( preg_replace( '/\s+/', ' ', strip_tags( str_replace( '<', ' <', $text ) ) ) ), 'down' => $down ) );
			exit( 1 );
		};
	},
	PHP_INT_MAX
);
// Studio names a site's database only while it serves the site, and the SQLite driver needs a name.
lineclear_early_filter(
	'enable_wp_debug_mode_checks',
	function ( $checks ) {
		defined( 'DB_NAME' ) || define( 'DB_NAME', 'wordpress' );
		return $checks;
	},
	PHP_INT_MAX
);
// A boot from here is no visit, so it starts no scheduled job.
lineclear_early_filter( 'pre_get_ready_cron_jobs', '__return_empty_array' );

$_SERVER = $lineclear_job['server'] + $_SERVER;
$input   = $lineclear_job['input'];
foreach ( $lineclear_job['constants'] as $lineclear_name => $lineclear_value ) {
	define( $lineclear_name, $lineclear_value );
}
foreach ( $lineclear_job['before'] as $lineclear_file ) {
	require $lineclear_file;
}
if ( isset( $lineclear_job['path'] ) ) {
	require $lineclear_job['path'] . '/wp-load.php';
}

$input = $lineclear_job['input'];
try {
	lineclear_answer( array( 'result' => isset( $lineclear_job['file'] ) ? require $lineclear_job['file'] : eval( $lineclear_job['code'] ) ) );
} catch ( Exception $lineclear_error ) {
	lineclear_answer( array( 'error' => $lineclear_error->getMessage() ) );
	exit( 1 );
}
