import { DENIED } from '../../../app/init/files';

/** The commands that only a person may run, as patterns that Claude Code and OpenCode both read. */
export const PERSONS_COMMANDS = [
  ...DENIED.flatMap((rule) => /^Bash\((.*)\)$/.exec(rule)?.[1] ?? []),
  '*lineclear* site setup*',
  'gh pr merge*',
  'tea pull* merge*',
  'tea pr merge*',
  ...['pulls', 'pull', 'pr'].map((word) => `tea ${word} m *`),
];
