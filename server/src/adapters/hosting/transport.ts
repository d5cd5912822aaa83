import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../system/errors';
import { Outage } from '../../engine/outage';
import { Refused } from './errors';
import type { Address } from './protocol';
import type { SignIn } from './sign-in';
import { signalWithTimeout } from '../../system/deadline';

const TRIES = 3;
const TIMEOUT_MS = 60_000;
/** A rate limit that lifts sooner than this is sat out. */
const LONGEST_PAUSE_MS = 90_000;

export interface Call {
  method: string;
  url: string;
  body?: unknown;
  /** Whether it may be sent again when nobody knows if it arrived. */
  repeatable: boolean;
}

export type Send = (call: Call) => Promise<{ text: string; headers: Headers }>;

/** How long a rate limit lasts, if this reply is one. It is a 403 or 429, and lasts a minute when it gives no time. */
function limitedFor({ url }: Call, { status, headers }: Response, text: string): number | undefined {
  // GraphQL says it with a 200. A job's log may hold the same words.
  const isGraphLimit = url.endsWith('/graphql') && text.includes('"type":"RATE_LIMIT');
  if (status !== 403 && status !== 429 && !isGraphLimit) return undefined;
  const after = Number(headers.get('retry-after') ?? NaN);
  if (after >= 0) return after * 1000;
  const reset = Number(headers.get('x-ratelimit-reset') ?? NaN) * 1000;
  if (headers.get('x-ratelimit-remaining') === '0' && reset > 0) return Math.max(reset - Date.now(), 0) + 1000;
  return status === 429 || /rate limit/i.test(text) ? 60_000 : undefined;
}

function explanation(text: string): string {
  try {
    type Detail = string | { message?: string; field?: string; code?: string };
    const { message, errors } = JSON.parse(text) as { message?: string; errors?: Detail[] };
    // Many validation errors have a field and a code, and no message.
    const details = (errors ?? []).map((error) =>
      typeof error === 'string' ? error : (error.message ?? [error.field, error.code].filter(Boolean).join(' ')),
    );
    return [message, ...details].filter(Boolean).join(': ').slice(0, 500);
  } catch {
    return '';
  }
}

/** Sends one request, with its retries, and sorts a failure into `Outage` or `Refused`. */
export function transport(address: Address, { token, source }: SignIn, signal?: AbortSignal): Send {
  const service = `${address.protocol.title} at ${address.url}`;
  const headers = {
    authorization: `Bearer ${token}`,
    'user-agent': 'lineclear',
    'content-type': 'application/json',
    ...address.protocol.headers,
  };

  async function once({ method, url, body }: Call): Promise<{ response: Response; text: string } | Error> {
    try {
      const init = { method, headers, body: JSON.stringify(body), signal: signalWithTimeout(TIMEOUT_MS, signal) };
      const response = await fetch(url, init);
      // A 301 turns a POST into a GET, whose reply would pass for success.
      if (response.redirected && method !== 'GET' && !address.protocol.redirectsWrites)
        return new Error('it redirects elsewhere. Correct `forge.url` and `forge.repo`');
      return { response, text: (await response.text()).replaceAll(token, '[redacted]') };
    } catch (error) {
      signal?.throwIfAborted();
      const cause = (error as { cause?: { code?: string; message?: string } }).cause;
      return new Error(cause?.message || cause?.code || messageOf(error));
    }
  }

  return async (call) => {
    for (let tried = 1; ; tried++) {
      const result = await once(call);
      if (result instanceof Error || result.response.status >= 500) {
        const why = result instanceof Error ? result.message : `it answers ${result.response.status}`;
        if (!call.repeatable || tried === TRIES) throw new Outage(`${service} cannot be reached: ${why}.`);
        await sleep(500 * tried ** 2, undefined, { signal });
        continue;
      }
      const { response, text } = result;
      const pause = limitedFor(call, response, text);
      if (pause !== undefined) {
        const until = new Date(Date.now() + pause).toISOString().replace(/\.\d+Z/, 'Z');
        if (pause > LONGEST_PAUSE_MS || tried === TRIES) throw new Outage(`${service} limits requests until ${until}.`);
        await sleep(pause, undefined, { signal });
        continue;
      }
      if (response.ok) return { text, headers: response.headers };
      if (response.status === 401)
        throw new Outage(`${service} does not accept the token from ${source}: it has expired, or is wrong. Renew it.`);
      const what = `${call.method} ${new URL(call.url).pathname}`;
      const why = [response.status, explanation(text)].filter(Boolean).join(' ');
      const advice = response.status === 403 && address.protocol.adviceIn?.(response.headers);
      throw new Refused(`${service} refused ${what}: ${why}${advice ? `\n${advice}` : ''}`, response.status);
    }
  };
}
