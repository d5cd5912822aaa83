import { emailAddressesIn } from '../model/addresses';
import type { Config } from '../model/config';
import { UserError } from '../system/errors';
import { restClient, RestError } from './rest';
import type { LedgerEntry, BoardBackend } from '../adapters/boards/backend';
import { requestFrom, numberIn, type BoardPost } from '../adapters/boards/post';
import { commandName } from '../system/command-names';

const API = '/lineclear/v1';

/** A site with server/templates/board/lineclear-board.php. */
export function wordpressBoard({ url, user }: Config['board']): BoardBackend {
  const password = process.env.LINECLEAR_BOARD_PASSWORD?.trim();
  if (!url || !user) throw new UserError('A WordPress board needs `board.url` and `board.user` in the config.');
  if (!password) throw new UserError(`Set LINECLEAR_BOARD_PASSWORD to an application password of ${user} at ${url}.`);
  const rest = restClient({ url, user, password });

  function explain(error: unknown): never {
    if (!(error instanceof RestError)) throw error;
    if (error.code === 'rest_no_route')
      throw new UserError(
        `${url} has no Lineclear board. Install the plugin that ${commandName('board-plugin')} gives.`,
      );
    if (error.status === 401)
      throw new UserError(`${url} does not accept LINECLEAR_BOARD_PASSWORD for ${user}: it was revoked, or is wrong.`);
    if (error.code === 'rest_forbidden')
      throw new UserError(
        `${user} may not do that at ${url}. It takes an administrator, or for \`work\` and \`triage\` the role "Lineclear runner".`,
      );
    throw error;
  }
  const get = <Reply>(route: string, query = {}): Promise<Reply> =>
    rest.call<Reply>('GET', API + route, { query }).catch(explain);
  const post = <Reply>(route: string, json: object): Promise<Reply> =>
    rest.call<Reply>('POST', API + route, { json }).catch(explain);

  return {
    source: {
      name: url,
      idOf: numberIn,
      list: async () => (await rest.list<BoardPost>(`${API}/requests`).catch(explain)).map(requestFrom),
      read: (id) =>
        get<BoardPost>(`/requests/${id}`).then(requestFrom, (error: unknown) => {
          if (error instanceof RestError && error.code === 'lineclear_no_request') return undefined;
          throw error;
        }),
      audience: async (id) => ({
        addresses: emailAddressesIn((await get<string[]>(`/requests/${id}/audience`)).join('\n')),
      }),
    },
    ledger: {
      // A page cache in front of the site must not answer for it.
      read: async (collection, key = '') =>
        new Map(
          Object.entries(await get<Record<string, LedgerEntry>>(`/ledger/${collection}`, { key, now: Date.now() })),
        ),
      append: (collection, key, entry) => post<boolean>(`/ledger/${collection}`, { key, page: entry }),
      claim: async (details) => (await post<{ id: number | null }>('/claims', details)).id?.toString(),
    },
  };
}
