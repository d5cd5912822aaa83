import { createHash } from 'node:crypto';
import * as z from 'zod';
import { parseJsonWith } from '../../adapters/runtimes/state';
import { signalWithTimeout } from '../../system/deadline';
import { messageOf, UserError } from '../../system/errors';
import { sha256 } from '../../system/text';
import { newestOf, VERSION } from '../versions';
import { cached, cachedNames, filesOfZip, writeAll } from './cache';

const DOWNLOAD_MS = 600_000;

/** wordpress.org gave no answer, which says nothing about what was asked for. */
class Unreachable extends UserError {}

const version = z.string().regex(/^\w[\w.+-]*$/);
const checksums = z.object({ files: z.record(z.string(), z.object({ sha256: z.string().or(z.array(z.string())) })) });

/** `LINECLEAR_WORDPRESS_ORG` names a mirror, which stands for both hosts. */
async function get(host: 'api' | 'downloads', path: string, what: string, signal: AbortSignal): Promise<Buffer> {
  const url = (process.env.LINECLEAR_WORDPRESS_ORG?.replace(/\/+$/, '') || `https://${host}.wordpress.org`) + path;
  const unreachable = (why: string): never => {
    signal.throwIfAborted();
    throw new Unreachable(
      `${what} is not in the cache, and ${new URL(url).host} cannot be reached: ${why}. Try again, or name a folder that holds it in \`site\`.`,
    );
  };
  const failed = (error: unknown): never => unreachable(messageOf((error as Error).cause ?? error));
  const response = await fetch(url, { signal: signalWithTimeout(DOWNLOAD_MS, signal) }).catch(failed);
  if (response.status === 404) throw new UserError(`wordpress.org has no ${what}. Correct \`site\`, or name a folder.`);
  if (!response.ok) unreachable(`it answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer().catch(failed));
}

function understood<Schema extends z.ZodType>(answer: Buffer, schema: Schema, what: string): z.output<Schema> {
  const parsed = parseJsonWith(answer.toString(), schema);
  if (parsed === undefined) throw new Unreachable(`wordpress.org's answer about ${what} cannot be read. Try again.`);
  return parsed;
}

/** What wordpress.org calls the newest. Without a connection, the newest that the cache holds. */
async function newest(kind: string, ask: () => Promise<string>): Promise<string> {
  return ask().catch((error: unknown) => {
    const held = newestOf(cachedNames(kind).filter((name) => VERSION.test(name)));
    if (error instanceof Unreachable && held) return held;
    throw error;
  });
}

const mismatch = (what: string): UserError =>
  new UserError(`The download of ${what} does not match wordpress.org's checksum. Nothing was kept. Try again.`);

/** The folder with this release of WordPress, or with the `latest`. */
export async function coreRelease(wanted: string, signal: AbortSignal): Promise<string> {
  const offers = z.object({ offers: z.tuple([z.object({ current: version })], z.unknown()) });
  const latest = async (): Promise<string> =>
    understood(await get('api', '/core/version-check/1.7/', 'WordPress', signal), offers, 'WordPress').offers[0]
      .current;
  // The first release of a series has two numbers.
  const release = wanted === 'latest' ? await newest('core', latest) : wanted.replace(/^(\d+\.\d+)\.0$/, '$1');
  return cached('core', release, async (folder) => {
    const [what, path] = [`WordPress ${release}`, `/release/wordpress-${release}.zip`];
    const sum = await get('downloads', `${path}.sha1`, what, signal);
    const zip = await get('downloads', path, what, signal);
    if (createHash('sha1').update(zip).digest('hex') !== sum.toString().trim()) throw mismatch(what);
    await writeAll(folder, filesOfZip(zip, what));
  });
}

/** The folder with a plugin of the directory, in this version or its newest. */
export async function pluginRelease(slug: string, wanted: string | undefined, signal: AbortSignal): Promise<string> {
  let file = `${slug}.${wanted}.zip`;
  async function latest(): Promise<string> {
    const query = new URLSearchParams({ action: 'plugin_information', 'request[slug]': slug });
    const answer = await get('api', `/plugins/info/1.2/?${query.toString()}`, `plugin ${slug}`, signal);
    const found = understood(answer, z.object({ version, download_link: z.url() }), slug);
    // A plugin that tags no releases has a file with no version in its name.
    file = new URL(found.download_link).pathname.replace(/.*\//, '');
    return found.version;
  }
  const release = wanted ?? (await newest(`plugins/${slug}`, latest));
  return cached(`plugins/${slug}`, release, async (folder) => {
    const what = `plugin ${slug} ${release}`;
    const listing = await get('downloads', `/plugin-checksums/${slug}/${release}.json`, what, signal);
    const sums = understood(listing, checksums, what).files;
    const files = filesOfZip(await get('downloads', `/plugin/${file}`, what, signal), what);
    const isListed = ([path, bytes]: [string, Uint8Array]): boolean =>
      [sums[path]?.sha256].flat().includes(sha256(Buffer.from(bytes)));
    if (files.size === 0 || ![...files].every(isListed)) throw mismatch(what);
    await writeAll(folder, files);
  });
}
