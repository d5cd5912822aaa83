import assert from 'node:assert/strict';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { requestsSchema } from '../../server/src/record/board';

/** A triage turn of the scripted agent. Each entry is an id, its votes and its duplicates. */
export const shortlist = (...entries) =>
  JSON.stringify({
    shortlist: entries.map(([id, votes, ...duplicates], index) => ({
      id,
      votes,
      duplicates,
      score: 90 - index,
      fit: 'high',
      additive: 'likely',
      reasons: [`Many want ${id}.`],
    })),
  });

export async function rowsOf(project) {
  const { stdout, stderr, exitCode } = await project.cli(['requests', '--json']);
  assert.equal(exitCode, 0, stderr);
  return Object.fromEntries(requestsSchema.parse(JSON.parse(stdout)).map((row) => [row.id, row]));
}

export const statesOf = async (project) =>
  Object.fromEntries(Object.values(await rowsOf(project)).map(({ id, state }) => [id, state]));

export async function succeeds(project, ...args) {
  const { stdout, stderr, exitCode } = await project.cli(args);
  assert.equal(exitCode, 0, stdout + stderr);
  return stdout;
}

export async function refuses(project, args, pattern, options) {
  const { stdout, stderr, exitCode } = await project.cli(args, options);
  assert.equal(exitCode, 2, stdout + stderr);
  assert.match(stderr, pattern);
}

/** A scripted project whose commands all get these variables. */
export function signedIn(project, env) {
  const withEnv = (command) => (args, options) => command(args, { ...options, env: { ...env, ...options?.env } });
  return { ...project, env, cli: withEnv(project.cli), json: withEnv(project.json) };
}

/** A real SMTP server on loopback. It refuses the `refused`, and for the `dropped` cuts the line once it has the message. */
export async function startSmtp() {
  const smtp = { received: [], refused: new Set(), dropped: new Set() };
  const sockets = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ password }, _, done) =>
      done(password === 'mail-password' ? null : new Error('Wrong password'), { user: 1 }),
    onRcptTo: ({ address }, _, done) => done(smtp.refused.has(address) ? new Error('No such mailbox') : null),
    async onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      smtp.received.push({ to, text: await text(stream) });
      if (smtp.dropped.has(to[0])) sockets.at(-1).destroy();
      else done();
    },
  });
  server.server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const notices = {
    smtp: `smtp://127.0.0.1:${server.server.address().port}`,
    user: 'help',
    from: 'Greeter <help@maker.example>',
    product: 'Greeter',
  };
  return Object.assign(smtp, {
    notices,
    env: { LINECLEAR_SMTP_PASSWORD: 'mail-password' },
    stop: () => server.close(),
  });
}

/** Takes an open request to `pr_opened`, with no run. */
export async function deliver({ board, humanActions }, id, title) {
  await board.claim(id, await humanActions.move(id, 'pick', { title }), { claim: 'test' });
  await board.release(id, 'test', 'deliver', {});
}
