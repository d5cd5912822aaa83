import { delimiter, dirname } from 'node:path';
import type { Place } from '../../engine/ports';
import { messageOf } from '../../system/errors';
import { withMoreAccess, type Launch } from '../../adapters/exec/launch';
import type { RunShell } from '../../adapters/exec/shell';
import { serveSocket } from '../../adapters/exec/socket-server';
import { describeNotes, textsOf } from './notes';
import type { Twin } from './twin';

/** An agent's turn with `lineclear-site` on its PATH. Each use of that asks here for a reset, and then for the notes. */
export async function withTwin(
  twin: Twin,
  shell: RunShell,
  launch: Launch,
  place: Place,
): ReturnType<RunShell['launch']> {
  /** The request is `begin`, or the command's exit code. The answer is an exit code of one digit, then the text to show. */
  async function answer(request: string): Promise<string> {
    if (request === 'begin') return twin.reset(place, { isCheck: true }).then(() => '0');
    const notes = [...twin.notes(Number(request)), ...(await twin.endBrowsing()).notes];
    const failed = textsOf(notes, 'fault').length + textsOf(notes, 'by-hand').length > 0;
    return Number(failed) + twin.asSiteLines(describeNotes(notes));
  }

  await answer('begin');
  let queue: Promise<unknown> = Promise.resolve();
  const server = await serveSocket((client) =>
    client.once('data', (request) => {
      queue = queue.then(async () =>
        client.end(await answer(request.toString()).catch((error: unknown) => `1${messageOf(error)}\n`)),
      );
    }),
  );
  try {
    const prepare: Launch['prepare'] = (surroundings) => {
      const { command, env } = launch.prepare(surroundings);
      const PATH = [dirname(twin.launcher), env?.PATH ?? surroundings.env.PATH].join(delimiter);
      return { command, env: { ...env, PATH, LINECLEAR_SITE: twin.launcher, LINECLEAR_ENGINE: server.socket } };
    };
    return await shell.launch(
      { ...withMoreAccess(withMoreAccess(launch, twin.access), { sockets: [server.socket] }), prepare },
      place,
    );
  } finally {
    await server.close();
    await queue;
  }
}
