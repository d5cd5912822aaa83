import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { SiteUnavailable, type DocsPage, type DocsSite, type FetchedDraft } from '../../engine/site';
import type { Config } from '../../model/config';
import { messageOf, UserError } from '../../system/errors';
import { describeDocsSite } from '../guidance';
import { restClient, RestError, type Rest } from '../rest';
import { sha256 } from '../../system/text';
import { signalWithTimeout } from '../../system/deadline';
import { gitOnTexts } from '../../repo/git';

const PASSWORD = 'LINECLEAR_DOCS_PASSWORD';

interface Post {
  id: number;
  link: string;
  status: string;
  title: { raw?: string };
  content: { raw?: string; rendered: string };
}
interface Media {
  source_url: string;
  media_details?: { original_image?: string };
}

/** As a visitor would get it. */
async function download(url: string, signal?: AbortSignal): Promise<Buffer | undefined> {
  const response = await fetch(url, { signal: signalWithTimeout(60_000, signal) }).catch(() => undefined);
  return response?.ok ? Buffer.from(await response.arrayBuffer()) : undefined;
}

/**
 * A file is named by its content, so a run that is resumed finds what it uploaded, and nobody can guess its address.
 * It is attached to the draft, since WordPress lists an unattached upload to any visitor.
 */
async function upload(rest: Rest, draft: number, path: string, bytes: Buffer): Promise<string> {
  const slug = `lineclear-${sha256(bytes).slice(0, 16)}`;
  const form = new FormData();
  form.set('file', new Blob([new Uint8Array(bytes)]), slug + extname(path));
  form.set('post', String(draft));
  const [known] = await rest.list<Media>('/wp/v2/media', { slug });
  const { source_url: url, media_details: details } =
    known ?? (await rest.call<Media>('POST', '/wp/v2/media', { form }));
  // WordPress serves a smaller copy of a very large picture.
  return details?.original_image ? new URL(details.original_image, url).href : url;
}

async function diffOf(live: string, proposed: string): Promise<string> {
  const args = ['diff', '--no-index', '--no-color', '--no-ext-diff', '--no-prefix'];
  return (await gitOnTexts(args, { live: `${live}\n`, proposed: `${proposed}\n` })).replace(/\n$/, '');
}

/** The site that `docs.target: wordpress` delivers to. No call here names any status but `draft`. */
export function wordpressDocs({ url = '', user = '', type }: Config['docs'], signal?: AbortSignal): DocsSite {
  const route = `/wp/v2/${type}`;
  function connect(): Rest {
    const password = process.env[PASSWORD];
    if (password) return restClient({ url, user, password, signal });
    throw new UserError(`Set ${PASSWORD} to an application password of ${user} on ${url}.`);
  }

  async function deliver({ request, slug, title, markdown, images }: DocsPage, project: string): Promise<FetchedDraft> {
    const { imagesIn, textOf, toHtml, withImages } = await import('./html');
    const rest = connect();
    // Two products may share a docs site, an account and a request's id.
    const owner = sha256(project).slice(0, 12);
    const mark = `<!-- lineclear:${owner}:${encodeURIComponent(request).replaceAll('-', '%2D')} -->`;
    const escapedTitle = title.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

    const { id: author } = await rest.call<{ id: number }>('GET', '/wp/v2/users/me');
    const drafts = await rest.list<Post>(route, {
      status: 'draft,pending',
      author,
      search: 'lineclear:',
      context: 'edit',
    });
    const ours = drafts.find(({ content }) => content.raw?.includes(mark));
    const { id } =
      ours ??
      (await rest.call<Post>('POST', route, { json: { title: escapedTitle, content: mark, slug, status: 'draft' } }));
    const urls: string[] = [];
    for (const { path, bytes } of images) urls.push(await upload(rest, id, path, bytes));
    const html = withImages(toHtml(markdown), urls);
    await rest.call('POST', `${route}/${id}`, { json: { title: escapedTitle, content: `${html}\n${mark}` } });

    // Nothing below rests on what the site answered above. The random word gets past a cache.
    const fetched = await rest.call<Post>('GET', `${route}/${id}`, { query: { context: 'edit', _: randomUUID() } });
    const content = fetched.content.raw ?? '';
    const [live] = await rest.list<Post>(route, { slug, status: 'publish' });
    return {
      id,
      url: `${url.replace(/\/+$/, '')}/wp-admin/post.php?post=${id}&action=edit`,
      status: fetched.status,
      title: textOf(fetched.title.raw ?? ''),
      text: textOf(content),
      sentText: textOf(html),
      // An image that the site put in by itself is not ours to fetch.
      images: await Promise.all(
        imagesIn(content).map(async (src) => ({
          url: src,
          bytes: urls.includes(src) ? await download(src, signal) : undefined,
        })),
      ),
      live: live && {
        url: live.link,
        diff: await diffOf(textOf(live.content.rendered), textOf(fetched.content.rendered)),
      },
    };
  }

  return {
    guidance: describeDocsSite,
    async obstacle() {
      try {
        const rest = connect();
        const { capabilities } = await rest.call<{ capabilities: Record<string, boolean> }>('GET', '/wp/v2/users/me', {
          query: { context: 'edit' },
        });
        await rest.call('GET', route, { query: { status: 'draft', context: 'edit', per_page: 1 } });
        return capabilities.upload_files
          ? undefined
          : `${user} may not upload files on ${url}. Give that account \`upload_files\`.`;
      } catch (error) {
        const refused = error instanceof RestError && [400, 401, 403].includes(error.status ?? 0);
        return `${messageOf(error)}${refused ? ` Check \`docs.user\` and ${PASSWORD}, and that the account may edit ${type}.` : ''}`;
      }
    },
    // The page has passed the gate's own reading, so its writer could not mend a refusal by the site.
    deliver: (page, project) =>
      deliver(page, project).catch((error: unknown) => {
        throw error instanceof UserError ? new SiteUnavailable(error.message) : error;
      }),
  };
}
