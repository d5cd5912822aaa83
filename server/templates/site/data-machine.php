<?php
/** Gives Data Machine our agent, and has it compose its files. */

wp_set_current_user( $input['admin'] );
if ( ! ( new DataMachine\Core\Database\Agents\Agents() )->get_by_slug( $input['slug'] ) ) {
	$result = DataMachine\Abilities\AgentAbilities::createAgent( array( 'agent_slug' => $input['slug'], 'owner_id' => $input['admin'] ) );
	if ( is_wp_error( $result ) ) {
		throw new Exception( $result->get_error_message() );
	}
}
foreach ( array( 'SITE.md', 'AGENTS.md' ) as $file ) {
	$result = DataMachine\Engine\AI\ComposableFileGenerator::regenerate( $file );
	if ( empty( $result['success'] ) ) {
		throw new Exception( "Data Machine: {$result['message']}" );
	}
}
return true;
