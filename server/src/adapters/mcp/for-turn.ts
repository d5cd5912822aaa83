import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { serveSocket, type SocketServer } from '../exec/socket-server';
import { toolServer, type Tools } from './tools';

export interface ServedTools extends SocketServer {
  /** What an agent starts as its MCP server. */
  command: string[];
}

const BRIDGE = "process.stdin.pipe(require('net').connect(process.argv[1])).pipe(process.stdout)";

/** The tools, for one turn. The engine answers over a socket, so the site's database and its password stay out of the sandbox. */
export async function serveTools(tools: Tools): Promise<ServedTools> {
  const server = await serveSocket(
    (client) => void toolServer(tools).connect(new StdioServerTransport(client, client)),
  );
  // Inside the editor our own program is Electron.
  return { ...server, command: ['env', 'ELECTRON_RUN_AS_NODE=1', process.execPath, '-e', BRIDGE, server.socket] };
}
