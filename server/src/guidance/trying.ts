import type { RunRole } from '../workflows/names';
import { code } from './quote';

/** A `command` runtime has this on its PATH. */
export const TRY_COMMAND = 'lineclear-try';
/** An agent program gets this MCP tool, since a role that only reads has no shell there. */
export const TRY_TOOL = 'try_gates';

export function describeTrying(role: RunRole, isCommand: boolean): string {
  const isScope = role === 'scope';
  const how = isCommand
    ? `run ${code(isScope ? `${TRY_COMMAND} <<'END_OF_ANSWER'` : TRY_COMMAND)} in your shell${isScope ? ', with your whole answer on standard input' : ''}`
    : `call the tool ${code(TRY_TOOL)}${isScope ? ' with your whole answer' : ''}`;
  return (
    `Before you answer, try your gates: ${how}. The engine runs them as it will afterwards` +
    `${isScope ? '' : ', on the files as you have them, which can take minutes'}. Mend what it finds and try again, a few ` +
    'times at most. A try spends no attempt and is no verdict, so still give your whole answer at the end.'
  );
}
