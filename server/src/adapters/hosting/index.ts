import { tryGit } from '../../repo/git';
import { addressOf } from './address';
import { createApi, type Api } from './api';
import { signIn, type SignIn } from './sign-in';

export interface Hosting {
  api: Api;
  signIn: SignIn;
}

/** Signs in to the service that the settings name. Sends nothing. `root` is the user's repository. */
export async function connect(
  settings: Parameters<typeof addressOf>[0],
  root: string,
  signal?: AbortSignal,
): Promise<Hosting> {
  const address = addressOf(settings, await tryGit(['remote', 'get-url', 'origin'], { cwd: root }));
  const signedIn = await signIn(address);
  return { api: createApi(address, signedIn, signal), signIn: signedIn };
}
