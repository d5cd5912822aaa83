import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { annotations } from '../../adapters/mcp/tools';
import { UserError } from '../../system/errors';
import { conversationFolder, removeConversation } from './conversation';
import { readDiskState } from './disk-state';
import type { Plan } from './event';
import { startJob, type Reply } from './job';
import { placeOf, type Place } from './place';

type ToolResult = { content: { type: 'text'; text: string }[] };

/** Each call stands alone, and finds the project's allowance anew. */
async function answer(cwd: string, ask: (place: Place, folder: string) => Promise<Reply>): Promise<ToolResult> {
  const place = placeOf(cwd);
  if (!place) throw new UserError(`${cwd} is not in a git repository.`);
  const folder = conversationFolder(place, randomUUID());
  const { forAgent, forPerson } = await ask(place, folder).finally(() => removeConversation(folder));
  return { content: [{ type: 'text', text: [forAgent, forPerson].filter(Boolean).join('\n\n') }] };
}

function planOf(cwd: string, path?: string, text?: string): Plan {
  if (path && !text) return { file: resolve(cwd, path) };
  if (text && !path) return { text };
  throw new UserError('Give either `path` or `text`.');
}

/** The hook's two checks, for an agent that has MCP and no hooks. */
export function addHookTools(server: McpServer, cwd: string): void {
  server.registerTool(
    'check_plan',
    {
      description:
        'Checks what a plan says about the code, and lists the statements that the code contradicts. Call it before you show a plan.',
      inputSchema: {
        path: z.string().optional().describe('A Markdown file'),
        text: z.string().optional().describe('The plan itself, if it is in no file'),
      },
      annotations,
    },
    ({ path, text }, { signal }) =>
      answer(cwd, (place, folder) =>
        startJob({ do: 'report-plan', place, folder, plan: planOf(cwd, path, text) }, signal),
      ),
  );
  server.registerTool(
    'prove_changes',
    {
      description:
        'Proves the uncommitted changes in a sandboxed copy. It lists broken or lost tests, secrets, and changed lines that no test holds. Call it before you say that work is done.',
      annotations: { readOnlyHint: false, destructiveHint: false },
    },
    ({ signal }) =>
      answer(cwd, async (place, folder) => {
        const disk = readDiskState(place);
        if (disk.isClean) return { forPerson: 'Nothing is uncommitted, so nothing was proved.' };
        return startJob({ do: 'report-changes', place, folder, disk }, signal);
      }),
  );
}
