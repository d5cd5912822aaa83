<?php
/**
 * Plugin Name: Lineclear
 * Description: Gives Data Machine this site's guidance and chat channel. `lineclear site setup` overwrites changes.
 */

defined( 'ABSPATH' ) || exit;

( function ( array $site ) {
	foreach ( $site['constants'] as $name => $value ) {
		defined( $name ) || define( $name, $value );
	}

	add_action( 'datamachine_sections', function () use ( $site ) {
		foreach ( $site['sections'] as $slug => $text ) {
			DataMachine\Engine\AI\SectionRegistry::register( 'AGENTS.md', $slug, 5, fn() => $text, array( 'owner' => 'lineclear' ) );
		}
	} );

	add_filter( 'wp_agent_dispatch_message_handler', function ( $handler, $input ) use ( $site ) {
		$command = $site['channels'][ $input['channel'] ?? '' ] ?? null;
		return $handler || ! $command ? $handler : function ( $input ) use ( $command ) {
			$command = array_merge( $command, array( "--to={$input['recipient']}" ) );
			$process = proc_open( $command, array( array( 'pipe', 'r' ), array( 'pipe', 'w' ), array( 'redirect', 1 ) ), $pipes );
			fwrite( $pipes[0], $input['message'] );
			fclose( $pipes[0] );
			$said = stream_get_contents( $pipes[1] );
			if ( 0 !== proc_close( $process ) ) {
				return new WP_Error( 'lineclear_not_sent', trim( $said ) );
			}
			return array( 'sent' => true, 'channel' => $input['channel'], 'recipient' => $input['recipient'] );
		};
	}, 10, 2 );
} )( json_decode( {{site}}, true ) );
