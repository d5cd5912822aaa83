/** What the agent files of 1.0 say that is no longer so, and what stands in its place. */
const OUTDATED: [said: string | RegExp, now: string][] = [
  [/^- the work needs a change to existing logic, or the extension point turns out to have no effect;\r?\n/m, ''],
  [', or the request is a bug report;', ';'],
  ['own eye: a bug report, a security', 'own eye: a security'],
  [
    'The gates have shown that the change is additive, that the tests pass, and that each check needs the new code.',
    'The gates have held the change to its spec.',
  ],
  ["Put the logic in the spec's new files.", 'Put the logic where the spec says.'],
];

/** An agent file's prose for a prompt. One that was never upgraded would tell its agent to refuse fixes and edits. */
export const withoutOutdated = (body: string): string =>
  OUTDATED.reduce((text, [said, now]) => text.replace(said, now), body).trim();
