// A message that sends a person to a command names it through this module, in the words of the interface that they use.

/** The extension sets this for each process that it starts. */
export const FROM_EDITOR = { LINECLEAR_INTERFACE: 'editor' };

/** The palette's title for each command of the command line. */
export const PALETTE_TITLES = {
  'board-plugin': 'Show WordPress Board Plugin',
  calibrate: 'Calibrate on a Commit',
  cancel: 'Cancel Run',
  discard: 'Discard Run',
  doctor: 'Check Set-Up (Doctor)',
  done: 'Mark Request Done',
  drill: 'Drill the Gates',
  init: 'Set Up Pipeline',
  lint: 'Lint Project',
  'notify-requesters': 'Notify Requesters',
  pick: 'Pick Request',
  prove: 'Prove This Commit',
  'prove --working-tree': 'Prove My Changes',
  remember: 'Remember a Correction',
  'remember --from': 'Keep Corrections from a Run',
  requests: 'Open Request',
  requeue: 'Requeue Request',
  resume: 'Resume Run',
  revise: 'Revise Request',
  run: 'Run Request',
  runs: 'Show Run',
  schedule: 'Schedule Triage and Work',
  'site agent': 'Start Site Agent',
  'site restore': 'Restore Site Backups',
  'site setup': 'Set Up WordPress Site for Agents',
  smoke: 'Try Your Agents (Smoke)',
  work: 'Build the Queue',
} as const;
export type Command = keyof typeof PALETTE_TITLES;

const isFromEditor = (): boolean => process.env.LINECLEAR_INTERFACE === FROM_EDITOR.LINECLEAR_INTERFACE;

/** For the end of a line, to be copied: `lineclear resume hide-1`, or `"Lineclear: Resume Run"`, which asks for the rest. */
export function commandLine(command: Command, ...args: string[]): string {
  return isFromEditor() ? `"Lineclear: ${PALETTE_TITLES[command]}"` : ['lineclear', command, ...args].join(' ');
}

/** The same, for the middle of a sentence. */
export function commandName(command: Command, ...args: string[]): string {
  return isFromEditor() ? commandLine(command) : `\`${commandLine(command, ...args)}\``;
}

/** For flags that the palette does not offer. The extension puts the command line on the PATH of the editor's terminals. */
export function terminalCommand(args: string): string {
  return `\`lineclear ${args}\`${isFromEditor() ? " (in the editor's terminal)" : ''}`;
}
