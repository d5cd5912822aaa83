import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { authentication, window } from 'vscode';
import { decodeSource } from '../../server/src/system/read-text';
import { CONFIG } from './projects';

const SCOPES = ['repo'];
const NAMES_GITHUB = /^[^#\n]*\b(?:kind|forge|board)["']?\s*:\s*["']?github\b/im;

async function usesGitHub(project: string): Promise<boolean> {
  const files = [CONFIG, CONFIG.replace('.yml', '.local.yml')];
  const texts = await Promise.all(files.map((file) => readFile(join(project, file)).then(decodeSource, () => '')));
  return texts.some((text) => NAMES_GITHUB.test(text));
}

/**
 * The editor's GitHub account, if the person has let Lineclear use it. Nobody is made to sign in: VS Code only offers
 * it in the Accounts menu. The command line sends the token to no other site than the one named beside it.
 */
export async function forgeEnvironment(project: string, present: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  if (present.LINECLEAR_FORGE_TOKEN || !(await usesGitHub(project))) return {};
  const session = await authentication.getSession('github', SCOPES).then(undefined, () => undefined);
  return session
    ? { LINECLEAR_FORGE_TOKEN: session.accessToken, LINECLEAR_FORGE_TOKEN_SITE: 'https://github.com' }
    : {};
}

export async function signInToGitHub(): Promise<void> {
  const { account } = await authentication.getSession('github', SCOPES, { createIfNone: true });
  void window.showInformationMessage(
    `Lineclear uses the account ${account.label} where the forge or the board is GitHub.`,
  );
}
