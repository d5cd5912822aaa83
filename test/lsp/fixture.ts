import { PIPELINE, ROLE_CONTRACTS } from '../../server/src/model/roles';

export const TABLE = `<?php
class Table {
  public function rows( $args ) {
    $args = apply_filters( 'docs_query_args', $args );
    do_action( 'docs_before_query', $args );
    return get_posts( $args ); // Expiry is not looked at.
  }
}
`;

export const CONFIG = 'version: 1\ntests: none\nsource: [src]\nadditive:\n  register: [src/Plugin.php]\n';

export function agentFile(role) {
  const { gates, humanGate = 'none' } = ROLE_CONTRACTS[role];
  const stage = `${Object.keys(ROLE_CONTRACTS).indexOf(role)}-${role}`;
  return `---
name: ${role}
description: The ${role} stage.
metadata:
  pipeline: ${PIPELINE}
  stage: ${stage}
  human_gate: ${humanGate}
  gates: [${gates.join(', ')}]
---
Do the work of this stage.
`;
}

/** A small plugin with a whole pipeline. */
export const PLUGIN = {
  '.gitignore': '*.log\n',
  '.lineclear/config.yml': CONFIG,
  'src/Table.php': TABLE,
  'src/Plugin.php': '<?php\n$features = [];\n',
  ...Object.fromEntries(Object.keys(ROLE_CONTRACTS).map((role) => [`.claude/agents/${role}.md`, agentFile(role)])),
};

export const SPEC_PATH = '.lineclear/specs/hide.md';

/** A spec that lints clean, but for what its findings say. */
export const spec = (findings = '- The table is one class.', front = '') => `---
request: hide
${front}blast_radius: additive
files:
  new: [src/Hide.php]
  register: [src/Plugin.php]
---
# Hide expired documents

## Findings
${findings}

## Design
One class.

## Acceptance
1. With three of eight documents expired, the table lists five.
`;
