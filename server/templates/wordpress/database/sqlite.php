<?php
/** SQLite, through WordPress's own driver, behind as much of mysqli as the scripts in this folder use. */

defined( 'MYSQLI_USE_RESULT' ) || define( 'MYSQLI_USE_RESULT', 1 );

/** Copies a database that may be in use. The driver writes to any file that it opens, so it never gets the user's. */
function snapshot( $file, $copy ) {
	$source = new PDO( "sqlite:$file", null, null, array( PDO::ATTR_ERRMODE => PDO::ERRMODE_EXCEPTION ) );
	$source->exec( 'VACUUM INTO ' . $source->quote( $copy ) );
	return $copy;
}

class SQLite_Link {
	public $server_info = 'SQLite';
	public $driver;

	/** Works on a copy of the database: at `$copy`, or else one that ends with this script. */
	public function __construct( array $database, $copy = null ) {
		require_once $database['sqlite']['driver'] . '/wp-includes/database/load.php';
		if ( ! $copy ) {
			$copy = tempnam( sys_get_temp_dir(), 'lineclear-' );
			register_shutdown_function( 'unlink', $copy );
		}
		$names        = str_replace( ';', ';;', array( snapshot( $database['sqlite']['file'], $copy ), $database['name'] ) );
		$this->driver = new WP_MySQL_On_SQLite( vsprintf( 'mysql-on-sqlite:path=%s;dbname=%s', $names ), null, null, array( 'sqlite_journal_mode' => 'MEMORY' ) );
		$this->driver->setAttribute( PDO::ATTR_STRINGIFY_FETCHES, true );
	}

	/** A copy needs no settings and no transaction. */
	public function query( $sql ) {
		return preg_match( '/^(SET|START) /', $sql ) ? null : new SQLite_Result( $this->driver->query( $sql ) );
	}

	public function real_escape_string( $text ) {
		return substr( $this->driver->quote( $text ), 1, -1 );
	}
}

class SQLite_Result implements IteratorAggregate {
	private $statement;

	public function __construct( $statement ) {
		$this->statement = $statement;
	}

	public function fetch_row() {
		return $this->statement->fetch( PDO::FETCH_NUM );
	}

	public function fetch_all() {
		return $this->statement->fetchAll( PDO::FETCH_NUM );
	}

	public function fetch_fields() {
		return array_map( array( $this->statement, 'getColumnMeta' ), range( 0, $this->statement->columnCount() - 1 ) );
	}

	public function getIterator(): Iterator {
		while ( $row = $this->statement->fetch( PDO::FETCH_ASSOC ) ) {
			yield $row;
		}
	}
}
