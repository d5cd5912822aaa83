import { Outage } from '../../engine/outage';
import { Refused } from './errors';
import type { Address } from './protocol';
import { DOCUMENTS, expand, type ReadRoute, type Route, type Values } from './routes';
import type { SignIn } from './sign-in';
import { transport, type Send } from './transport';

/**
 * A hosted service's API, for one repository. `{owner}` and `{repo}` are filled in. Values that a route
 * does not name go into the query of a GET, and otherwise into the body. Every method rejects with `Outage` or `Refused`.
 */
export interface Api extends Address {
  call<Reply>(route: Route, values?: Values): Promise<Reply>;
  callWithHeaders<Reply>(route: ReadRoute): Promise<{ reply: Reply; headers: Headers }>;
  /** Every page of a list. `key` names the list where a page is an object. */
  list<Item>(route: ReadRoute, values?: Values, key?: string): Promise<Item[]>;
  text(route: ReadRoute, values?: Values): Promise<string>;
  graphql<Data>(document: keyof typeof DOCUMENTS, variables: Values): Promise<Data>;
}

/** In a `Link` header: the `page=2` of `<https://example.com/issues?page=2>; rel="next"`. */
const NEXT_PAGE_QUERY = /<[^>?]*\?([^>]*)>; *rel="next"/;

export function createApi(address: Address, signIn: SignIn, signal?: AbortSignal): Api {
  const send = transport(address, signIn, signal);

  function request(route: Route, values: Values = {}): ReturnType<Send> {
    const own = Object.entries({ owner: address.owner, repo: address.repo }).filter(([name]) =>
      route.includes(`{${name}}`),
    );
    const { method, path, rest } = expand(route, { ...values, ...Object.fromEntries(own) });
    const url = new URL(`${address.api}${path}`);
    if (method === 'GET') url.search = new URLSearchParams(rest as Record<string, string>).toString();
    const body = method === 'GET' || Object.keys(rest).length === 0 ? undefined : rest;
    return send({ method, url: url.href, body, repeatable: method !== 'POST' });
  }

  function parse(text: string): unknown {
    try {
      return text === '' ? undefined : JSON.parse(text);
    } catch {
      throw new Outage(`${address.api} does not answer as ${address.protocol.title} does. Check \`forge.url\`.`);
    }
  }

  return {
    ...address,
    call: async <Reply>(route: Route, values?: Values) => parse((await request(route, values)).text) as Reply,
    async callWithHeaders<Reply>(route: ReadRoute) {
      const { text, headers } = await request(route);
      return { reply: parse(text) as Reply, headers };
    },
    text: async (route, values) => (await request(route, values)).text,
    async graphql<Data>(document: keyof typeof DOCUMENTS, variables: Values) {
      const url = `${address.api.replace(/\/v3$/, '')}/graphql`;
      const { text } = await send({
        method: 'POST',
        url,
        body: { query: DOCUMENTS[document], variables },
        repeatable: true,
      });
      const { data, errors } = parse(text) as { data: Data; errors?: { message: string }[] };
      // GraphQL refuses with a 200.
      if (errors)
        throw new Refused(`${address.protocol.title} refused: ${errors.map(({ message }) => message).join(' ')}`, 200);
      return data;
    },
    async list<Item>(route: ReadRoute, values?: Values, key?: string) {
      const items: Item[] = [];
      // A service may cut the page size down to its own maximum, so a short page does not mean the last.
      let query: Values = { ...values, ...address.protocol.firstPage };
      for (;;) {
        const { text, headers } = await request(route, query);
        const page = parse(text) as Record<string, unknown> | null;
        const found = ((key === undefined ? page : page?.[key]) ?? []) as Item[];
        items.push(...found);
        // Only the link's query is taken: the token goes to no address that a reply names.
        const next = NEXT_PAGE_QUERY.exec(headers.get('link') ?? '')?.[1];
        if (found.length === 0) return items;
        if (next !== undefined) query = { ...query, ...Object.fromEntries(new URLSearchParams(next)) };
        // Some lists give a total, and no link.
        else if (items.length < Number(headers.get('x-total-count'))) query.page = Number(query.page) + 1;
        else return items;
      }
    },
  };
}
