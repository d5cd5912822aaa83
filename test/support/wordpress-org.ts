// What a twin from nothing downloads, on loopback and on disk.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { globSync } from 'tinyglobby';

export const DEBIAN_CORE = '/usr/share/wordpress';

/** Has npm take the SQLite driver from the cache that `scripts/components.js` fills. */
export const OFFLINE_NPM = {
  npm_config_cache: fileURLToPath(new URL('../../.components/npm-cache', import.meta.url)),
  npm_config_offline: 'true',
};

const sum = (kind, bytes) => createHash(kind).update(bytes).digest('hex');

export function zipOf(top, files) {
  const entries = Object.entries(files).map(([path, text]) => [`${top}/${path}`, Buffer.from(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 }));
}

/** Debian's WordPress, without the scripts that no test here loads. */
export function debianCoreFiles() {
  const paths = globSync('**', { cwd: DEBIAN_CORE, ignore: ['**/js/**', 'wp-content/plugins/**', 'wp-config.php'] });
  return Object.fromEntries(paths.map((path) => [path, readFileSync(`${DEBIAN_CORE}/${path}`)]));
}

/** A server with wordpress.org's addresses and answers. `answers` holds them by address, and `asked` the requests so far. */
export async function startWordPressOrg() {
  const [answers, asked] = [new Map(), []];
  const server = createServer((request, response) => {
    const address = decodeURIComponent(request.url);
    asked.push(address);
    response.writeHead(answers.has(address) ? 200 : 404).end(answers.get(address) ?? '{"error":"Plugin not found."}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    ...{ answers, asked, url: `http://127.0.0.1:${server.address().port}` },
    releaseCore(version, files) {
      const [path, zip] = [`/release/wordpress-${version}.zip`, zipOf('wordpress', files)];
      const offer = {
        response: 'upgrade',
        download: `https://downloads.wordpress.org${path}`,
        current: version,
        version,
      };
      answers.set(path, zip).set(`${path}.sha1`, sum('sha1', zip));
      answers.set('/core/version-check/1.7/', JSON.stringify({ offers: [offer], translations: [] }));
    },
    releasePlugin(slug, version, files) {
      const path = `/plugin/${slug}.${version}.zip`;
      const sums = Object.entries(files).map(([name, text]) => [
        name,
        { md5: sum('md5', text), sha256: sum('sha256', text) },
      ]);
      answers.set(path, zipOf(slug, files));
      answers.set(
        `/plugin-checksums/${slug}/${version}.json`,
        JSON.stringify({ plugin: slug, version, files: Object.fromEntries(sums) }),
      );
      answers.set(
        `/plugins/info/1.2/?action=plugin_information&request[slug]=${slug}`,
        JSON.stringify({ slug, version, download_link: `https://downloads.wordpress.org${path}` }),
      );
    },
    stop: () => server.close().closeAllConnections(),
  };
}
