import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../../system/errors';
import { webGroup } from '../facts';
import { readIfExists, template } from '../files';
import type { SetupPlan } from '../plan';
import { inSystem, isStaged, type AgentSite } from '../record';
import { canStartServices, runProgram } from '../system';

const HEADING = '# Written by `lineclear site setup`, which overwrites changes.\n';

/** A network in subfolders serves each site's admin and assets from the one install. */
const SUBFOLDERS =
  'if (!-e $request_filename) { rewrite /wp-admin$ $uri/ permanent; rewrite ^/[^/]+(/wp-(?:admin|content|includes)/.*|/[^/]+\\.php)$ $1 last; }';

function portOf({ choices: { listen, skipSsl } }: AgentSite): string {
  const port = listen?.split(':')[1];
  return port && port !== (skipSsl ? '80' : '443') ? `:${port}` : '';
}

export const serverUrl = (site: AgentSite): string =>
  `http${site.choices.skipSsl ? '' : 's'}://${site.choices.domain}${portOf(site)}`;

/** nginx, PHP-FPM and the certificate. */
export function planWebServer(plan: SetupPlan): void {
  const { site } = plan;
  const { domain = '', listen, skipSsl, email, multisite, subdomain, webUser = 'www-data' } = site.choices;
  const certificate = inSystem(`etc/letsencrypt/live/${domain}/fullchain.pem`);
  const lacksCertificate = !skipSsl && !existsSync(certificate);
  if (lacksCertificate && (listen || !canStartServices())) {
    throw new UserError(
      `No certificate can be fetched without nginx running on port 80. Put one at ${certificate}, or use --skip-ssl.`,
    );
  }
  const php =
    (existsSync('/etc/php') ? readdirSync('/etc/php') : []).findLast((version) =>
      existsSync(`/etc/php/${version}/fpm`),
    ) ?? 'VERSION';
  const socket = inSystem(`run/php/${domain}.sock`);
  const pool = template('pool.conf', { name: domain, user: webUser, group: webGroup(site), socket });
  if (isStaged()) plan.folder(dirname(socket));
  plan.file(inSystem(`etc/php/${php}/fpm/pool.d/${domain}.conf`), pool);

  const tls = `ssl_certificate "${certificate}";\n\tssl_certificate_key "${dirname(certificate)}/privkey.pem";\n\tssl_protocols TLSv1.2 TLSv1.3;`;
  const addresses = listen ? [listen] : skipSsl ? ['80', '[::]:80'] : ['443', '[::]:443'];
  const values = {
    listen: [
      ...addresses.map((address) => `listen ${address}${skipSsl ? '' : ' ssl'};`),
      ...(skipSsl ? [] : [tls]),
    ].join('\n\t'),
    names: subdomain ? `${domain} *.${domain}` : domain,
    network: multisite && !subdomain ? SUBFOLDERS : '',
    ...{ root: site.path, socket, port: portOf(site) },
  };
  // Until there is a certificate, only its challenge is served.
  const servers = [!skipSsl && !listen && 'nginx-http.conf', !lacksCertificate && 'nginx-site.conf'];
  const text = HEADING + servers.flatMap((name) => (name ? template(name, values) : [])).join('\n');
  const [file = '', link = ''] = ['available', 'enabled'].map((kind) => inSystem(`etc/nginx/sites-${kind}/${domain}`));
  if (readIfExists(file)?.startsWith(HEADING) === false)
    throw new UserError(`${file} is not Lineclear's. Move it away, or use --wp-path.`);
  plan.file(file, text);
  if (!lstatSync(link, { throwIfNoEntry: false })) {
    plan.add(`Link ${link}`, () => {
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(file, link);
    });
  }

  const units = ['nginx', `php${php}-fpm`];
  plan.restarts.push(`systemctl restart mariadb ${units.join(' ')}`);
  if (!canStartServices())
    return void plan.notes.push('No service was started here. Start or reload nginx and PHP-FPM.');
  const reload = async (): Promise<void> => {
    await runProgram(['nginx', '-t']);
    await runProgram(['systemctl', 'reload-or-restart', ...units]);
  };
  plan.once('web-server', [text, pool], `Reload ${units.join(' and ')}`, reload, true);
  if (subdomain && !skipSsl)
    plan.notes.push(`Subdomains need a wildcard certificate at ${certificate}, which takes certbot's DNS challenge.`);
  if (!lacksCertificate) return;
  const account = email ? ['--email', email] : ['--register-unsafely-without-email'];
  const certbot = [
    'certbot',
    'certonly',
    '--non-interactive',
    '--agree-tos',
    ...account,
    '--deploy-hook',
    'systemctl reload nginx',
  ];
  const fetch = (): Promise<void> =>
    runProgram([...certbot, '--webroot', '-w', site.path, '--cert-name', domain, '-d', domain]);
  plan.add(`Fetch a certificate for ${domain} from Let's Encrypt, agreeing to its terms`, fetch, true);
}
