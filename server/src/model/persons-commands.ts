/** The commands that only a person may run, as patterns, however the program is started: by name, by path, by npx or node. */
export const PERSONS_COMMANDS = ['lineclear', 'lineclear.js'].flatMap((program) =>
  [
    'pick*',
    'requeue*',
    'done*',
    'remember*',
    'notify-requesters*',
    'site restore*',
    'resume *--answer*',
    'resume *--waive*',
    'resume *--approve*',
    'resume *--decline*',
    'run *--allow-edits*',
    'prove *--allow-edits*',
  ].map((command) => `*${program} ${command}`),
);
