import { PERSONS_COMMANDS } from '../../../model/persons-commands';

/** The commands that only a person may run, as patterns that Claude Code and OpenCode both read. */
export const DENIED_COMMANDS = [
  ...PERSONS_COMMANDS,
  '*lineclear* site setup*',
  'gh pr merge*',
  'tea pull* merge*',
  'tea pr merge*',
  ...['pulls', 'pull', 'pr'].map((word) => `tea ${word} m *`),
];
