import { execa } from 'execa';
import { UserError } from '../../system/errors';
import { resolveProgram } from '../../system/programs';
import type { Address } from './protocol';

export interface SignIn {
  token: string;
  /** Where it came from, for messages. */
  source: string;
}

/** Printable ASCII with no space, such as `ghp_abc123`. */
const TOKEN = /^[!-~]+$/;

/** `forgeUrl` is the site that `LINECLEAR_FORGE_TOKEN` is for, when a board may be on another. */
export async function signIn({ protocol, url }: Address, forgeUrl = url): Promise<SignIn> {
  // The editor names the site of the account whose token it passes.
  const isForgeSite = (process.env.LINECLEAR_FORGE_TOKEN_SITE || forgeUrl) === url;
  const names = [...(isForgeSite ? ['LINECLEAR_FORGE_TOKEN'] : []), ...protocol.tokenVariables(url)];
  for (const source of names) {
    const token = process.env[source]?.trim();
    // fetch's error for a header that it cannot send would quote the token.
    if (token && !TOKEN.test(token)) throw new UserError(`${source} holds more than a token. Set it again.`);
    if (token) return { token, source };
  }
  const program = protocol.tokenProgram;
  if (program) {
    const args = program.args(new URL(url).host);
    const { failed, stdout } = await execa(resolveProgram(program.name), args, { reject: false, timeout: 30_000 });
    if (!failed && TOKEN.test(stdout)) return { token: stdout, source: `\`${program.name}\`` };
  }
  const ways = `${program ? `Run \`${program.signIn}\`, or set` : 'Set'} ${names.join(' or ')}`;
  throw new UserError(`You are not signed in to ${protocol.title} at ${url}. ${ways}.`);
}
