<?php
/** The `db.php` of a twin on SQLite. `hold.php` has named the database's file. */

defined( 'DB_ENGINE' ) || define( 'DB_ENGINE', 'sqlite' );
defined( 'DATABASE_TYPE' ) || define( 'DATABASE_TYPE', 'sqlite' );
require_once lineclear_twin( 'database' )['sqlite']['driver'] . '/wp-includes/sqlite/db.php';
require LINECLEAR_HARNESS . '/sqlite-on-old-core.php';
