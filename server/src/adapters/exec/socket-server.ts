import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { makePrivateFolder } from './process';
import { startReaper } from './reaper';

export interface SocketServer {
  /** The socket's path, to open in a command's sandbox. */
  socket: string;
  close(): Promise<void>;
}

/** Lets a sandboxed command talk to the engine. The socket is removed when the engine ends, however it ends. */
export async function serveSocket(onClient: (client: Socket) => void): Promise<SocketServer> {
  const box = makePrivateFolder();
  const reaper = startReaper(box);
  const socket = join(box, 'engine.sock');
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client.on('error', () => undefined).on('close', () => clients.delete(client)));
    onClient(client);
  });
  await once(server.listen(socket), 'listening');
  return {
    socket,
    async close() {
      server.close();
      for (const client of clients) client.destroy();
      await reaper.reap();
    },
  };
}
