import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';
import { TRY_TOOL } from '../../guidance/trying';
import { serveSocket, type SocketServer } from '../exec/socket-server';
import type { Tries } from '../runtimes/tries';
import { annotations, emptyServer, toolServer, type Tools } from './tools';

interface ServedTools extends SocketServer {
  /** What an agent starts as its MCP server. */
  command: string[];
}

const BRIDGE = "process.stdin.pipe(require('net').connect(process.argv[1])).pipe(process.stdout)";

/** The tools, for one turn. The engine answers over a socket, so the site's database and its password stay out of the sandbox. */
export async function serveTools(tools: Tools | undefined, tries: Tries | undefined): Promise<ServedTools> {
  const server = await serveSocket((client) => {
    const mcp = tools ? toolServer(tools) : emptyServer();
    if (tries) addTryTool(mcp, tries);
    void mcp.connect(new StdioServerTransport(client, client));
  });
  // Inside the editor our own program is Electron.
  return { ...server, command: ['env', 'ELECTRON_RUN_AS_NODE=1', process.execPath, '-e', BRIDGE, server.socket] };
}

function addTryTool(server: McpServer, { takesAnswer, run }: Tries): void {
  const description =
    'Runs the gates of your stage on your work as it stands, and says what they find. It is no verdict.';
  const report = async (answer: string): Promise<{ content: { type: 'text'; text: string }[] }> => ({
    content: [{ type: 'text', text: (await run(answer)).report }],
  });
  const inputSchema = { answer: z.string().describe('Your whole answer, as you would give it.') };
  if (takesAnswer)
    server.registerTool(TRY_TOOL, { description, inputSchema, annotations }, ({ answer }) => report(answer));
  else server.registerTool(TRY_TOOL, { description, inputSchema: {}, annotations }, () => report(''));
}
