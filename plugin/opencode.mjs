// OpenCode has no hook that can hold an agent at its stop. So the findings go to the idle session as a new message.
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const HOOK = fileURLToPath(new URL('hook.sh', import.meta.url));
const WRITING_TOOLS = ['write', 'edit', 'multiedit', 'patch', 'apply_patch'];

export const Lineclear = async ({ client, directory }) => {
  /** The sessions whose next message is ours. */
  const sentBack = new Set();
  /** The sessions that are at work on a message of ours. */
  const mending = new Set();
  /** Each session's proof, while it runs. */
  const stops = new Map();

  async function tell(id, name, fields) {
    const child = spawn('sh', [HOOK], { stdio: ['pipe', 'pipe', 'ignore'] }).on('error', () => {});
    const event = { session_id: id, cwd: directory, hook_event_name: name, ...fields };
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
    const reply = JSON.parse((await text(child.stdout)) || '{}');
    if (reply.systemMessage) await client.tui.showToast({ body: { message: reply.systemMessage, variant: 'info' } });
    return reply;
  }

  /** A subagent's changes are proved when its parent stops. */
  const isSubagent = async (id) => Boolean((await client.session.get({ path: { id } })).data?.parentID);

  async function stop(id) {
    if (await isSubagent(id)) return;
    const { info, parts = [] } = (await client.session.messages({ path: { id } })).data?.at(-1) ?? {};
    // The person interrupted it, or the model failed.
    if (info?.role !== 'assistant' || info.error) return;
    const words = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    const { reason } = await tell(id, 'Stop', { last_assistant_message: words, stop_hook_active: mending.has(id) });
    if (!reason) return;
    sentBack.add(id);
    const model = { providerID: info.providerID, modelID: info.modelID };
    const body = { agent: info.agent, model, parts: [{ type: 'text', text: reason }] };
    await client.session.promptAsync({ path: { id }, body });
  }

  async function prompt(id) {
    if (sentBack.delete(id)) return mending.add(id);
    mending.delete(id);
    await stops.get(id);
    if (!(await isSubagent(id))) await tell(id, 'UserPromptSubmit');
  }

  async function afterTool({ tool, sessionID, args }, result) {
    if (!WRITING_TOOLS.includes(tool)) return;
    const { hookSpecificOutput } = await tell(sessionID, 'PostToolUse', { tool_name: tool, tool_input: args });
    if (hookSpecificOutput) result.output += `\n\n${hookSpecificOutput.additionalContext}`;
  }

  const report = (error) => {
    const message = `Lineclear could not check this, and lets the agent go on. ${error.message}`;
    return client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {});
  };
  return {
    'chat.message': ({ sessionID }) => prompt(sessionID).catch(report),
    'tool.execute.after': (call, result) => afterTool(call, result).catch(report),
    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID;
      if (type !== 'session.idle' || stops.has(id)) return;
      const proof = stop(id).catch(report);
      stops.set(id, proof);
      await proof;
      stops.delete(id);
    },
  };
};
