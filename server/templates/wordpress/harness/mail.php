<?php
/** Captures mail, whether WordPress sends it or a mail plugin does. */

/** Takes the place of the recipients of a mail that has been captured, and cannot be stopped. */
const LINECLEAR_CAPTURED = 'captured@twin.test';

function lineclear_mailed( array $mail ) {
	if ( array( LINECLEAR_CAPTURED ) !== $mail['to'] ) {
		lineclear_note( 'mail', 'Mail captured, to ' . implode( ', ', $mail['to'] ) . ": {$mail['subject']}", $mail );
	}
}

// PHPMailer refuses a sender at a bare address.
add_filter( 'wp_mail_from', fn( $from ) => preg_replace( '/@(127\.0\.0\.1|localhost)?$/', '@twin.test', $from ), PHP_INT_MAX );
add_action(
	'phpmailer_init',
	function ( $mailer ) {
		// PHP's mail() goes to a file here.
		$mailer->isMail();
		$mail = array(
			'to'          => array_column( $mailer->getToAddresses(), 0 ),
			'cc'          => array_column( $mailer->getCcAddresses(), 0 ),
			'bcc'         => array_column( $mailer->getBccAddresses(), 0 ),
			'from'        => $mailer->From,
			'subject'     => $mailer->Subject,
			'message'     => $mailer->Body,
			'headers'     => array_column( $mailer->getCustomHeaders(), 1, 0 ),
			'attachments' => array_column( $mailer->getAttachments(), 2 ),
		);
		lineclear_mailed( $mail );
	},
	PHP_INT_MAX
);

/** The file of a mail plugin's own `wp_mail`, which may never come near PHPMailer. The project's own is under test. */
function lineclear_other_mailer() {
	$file = ( new ReflectionFunction( 'wp_mail' ) )->getFileName();
	return preg_match( '~/wp-includes/pluggable\.php$~', $file ) || lineclear_within( $file, lineclear_twin( 'checkout' ) ) ? null : $file;
}

/** Captures the arguments of `wp_mail`, and gives them back with no real recipient. */
function lineclear_take_mail( array $given ) {
	$listed    = fn( $value, $gap ) => array_values( array_filter( array_map( 'trim', is_array( $value ) ? $value : explode( $gap, (string) $value ) ) ) );
	$addresses = fn( $value ) => preg_replace( '/.*<(.+)>/', '$1', $listed( $value, ',' ) );
	$lines     = $listed( $given['headers'] ?? '', "\n" );
	$named     = fn( $name ) => $addresses( implode( ',', preg_filter( "/^$name:/i", '', $lines ) ) );
	preg_match_all( '/^(?!(?:from|b?cc):)([\w-]+): *(.*)/im', implode( "\n", $lines ), $headers );
	lineclear_mailed(
		array(
			'to'          => $addresses( $given['to'] ?? '' ),
			'cc'          => $named( 'cc' ),
			'bcc'         => $named( 'bcc' ),
			'from'        => $named( 'from' )[0] ?? '',
			'subject'     => $given['subject'] ?? '',
			'message'     => $given['message'] ?? '',
			'headers'     => array_combine( $headers[1], $headers[2] ),
			'attachments' => array_map( 'basename', $listed( $given['attachments'] ?? '', "\n" ) ),
		)
	);
	return array( 'to' => LINECLEAR_CAPTURED, 'headers' => preg_grep( '/^b?cc:/i', $lines, PREG_GREP_INVERT ) ) + $given;
}

// Not every such plugin asks `pre_wp_mail`.
add_filter( 'wp_mail', fn( $given ) => is_array( $given ) && ( $file = lineclear_other_mailer() ) && ! strpos( file_get_contents( $file ), 'pre_wp_mail' ) ? lineclear_take_mail( $given ) : $given, PHP_INT_MAX );
add_filter( 'pre_wp_mail', fn( $answer, $given ) => null === $answer && lineclear_other_mailer() ? (bool) lineclear_take_mail( $given ) : $answer, PHP_INT_MAX, 2 );
