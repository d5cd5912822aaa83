// Written by `lineclear site setup`. It lies outside Kimaki's package, so an update of Kimaki leaves it alone.

const OPENING = 'The user is reading your messages from inside Discord';

/** Kimaki's prompt teaches worktrees, tunnels and schedules that this site does not have. It comes last in its block. */
function shorten(block) {
  const start = block.lastIndexOf(OPENING);
  if (start < 0) return block;
  const theirs = block.slice(start);
  const session = /session ID is: (\S+)/.exec(theirs)?.[1];
  return [
    `${block.slice(0, start)}You are answering in a Discord thread, through Kimaki. Write short Markdown.`,
    'Give each bash call a brief `description`, and `hasSideEffect: true` if it changes anything.',
    'To ask something, finish your text first and then call `question`.',
    ...(session ? [`Send a file with \`kimaki upload-to-discord --session ${session} FILE\`.`] : []),
    ...(theirs.match(/^Your current .* ID is: .*$/gm) ?? []),
  ].join('\n');
}

export const BridgePrompt = async () => ({
  'experimental.chat.system.transform': async (_input, { system }) => {
    system.splice(0, system.length, ...system.map(shorten));
  },
});
