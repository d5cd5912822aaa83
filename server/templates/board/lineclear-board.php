<?php
/**
 * Plugin Name: Lineclear board
 * Description: Keeps the queue of feature requests in post meta, behind an authenticated REST API.
 * Version: 1.1.0
 * Requires at least: 5.6
 * Requires PHP: 7.4
 * License: MIT
 */

namespace Lineclear\Board;

use WP_Error;
use WP_Post;
use WP_Query;
use WP_REST_Request;
use WP_REST_Response;

defined( 'ABSPATH' ) || exit;

/** Every move that there is, and the capability that it needs. */
const MOVES = array(
	'open queued'           => 'lineclear_decide',
	'blocked queued'        => 'lineclear_decide',
	'blocked in_progress'   => 'lineclear_decide',
	'blocked open'          => 'lineclear_decide',
	'pr_opened done'        => 'lineclear_decide',
	'open done'             => 'lineclear_decide',
	'queued done'           => 'lineclear_decide',
	'blocked done'          => 'lineclear_decide',
	'open declined'         => 'lineclear_decide',
	'queued declined'       => 'lineclear_decide',
	'blocked declined'      => 'lineclear_decide',
	'declined queued'       => 'lineclear_decide',
	'queued in_progress'    => 'lineclear_run',
	'in_progress blocked'   => 'lineclear_run',
	'in_progress pr_opened' => 'lineclear_run',
);

const STATUSES = array( 'publish', 'private' );

function post_type(): string {
	return apply_filters( 'lineclear_board_post_type', 'feature_request' );
}

function may( string $capability ): bool {
	return current_user_can( $capability ) || current_user_can( 'manage_options' );
}

function refusal( int $status, string $code, string $message ): WP_Error {
	return new WP_Error( "lineclear_$code", $message, array( 'status' => $status ) );
}

function request_post( $id ): ?WP_Post {
	$post = (int) $id > 0 ? get_post( (int) $id ) : null;
	return $post && post_type() === $post->post_type ? $post : null;
}

function plain( string $html ): string {
	// A `<` that opens no tag would take the rest of the text with it.
	$html = preg_replace( array( '#</(p|div|li|h\d|tr|pre)>|<br\s*/?>#i', '#<(?![a-z/!])#i' ), array( "\n", '&lt;' ), $html );
	return html_entity_decode( wp_strip_all_tags( $html ), ENT_QUOTES | ENT_HTML5, 'UTF-8' );
}

/** User ids or addresses. A custom field that a person typed holds a list as one text. */
function voters( WP_Post $post ): array {
	$voters = array_merge( array(), ...array_map( fn( $row ) => array_values( (array) $row ), get_post_meta( $post->ID, 'voters' ) ) );
	$voters = preg_split( '/[,;\n]/', strtolower( implode( ',', array_filter( $voters, 'is_scalar' ) ) ) );
	return apply_filters( 'lineclear_board_voters', array_unique( array_filter( array_map( 'trim', $voters ) ) ), $post );
}

function describe( WP_Post $post ): array {
	$votes = get_post_meta( $post->ID, 'votes', true );
	$votes = is_string( $votes ) ? preg_replace( '/[,_ ](?=\d{3})/', '', $votes ) : $votes;
	return array(
		'id'    => $post->ID,
		'title' => plain( $post->post_title ),
		'body'  => plain( $post->post_content ),
		'votes' => (int) apply_filters( 'lineclear_board_votes', is_numeric( $votes ) ? $votes : count( voters( $post ) ), $post ),
		'url'   => is_post_type_viewable( $post->post_type ) ? get_permalink( $post ) : admin_url( "post.php?action=edit&post=$post->ID" ),
		'open'  => in_array( $post->post_status, STATUSES, true ),
	);
}

function list_requests( WP_REST_Request $request ): WP_REST_Response {
	$query = new WP_Query(
		array(
			'post_type'           => post_type(),
			'post_status'         => STATUSES,
			'orderby'             => 'ID',
			'order'               => 'ASC',
			'posts_per_page'      => 100,
			'paged'               => max( 1, (int) $request['page'] ),
			'ignore_sticky_posts' => true,
		)
	);
	return new WP_REST_Response( array_map( __NAMESPACE__ . '\describe', $query->posts ), 200, array( 'X-WP-TotalPages' => $query->max_num_pages ) );
}

