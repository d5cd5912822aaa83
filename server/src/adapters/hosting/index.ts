import { tryGit } from '../../repo/git';
import { addressOf } from './address';
import { createApi, type Api } from './api';
import { signIn, type SignIn } from './sign-in';

export interface Hosting {
  api: Api;
  signIn: SignIn;
}

type Settings = Parameters<typeof addressOf>[0];

/**
 * Signs in to the service that the settings name. Sends nothing. `root` is the user's repository.
 * A board gives its project's `forge`, whose token is offered to no other site.
 */
export async function connect(
  settings: Settings,
  root: string,
  { signal, forge = settings }: { signal?: AbortSignal; forge?: Settings } = {},
): Promise<Hosting> {
  const remote = await tryGit(['remote', 'get-url', 'origin'], { cwd: root });
  const address = addressOf(settings, remote);
  const signedIn = await signIn(address, addressOf(forge, remote).url);
  return { api: createApi(address, signedIn, signal), signIn: signedIn };
}
