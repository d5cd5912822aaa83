// The only way in to a hosted service. The token stays in this folder: callers get clients that use it.
import { tryGit } from '../../repo/git';
import { addressOf, type AddressSettings } from './address';
import { createApi, type Api } from './api';
import { originGit, type OriginGit } from './origin';
import { signIn } from './sign-in';

export interface Hosting {
  api: Api;
  openGit: () => Promise<OriginGit>;
  /** Where the token came from, for messages. */
  tokenSource: string;
}

/**
 * Signs in to the service that the settings name. Sends nothing. `root` is the user's repository.
 * A board gives its project's `forge`, whose token is sent to no other site.
 */
export async function connect(
  settings: AddressSettings,
  root: string,
  { signal, forge = settings }: { signal?: AbortSignal; forge?: AddressSettings } = {},
): Promise<Hosting> {
  const remote = await tryGit(['remote', 'get-url', 'origin'], { cwd: root });
  const address = addressOf(settings, remote);
  const signedIn = await signIn(address, addressOf(forge, remote).url);
  return {
    api: createApi(address, signedIn, signal),
    openGit: () => originGit(root, address.url, signedIn, signal),
    tokenSource: signedIn.source,
  };
}
