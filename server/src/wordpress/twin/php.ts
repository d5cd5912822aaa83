import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../system/errors';
import { assetPath } from '../../adapters/assets';
import { timerDelay } from '../../system/deadline';

export interface Install {
  /** The folder with `wp-load.php`. */
  path: string;
  /** On a network, this picks the site. Without it, a network boots its main site. */
  url?: string;
  /** The PHP program and its first arguments. `php` on PATH by default. */
  php?: readonly string[];
  /** How long one script may take. */
  seconds?: number;
}

/** A script that runs once gains nothing from OPcache, which stops PHP where it cannot write its lock. */
const SETTINGS = ['display_errors=stderr', 'memory_limit=-1', 'opcache.enable=0'];
const DEFAULT_SECONDS = 1800;

/** The script finds its input in `$input`, and returns its result. An `Exception` is its way to refuse. */
export type Script = ({ file: string } | { code: string }) & {
  input?: unknown;
  /** Defined before WordPress loads, such as `WP_INSTALLING`. */
  constants?: Record<string, string | number | boolean>;
  /** Files to load before WordPress. */
  before?: string[];
  env?: Record<string, string>;
  signal?: AbortSignal;
};

/** WordPress could not reach its database, or PHP ended with no answer. Starting the site may mend this. */
export class SiteDown extends UserError {}

/** A file in `server/templates/wordpress`. */
export const phpFile = (name: string): string => assetPath('server/templates/wordpress', name);

/** A PHP expression for a value. */
export const phpValue = (value: unknown): string =>
  `json_decode( '${JSON.stringify(value).replace(/['\\]/g, '\\$&')}', true )`;

/** What a web server would tell PHP about a visit to this address. */
export function serverVariables(url: string): Record<string, string> {
  const { host, hostname, port, protocol, pathname } = new URL(url);
  const secure = protocol === 'https:';
  return {
    HTTP_HOST: host,
    SERVER_NAME: hostname,
    SERVER_PORT: port || (secure ? '443' : '80'),
    SERVER_PROTOCOL: 'HTTP/1.1',
    REQUEST_METHOD: 'GET',
    REQUEST_URI: pathname.replace(/\/?$/, '/'),
    REMOTE_ADDR: '127.0.0.1',
    ...(secure && { HTTPS: 'on' }),
  };
}

/** Runs a script inside the booted install, outside any sandbox. Rejects with a `UserError` that says what PHP said. */
export async function runPhp<Result>(install: Install, script: Script): Promise<Result> {
  if (!existsSync(join(install.path, 'wp-load.php'))) {
    throw new UserError(`There is no WordPress in ${install.path}. Name the folder that holds wp-load.php.`);
  }
  return execute(install, script, `WordPress in ${install.path}`);
}

/** Runs one of the scripts in `database/`, which boot no WordPress. */
export function onDatabase<Result>(
  { php, seconds }: Pick<Install, 'php' | 'seconds'>,
  name: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<Result> {
  return execute({ php, seconds }, { file: phpFile(`database/${name}.php`), input, signal }, 'The database');
}

export function describePhp({ php }: Pick<Install, 'php'>): Promise<{ version: string; extensions: string[] }> {
  const code = "return array( 'version' => PHP_VERSION, 'extensions' => get_loaded_extensions() );";
  return execute({ php }, { code }, 'PHP');
}

async function execute<Result>(
  { path, url, php = ['php'], seconds = DEFAULT_SECONDS }: Partial<Install>,
  script: Script,
  what: string,
): Promise<Result> {
  const { env, signal, ...job } = script;
  const mark = `lineclear-${randomUUID()}:`;
  const server = url ? serverVariables(url) : {};
  const [program = 'php', ...first] = php;
  const child = execa(program, [...first, ...SETTINGS.flatMap((setting) => ['-d', setting]), phpFile('run.php')], {
    cwd: path,
    env,
    input: JSON.stringify({ input: null, constants: {}, before: [], ...job, path, mark, server }),
    reject: false,
    cancelSignal: signal,
  });
  let timedOut = false;
  // Not execa's `timeout`, which goes on waiting while a wrapper's own child holds the pipes.
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill('SIGKILL');
    [child.stdout, child.stderr].forEach((stream) => stream.destroy());
  }, timerDelay(seconds));
  const { stdout, stderr, code, exitCode } = await child.finally(() => clearTimeout(timer));
  signal?.throwIfAborted();
  if (timedOut) {
    throw new UserError(
      `${what} did not answer within ${seconds} seconds. Check that \`${php.join(' ')}\` runs, and that the database answers.`,
    );
  }
  if (code === 'ENOENT') throw new UserError(`\`${program}\` was not found. Install PHP, or name it in \`site.php\`.`);
  const line = stdout.split(mark)[1]?.split('\n')[0];
  if (line === undefined) {
    const said = `${stdout}\n${stderr}`.replace(/<[^>]*>|\s+/g, ' ').trim();
    throw new SiteDown(
      `${what} stopped before it had answered (exit ${exitCode ?? 'by a signal'}). ${said.slice(-600) || 'It may not be installed, or may have no site at this address.'}`,
    );
  }
  const { result, error, down } = JSON.parse(line) as { result: Result; error?: string; down?: boolean };
  if (error !== undefined) throw new (down ? SiteDown : UserError)(`${what}: ${error}`);
  return result;
}
