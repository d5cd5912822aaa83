import * as z from 'zod';
import { messageOf, UserError } from '../system/errors';
import { isPublic } from './twin/addresses';
import { signalWithTimeout } from '../system/deadline';

export interface RestSite {
  /** The site's home address. */
  url: string;
  user: string;
  /** An application password. */
  password: string;
  signal?: AbortSignal;
}

export interface RestCall {
  query?: Record<string, string | number>;
  json?: unknown;
  /** A file to upload. */
  form?: FormData;
}

export interface Rest {
  /** `route` is such as `/wp/v2/pages`. Rejects with a `RestError`. */
  call<Reply>(method: 'GET' | 'POST' | 'PUT' | 'DELETE', route: string, call?: RestCall): Promise<Reply>;
  /** Every page of a collection. */
  list<Item>(route: string, query?: RestCall['query']): Promise<Item[]>;
}

export class RestError extends UserError {
  constructor(
    message: string,
    /** Undefined when the site did not answer. */
    readonly status?: number,
    /** WordPress's own, such as `rest_cannot_publish`. */
    readonly code?: string,
  ) {
    super(message);
  }

  /** Whether the same call may work later. */
  get outage(): boolean {
    return this.status === undefined || [408, 429, 502, 503, 504].includes(this.status);
  }
}

const LIMIT_MS = 120_000;
/** The most that WordPress gives at once. */
const PAGE_SIZE = 100;

const errorSchema = z.object({ code: z.string(), data: z.object({ status: z.number().min(400) }) });

/** A development site prints PHP's notices ahead of its JSON. */
function parseReply(text: string): unknown {
  for (const candidate of [text, text.slice(text.trimEnd().lastIndexOf('\n') + 1)]) {
    try {
      return JSON.parse(candidate.trim());
    } catch {
      continue;
    }
  }
  return undefined;
}

/** A site's REST API, signed in with an application password. It never follows a redirect, which could carry that away. */
export function restClient({ url, user, password, signal }: RestSite): Rest {
  if (new URL(url).protocol !== 'https:' && isPublic(url)) {
    throw new UserError(`${url} would get its password in the clear. Use its https address.`);
  }
  const authorization = `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

  async function send(
    method: string,
    route: string,
    { query, json, form }: RestCall = {},
  ): Promise<[unknown, Headers]> {
    // `/wp-json/` exists only with pretty permalinks.
    const address = new URL(url.replace(/\/*$/, '/'));
    for (const [name, value] of Object.entries({ rest_route: route, ...query })) {
      address.searchParams.set(name, String(value));
    }
    const what = `${method} ${route}`;
    let response: Response, text: string;
    try {
      response = await fetch(address, {
        method,
        redirect: 'manual',
        // Asked for JSON, WordPress keeps PHP's notices out of its reply.
        headers: {
          authorization,
          accept: 'application/json',
          ...(json !== undefined && { 'content-type': 'application/json' }),
        },
        body: json === undefined ? form : JSON.stringify(json),
        signal: signalWithTimeout(LIMIT_MS, signal),
      });
      text = await response.text();
    } catch (error) {
      signal?.throwIfAborted();
      throw new RestError(`${url} did not answer ${what}: ${messageOf((error as Error).cause ?? error)}`);
    }
    const { headers } = response;
    const reply = parseReply(text);
    // Once a plugin has printed anything, WordPress can set no header, and an error comes with 200.
    const status = (response.ok && errorSchema.safeParse(reply).data?.data.status) || response.status;
    const moved = status >= 300 && status < 400 && headers.get('location');
    if (moved) throw new RestError(`${url} redirects to ${moved.split('?')[0]}. Use the site's own address.`, status);
    if (status < 300 && reply !== undefined) return [reply, headers];
    const { code, message = 'it is no reply of the WordPress REST API.' } = (reply ?? {}) as Record<string, string>;
    throw new RestError(`${url} answered ${what} with ${status}: ${message.replace(/<[^>]*>/g, '')}`, status, code);
  }

  return {
    call: async (method, route, call) => (await send(method, route, call))[0] as never,
    async list<Item>(route: string, query?: RestCall['query']) {
      const items: Item[] = [];
      for (let page = 1; ; page++) {
        const [reply, headers] = await send('GET', route, { query: { ...query, per_page: PAGE_SIZE, page } }).catch(
          (error: unknown): [unknown, Headers] => {
            if (error instanceof RestError && error.code?.endsWith('invalid_page_number')) return [[], new Headers()];
            throw error;
          },
        );
        if (!Array.isArray(reply)) throw new RestError(`${url} answered GET ${route} with no list.`, 200);
        items.push(...(reply as Item[]));
        // With no header, only a short page shows the end.
        const pages = headers.get('x-wp-totalpages');
        if (pages === null ? reply.length !== PAGE_SIZE : !(page < Number(pages))) return items;
      }
    },
  };
}
