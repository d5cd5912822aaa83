<?php
/** The SQLite driver reads a property that `wpdb` has had only since WordPress 6.2. */

if ( ! property_exists( 'wpdb', 'allow_unsafe_unquoted_parameters' ) ) {
	unset( $GLOBALS['@pdo'] );
	$GLOBALS['wpdb'] = new class( DB_NAME ) extends WP_SQLite_DB {
		public function __get( $name ) {
			return 'allow_unsafe_unquoted_parameters' === $name ? true : parent::__get( $name );
		}
	};
}
