import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import type { Place, Secrets } from '../../engine/ports';
import { messageOf } from '../../model/errors';
import { widened, type Launch } from '../../adapters/exec/launch';
import { makeBox } from '../../adapters/exec/process';
import type { RunShell } from '../../adapters/exec/shell';
import { describeNotes, textsOf } from './notes';
import type { Twin } from './twin';

/** An agent's turn with `lineclear-site` on its PATH. Each use of that asks here for a reset, and then for the notes. */
export async function withTwin(
  twin: Twin,
  { shell, secrets }: { shell: RunShell; secrets: Secrets },
  launch: Launch,
  place: Place,
): ReturnType<RunShell['launch']> {
  /** The word is `begin`, or the command's exit code. Gives an exit code, then the text to show. */
  async function answer(word: string): Promise<string> {
    if (word === 'begin') return twin.begin(place, { check: true }).then(() => '0');
    const notes = twin.notes(Number(word));
    const failed = textsOf(notes, 'fault').length + textsOf(notes, 'by-hand').length > 0;
    return (
      Number(failed) +
      secrets.redact(
        describeNotes(notes)
          .map((line) => `[site] ${line}\n`)
          .join(''),
      )
    );
  }

  await answer('begin');
  const box = makeBox();
  const socket = join(box, 'engine.sock');
  let last: Promise<unknown> = Promise.resolve();
  const server = createServer((client) => {
    client
      .on('error', () => undefined)
      .once('data', (word) => {
        last = last.then(async () =>
          client.end(await answer(word.toString()).catch((error: unknown) => `1${messageOf(error)}\n`)),
        );
      });
  });
  await once(server.listen(socket), 'listening');
  try {
    const prepare: Launch['prepare'] = (surroundings) => {
      const { command, env } = launch.prepare(surroundings);
      const PATH = [dirname(twin.launcher), env?.PATH ?? surroundings.env.PATH].join(delimiter);
      return { command, env: { ...env, PATH, LINECLEAR_SITE: twin.launcher, LINECLEAR_ENGINE: socket } };
    };
    return await shell.launch({ ...widened(widened(launch, twin.access), { sockets: [socket] }), prepare }, place);
  } finally {
    server.close();
    await last;
    await rm(box, { recursive: true, force: true });
  }
}