function read_request( WP_REST_Request $request ) {
	$post = request_post( $request['id'] );
	if ( ! $post ) {
		return refusal( 404, 'no_request', 'There is no such request.' );
	}
	$thread = array_map(
		fn( $comment ) => array(
			'requester'  => $comment->user_id && $comment->user_id === $post->post_author,
			'maintainer' => user_can( (int) $comment->user_id, 'edit_others_posts' ),
			'text'       => plain( $comment->comment_content ),
		),
		get_comments( array( 'post_id' => $post->ID, 'status' => 'approve', 'type' => 'comment', 'order' => 'ASC' ) )
	);
	return describe( $post ) + compact( 'thread' );
}

function audience( WP_REST_Request $request ) {
	$post = request_post( $request['id'] );
	if ( ! $post ) {
		return refusal( 404, 'no_request', 'There is no such request.' );
	}
	$people    = array_merge( array( $post->post_author ), voters( $post ) );
	$addresses = array_map( fn( $person ) => is_numeric( $person ) ? ( get_userdata( (int) $person )->user_email ?? '' ) : $person, $people );
	return array_values( array_filter( $addresses ) );
}

/** By post id. Read from the database, since a cache may be behind it. */
function pages( string $book, int $id = 0 ): array {
	global $wpdb;
	$rows = $wpdb->get_results(
		$wpdb->prepare(
			"SELECT post_id, meta_value FROM $wpdb->postmeta JOIN $wpdb->posts ON ID = post_id WHERE meta_key = %s AND post_type = %s AND %d IN ( 0, post_id )",
			"_lineclear_$book",
			post_type(),
			$id
		)
	);
	if ( $wpdb->last_error ) {
		throw new \RuntimeException( 'The database did not answer.' );
	}
	return array_map( fn( $json ) => json_decode( $json, true ), array_column( $rows, 'meta_value', 'post_id' ) );
}

/** Holds the post's row while `$next` turns its last page into a new one, an error, or null for no change. */
function write( string $book, int $id, callable $next ) {
	global $wpdb;
	$tables = "SELECT COUNT(*) FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME IN ( '$wpdb->posts', '$wpdb->postmeta' ) AND ENGINE = 'InnoDB'";
	if ( 2 !== (int) $wpdb->get_var( $tables ) ) {
		return refusal( 500, 'no_locks', "$wpdb->posts and $wpdb->postmeta must be InnoDB tables, since no others can lock a row." );
	}
	$wpdb->query( 'START TRANSACTION' );
	try {
		if ( ! $wpdb->get_var( $wpdb->prepare( "SELECT ID FROM $wpdb->posts WHERE ID = %d FOR UPDATE", $id ) ) ) {
			throw new \RuntimeException( 'The request could not be locked.' );
		}
		$page = $next( pages( $book, $id )[ $id ] ?? array( 'step' => 0, 'state' => 'open' ) );
		if ( ! is_array( $page ) ) {
			return $page ?? false;
		}
		wp_cache_delete( $id, 'post_meta' );
		if ( ! update_post_meta( $id, "_lineclear_$book", wp_slash( wp_json_encode( $page ) ) ) || false === $wpdb->query( 'COMMIT' ) ) {
			throw new \RuntimeException( 'The database did not keep the change.' );
		}
		return true;
	} finally {
		$wpdb->query( 'ROLLBACK' );
		wp_cache_delete( $id, 'post_meta' );
	}
}

function read_book( WP_REST_Request $request ): object {
	$book = $request->get_url_params()['book'];
	return (object) ( 'triage' === $book ? array_filter( array( 'last' => get_option( 'lineclear_triage' ) ) ) : pages( $book, (int) $request['key'] ) );
}

