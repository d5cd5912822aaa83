import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { makeBox } from '../exec/process';
import { startReaper } from '../exec/reaper';
import { toolServer, type Tools } from './tools';

export interface ServedTools {
  /** What an agent starts as its MCP server. */
  command: string[];
  socket: string;
  close(): Promise<void>;
}

const BRIDGE = "process.stdin.pipe(require('net').connect(process.argv[1])).pipe(process.stdout)";

/** The tools, for one turn. The engine answers over a socket, so the site's database and its password stay out of the sandbox. */
export async function serveTools(tools: Tools): Promise<ServedTools> {
  const box = makeBox();
  const reaper = startReaper(box);
  const socket = join(box, 'tools.sock');
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client.on('error', () => undefined));
    void toolServer(tools).connect(new StdioServerTransport(client, client));
  });
  await once(server.listen(socket), 'listening');
  return {
    // Inside the editor our own program is Electron.
    command: ['env', 'ELECTRON_RUN_AS_NODE=1', process.execPath, '-e', BRIDGE, socket],
    socket,
    async close() {
      server.close();
      for (const client of clients) client.destroy();
      await reaper.reap();
    },
  };
}
