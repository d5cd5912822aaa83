import { readSync } from 'node:fs';
import { parseEvent, type HookEvent } from '../../app/hook/event';
import type { Reply } from '../../app/hook/job';
import { respond } from '../../app/hook/respond';
import { messageOf } from '../../system/errors';

/** In the form that Claude Code and Codex read. */
function outputOf({ kind }: HookEvent, { forAgent: reason, forPerson: systemMessage }: Reply): object | undefined {
  if (reason === undefined) return systemMessage === undefined ? undefined : { systemMessage };
  if (kind === 'after-tool') return { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: reason } };
  const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
  return { decision: 'block', reason, systemMessage, ...(kind === 'before-tool' && { hookSpecificOutput: denial }) };
}

/** Node's streams take long to load, so they read only an input that would block. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let chunk = Buffer.alloc(65536), size; (size = readSync(0, chunk)) > 0; chunk = Buffer.alloc(65536))
      chunks.push(chunk.subarray(0, size));
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString();
}

async function answer(): Promise<object | undefined> {
  try {
    const input = await readInput();
    // The agents of a run have the run's own gates.
    const event = process.env.LINECLEAR_STAGE ? undefined : parseEvent(input);
    return event && outputOf(event, await respond(event));
  } catch (error) {
    const why = messageOf(error).replace(/[\s\p{Cc}]+/gu, ' ');
    return { systemMessage: `Lineclear could not check this, and lets the agent go on. ${why.trim().slice(0, 400)}` };
  }
}

/** Never fails: to an agent, exit code 2 means that it is sent back. */
export async function hook(): Promise<void> {
  const output = await answer();
  if (output) process.stdout.on('error', () => undefined).write(`${JSON.stringify(output)}\n`);
}