function append( WP_REST_Request $request ) {
	$book = $request->get_url_params()['book'];
	$page = $request['page'];
	if ( ! is_array( $page ) || ! is_int( $page['step'] ?? null ) || ! is_string( $page['state'] ?? '' ) ) {
		return refusal( 400, 'no_page', 'Send a page with its step.' );
	}
	if ( 'triage' === $book ) {
		return update_option( 'lineclear_triage', $page, false ) ?: refusal( 503, 'unavailable', 'The database did not keep the shortlist.' );
	}
	$post = request_post( $request['key'] );
	if ( ! $post ) {
		return refusal( 404, 'no_request', 'There is no such request.' );
	}
	return write(
		$book,
		$post->ID,
		function ( array $last ) use ( $book, $page ) {
			if ( $page['step'] !== $last['step'] + 1 ) {
				return null;
			}
			$capability = 'notices' === $book ? 'lineclear_decide' : ( MOVES[ $last['state'] . ' ' . ( $page['state'] ?? '' ) ] ?? null );
			if ( ! $capability ) {
				return refusal( 409, 'no_move', "A request that is {$last['state']} cannot go there." );
			}
			return may( $capability ) ? $page : refusal( 403, 'for_a_person', 'That is for a person to do. This account lacks lineclear_decide.' );
		}
	);
}

/** Takes the best-ranked request that is still queued once its row is locked. */
function claim( WP_REST_Request $request ) {
	$queue = array_filter( pages( 'requests' ), fn( $page ) => 'queued' === $page['state'] );
	$place = fn( $page ) => array( $page['rank'] ?? PHP_INT_MAX, $page['at'] ?? '' );
	uasort( $queue, fn( $one, $other ) => $place( $one ) <=> $place( $other ) );
	$claim = array( 'state' => 'in_progress', 'at' => gmdate( 'c' ), 'claim' => $request['claim'], 'reason' => $request['reason'] );
	foreach ( array_keys( $queue ) as $id ) {
		$taken = write( 'requests', $id, fn( $last ) => 'queued' === $last['state'] ? array( 'step' => $last['step'] + 1 ) + $claim + $last : null );
		if ( false !== $taken ) {
			return true === $taken ? compact( 'id' ) : $taken;
		}
	}
	return array( 'id' => null );
}

function route( string $method, string $path, string $capability, string $handler, array $args = array() ): void {
	$callback = function ( WP_REST_Request $request ) use ( $handler ) {
		try {
			return call_user_func( __NAMESPACE__ . "\\$handler", $request );
		} catch ( \RuntimeException $error ) {
			return refusal( 503, 'unavailable', $error->getMessage() );
		}
	};
	register_rest_route( 'lineclear/v1', $path, array( 'methods' => $method, 'permission_callback' => fn() => may( $capability ) ) + compact( 'callback', 'args' ) );
}

add_action(
	'rest_api_init',
	function () {
		$text = array( 'type' => 'string', 'required' => true );
		route( 'GET', '/requests', 'lineclear_run', 'list_requests' );
		route( 'GET', '/requests/(?P<id>\d+)', 'lineclear_run', 'read_request' );
		route( 'GET', '/requests/(?P<id>\d+)/audience', 'lineclear_decide', 'audience' );
		route( 'GET', '/ledger/(?P<book>requests|triage|notices)', 'lineclear_run', 'read_book' );
		route( 'POST', '/ledger/(?P<book>requests|triage|notices)', 'lineclear_run', 'append' );
		route( 'POST', '/claims', 'lineclear_run', 'claim', array( 'claim' => $text, 'reason' => $text ) );
	}
);

// Late, so that a plugin which has requests already registers their type first.
add_action(
	'init',
	function () {
		if ( ! get_role( 'lineclear_runner' ) ) {
			add_role( 'lineclear_runner', 'Lineclear runner', array( 'read' => true, 'lineclear_run' => true ) );
		}
		if ( ! post_type_exists( post_type() ) ) {
			register_post_type(
				post_type(),
				array( 'label' => 'Feature requests', 'show_ui' => true, 'supports' => array( 'title', 'editor', 'author', 'comments', 'custom-fields' ) )
			);
		}
	},
	100
);

add_filter(
	'display_post_states',
	function ( array $states, WP_Post $post ): array {
		$page = json_decode( (string) get_post_meta( $post->ID, '_lineclear_requests', true ), true );
		return $page ? $states + array( 'lineclear' => esc_html( $page['state'] ) ) : $states;
	},
	10,
	2
);
