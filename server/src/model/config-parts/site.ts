import * as z from 'zod';
import { address, command, list, lowerCased, configSection, text } from './fields';

export const site = configSection({
  path: text.describe('The folder that holds wp-load.php.'),
  url: address.describe('Its home address. A site with any other is refused.'),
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
