import * as z from 'zod';
import { address, command, list, lowerCased, configSection, text } from './fields';

/** Any other value of `wordpress`, or entry of `plugins`, is a folder. */
export const CORE_RELEASE = /^(latest|\d+(\.\d+){1,2}(-(beta|RC)\d+)?)$/;
export const PLUGIN_RELEASE = /^[a-z\d][a-z\d_-]*(@\w[\w.+-]*)?$/;

/** YAML reads `7.0` as the number 7. */
function asRelease(value: unknown): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? value.toFixed(1) : String(value);
  return lowerCased(value) === 'latest' ? 'latest' : value;
}

const fields = configSection({
  wordpress: z
    .preprocess(asRelease, text.meta({ type: ['string', 'number'] }))
    .optional()
    .describe('For a twin from nothing: a version, `latest`, or a folder with a copy of WordPress.'),
  plugins: list(text, 'With `wordpress`: the plugins that yours needs, each a slug, `slug@version` or a folder.'),
  database: z
    .preprocess(lowerCased, z.enum(['mysql', 'sqlite']))
    .optional()
    .describe('With `wordpress`. Default: `mysql` where MariaDB or MySQL is installed, else `sqlite`.'),
  test_library: text.optional().describe("A folder with WordPress's test library. Default: it is fetched."),
  path: text.optional().describe('For a twin of your own site: the folder that holds wp-load.php.'),
  url: address.optional().describe('Its home address. A site with any other is refused.'),
  start: command('Starts the site when it is down. A site of Local needs none.'),
  php: text.optional().describe("Its PHP program. Default: Local's for this site, else `php`."),
  mode: z
    .preprocess(lowerCased, z.enum(['copy', 'in-place']))
    .default('copy')
    .describe('`copy` works on a throwaway twin. `in-place` uses its own database.'),
  allow_hosts: list(
    text.toLowerCase().regex(/^(\*\.)?[\w.-]+(:\d+)?$/, 'must be a host, such as `api.example.com`.'),
    'Outside hosts that WordPress may reach in tests and checks.',
  ),
  health: list(
    text.regex(/^https?:\/\/[\w.-]+(:\d{1,5})?([/?]\S*)?$/, 'must be an address.'),
    'Addresses of outside services to probe. They never block.',
  ),
  mysqld: text.optional().describe("The twin's database server. Default: Local's, else `mariadbd` or `mysqld`."),
  chromium: text.optional().describe('The browser for screenshots. Default: Chromium, Chrome, Edge or Brave.'),
});

export const site = fields.superRefine(({ wordpress, plugins, database, path, url, start, mode }, context) => {
  const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
  const [forBlank, forOwn] = [
    { plugins: plugins[0], database },
    { path, url, start, mode: mode === 'in-place' || undefined },
  ].map((keys) => Object.entries(keys).flatMap(([key, value]) => (value === undefined ? [] : key)));
  if (wordpress !== undefined) {
    for (const key of forOwn ?? [])
      refuse(key, 'is for a site of your own, and `wordpress` builds one. Remove either.');
  } else if (path === undefined && url === undefined) {
    context.addIssue({
      code: 'custom',
      message: 'needs `wordpress`, such as `latest`, or the `path` and `url` of a site.',
    });
  } else {
    if (path === undefined) refuse('path', 'is missing. Give the folder that holds wp-load.php.');
    if (url === undefined) refuse('url', "is missing. Give the site's home address.");
    for (const key of forBlank ?? []) refuse(key, 'goes with `wordpress`. A twin of your site has those of the site.');
  }
});
