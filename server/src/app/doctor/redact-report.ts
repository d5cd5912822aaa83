import { homedir, hostname } from 'node:os';
import { LOOPBACK } from '../../adapters/exec/boundary';
import { readRemote } from '../../adapters/hosting/address';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { PROVIDERS } from '../../adapters/runtimes/vendors';
import { createSecrets } from '../../adapters/secrets';
import { isMapping } from '../../model/yaml';
import { tryGit } from '../../repo/git';
import { secretsOf } from '../session';
import type { Diagnosis } from '.';
import type { OpenedProject } from '../run/inputs';

type Mask = [name: string, mask: string];

/** The settings whose text is shown. Any other text may be a command, an address or a name. */
export const PLAIN_SETTINGS = ['kind', 'model', 'vendor', 'mode', 'target'];

/** `someone@example.com` */
const EMAIL = /(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)+/g;
/** `https://shop.example.com/wp-json` */
const ADDRESS = /\bhttps?:\/\/[^\s"'`)]*[^\s"'`).,;:]/g;
/** `ann` in `/Users/ann/bin` or `/mnt/c/Users/ann/bin` */
const USER_FOLDER = /(?<=[\\/](?:Users|home)[\\/])[^\\/\n]+/g;
/** The account in a Bedrock model's name: `arn:aws:bedrock:us-east-1:123456789012:…` */
const AWS_ACCOUNT = /(?<=:)\d{12}(?=:)/g;
/** What a path, a host or `owner/name` has, and a plain word such as `main` has not. */
const SEPARATOR = /\w[./]\w/;
const REGEX_SYNTAX = /[\\^$.*+?()[\]{}|]/g;

/** A check's line may quote a setting. Its key stands in for it. */
function settingMasks(value: unknown, keys: string[] = []): Mask[] {
  if (Array.isArray(value)) return value.flatMap((entry) => settingMasks(entry, keys));
  if (isMapping(value))
    return Object.entries(value).flatMap(([key, entry]) =>
      settingMasks(entry, keys[0] === 'references' ? keys : [...keys, key]),
    );
  const key = keys.at(-1) ?? '';
  if (typeof value !== 'string' || PLAIN_SETTINGS.includes(key)) return [];
  return key === 'reviewer' || SEPARATOR.test(value) ? [[value, `<${keys.join('.')}>`]] : [];
}

async function projectMasks({ repository, config }: OpenedProject): Promise<Mask[]> {
  const origin = readRemote((await tryGit(['remote', 'get-url', 'origin'], { cwd: repository.root })) ?? '');
  const agentHosts = Object.values(config.runtimes).flatMap((runtime) =>
    runtime && runtime.kind !== 'command' ? (RUNTIMES[runtime.kind].signIn(runtime.model).access.hosts ?? []) : [],
  );
  const usual = ['github.com', ...LOOPBACK, ...Object.values(PROVIDERS).flatMap((provider) => provider?.hosts ?? [])];
  const hosts = [origin.url, config.forge.url, ...agentHosts.map((host) => `tcp://${host}`)]
    .flatMap((url) => URL.parse(url ?? '')?.hostname ?? [])
    .filter((host) => !usual.includes(host));
  return [
    [repository.root, '<repository>'],
    [origin.repo ?? '', '<owner/name>'],
    ...hosts.map((host): Mask => [host, '<host>']),
    ...settingMasks(config),
  ];
}

/** Takes out secrets, and what names the user, their machine, their project and their servers. */
export async function redacted(text: string, { project }: Diagnosis): Promise<string> {
  const secrets = project
    ? await secretsOf(project.project, project.config)
    : createSecrets({ files: [], env: process.env });
  const masks: Mask[] = [
    ...(project ? await projectMasks(project) : [[process.cwd(), '<repository>'] satisfies Mask]),
    [homedir(), '~'],
    [hostname(), '<this machine>'],
  ];
  // The longest goes first, since it may hold a shorter one.
  const named = masks.filter(([name]) => name.length > 1).sort(([a], [b]) => b.length - a.length);
  let plain = secrets.redact(text).replace(ADDRESS, '<address>').replace(EMAIL, '<e-mail address>');
  for (const [name, mask] of named)
    plain = plain.replace(new RegExp(`(?<![\\w-])${name.replace(REGEX_SYNTAX, '\\$&')}(?![\\w-])`, 'gi'), mask);
  return plain.replace(USER_FOLDER, '<user>').replace(AWS_ACCOUNT, '<account>');
}
