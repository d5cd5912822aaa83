import { randomUUID } from 'node:crypto';
import { constants, existsSync, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import type { SiteConfig } from '../../model/config-schema';
import { UserError } from '../../system/errors';
import { commonVariables } from '../../adapters/exec/environment';
import { readOptional } from '../../adapters/exec/home';
import { makePrivateFolder, startProcess } from '../../adapters/exec/process';
import { startReaper } from '../../adapters/exec/reaper';
import { programAt, type DatabaseConnection, type SiteLocation, type TwinSource } from './inspect';
import { sha256, splitWords } from '../../system/text';
import { cached } from '../supplies/cache';

const USUAL_FOLDERS = ['/usr/sbin', '/usr/libexec', '/opt/homebrew/bin', '/usr/local/bin', '/usr/local/mysql/bin'];

const START_SECONDS = 300;

/** Enough for WordPress and its test suites, and nothing that reaches a file or the undo log. */
const RIGHTS =
  'SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, ALTER, INDEX, REFERENCES, LOCK TABLES, CREATE TEMPORARY TABLES, CREATE VIEW, SHOW VIEW';

/** Nothing in a twin is worth keeping through a crash. */
const SETTINGS = `
  --skip-innodb-doublewrite --innodb-flush-log-at-trx-commit=0 --innodb-flush-method=nosync --loose-debug-no-sync
  --loose-innodb-log-file-size=32M --loose-mysqlx=OFF`;
const SERVING = `
  --skip-networking --server-id=1 --log-bin=log --binlog-format=ROW --binlog-row-image=MINIMAL --sync-binlog=0
  --max-allowed-packet=1G --innodb-buffer-pool-size=512M --character-set-server=utf8mb4 --performance-schema=OFF`;

const firstOf = (names: string[], folders: string[]): string | undefined =>
  names.map((name) => which.sync(name, { path: folders.join(delimiter), nothrow: true })).find(Boolean) ?? undefined;

export const findServerProgram = ({ local }: SiteLocation): string | undefined =>
  local?.mysqld ?? firstOf(['mariadbd', 'mysqld'], [process.env.PATH ?? '', ...USUAL_FOLDERS]);

export function serverProgram(site: SiteLocation, { mysqld, wordpress }: SiteConfig, project: string): string {
  const found = mysqld === undefined ? findServerProgram(site) : programAt(project, mysqld);
  if (found !== undefined && existsSync(found)) return found;
  throw new UserError(
    `The twin needs a database server of its own, and ${mysqld ?? 'mariadbd or mysqld'} was not found. Install MariaDB or MySQL, name its server in \`site.mysqld\`, or set \`site.${wordpress ? 'database: sqlite' : 'mode: in-place'}\`.`,
  );
}

/** The server program for a twin's database. There is none in place, or on SQLite. */
export function serverFor(
  site: SiteLocation,
  settings: SiteConfig,
  facts: TwinSource,
  project: string,
): string | undefined {
  if (!facts.database) return facts.mysqld;
  const [inPlace, { sqlite }] = [settings.mode === 'in-place', facts.database];
  if (inPlace && sqlite) throw new UserError('A site on SQLite is always copied. Remove `site.mode`.');
  return inPlace || sqlite ? undefined : serverProgram(site, settings, project);
}

export interface DatabaseServer {
  /** For the engine alone. */
  root: DatabaseConnection;
  /** For WordPress. */
  twin: DatabaseConnection;
  stop(): Promise<void>;
}

const commonFlags = (data: string, temp: string): string[] => [
  '--no-defaults',
  `--datadir=${data}`,
  `--tmpdir=${temp}`,
  ...splitWords(SETTINGS),
];
const userFlag = (): string => `--user=${userInfo().username}`;

function installCommand(program: string, data: string, temp: string): string[] {
  const real = realpathSync.native(program);
  const home = dirname(dirname(real));
  const near = ['bin', 'scripts'].map((name) => join(home, name));
  const installer = /maria/i.test(real) && firstOf(['mariadb-install-db', 'mysql_install_db'], near);
  const common = commonFlags(data, temp);
  return installer
    ? [installer, ...common, `--basedir=${home}`, '--auth-root-authentication-method=normal', '--skip-test-db']
    : [program, ...common, userFlag(), '--initialize-insecure'];
}

/** Making an empty server's files takes longer than all the rest of its start, so they are made once for each program. */
async function copyEmptyData(program: string, to: string, make: (data: string) => Promise<void>): Promise<void> {
  const key = sha256(`${realpathSync.native(program)} ${statSync(program).ctimeMs} ${SETTINGS}`).slice(0, 12);
  await cp(await cached('empty-database', key, make), to, { recursive: true, mode: constants.COPYFILE_FICLONE });
}

/** An empty server with its data in `folder`, on a socket only. It ends with this process, however that dies. */
export async function startDatabase(program: string, folder: string, signal: AbortSignal): Promise<DatabaseServer> {
  const box = makePrivateFolder();
  const reaper = startReaper(box);
  const [socket, log, first] = [join(box, 'mysql.sock'), join(folder, 'server.log'), join(folder, 'first.sql')];
  const account = (user: string): DatabaseConnection => ({
    host: 'localhost',
    port: 0,
    socket,
    user,
    password: randomUUID(),
    name: 'twin',
    flags: 0,
  });
  const [root, twin] = [account('root'), account('twin')];
  const launch = (command: string[], name: string): Promise<string | undefined> => {
    mkdirSync(join(box, name));
    const child = startProcess(command, {
      cwd: folder,
      env: { ...commonVariables(), ...reaper.mark },
      box: join(box, name),
    });
    if (name === 'serve' && child.pid) reaper.watch(child.pid);
    const said = Promise.all([text(child.stdout), text(child.stderr)]);
    return child.ended.then(async ({ exit }) => (exit === 0 ? undefined : (await said).join('\n') + readOptional(log)));
  };
  const refuse = (said: string): never => {
    throw new UserError(
      `The twin's database server, ${program}, did not start${timedOut ? ` within ${START_SECONDS} seconds` : ''}. Name another in \`site.mysqld\`.\n${said.trim().slice(-1500)}`,
    );
  };

  let timedOut = false;
  const end = (): void => void reaper.reap();
  const timer = setTimeout(() => ((timedOut = true), end()), START_SECONDS * 1000);
  signal.addEventListener('abort', end);

  try {
    mkdirSync(join(folder, 'files'), { recursive: true });
    await copyEmptyData(program, join(folder, 'data'), async (data) => {
      const failure = await launch(installCommand(program, data, box), 'install');
      signal.throwIfAborted();
      if (failure !== undefined || timedOut) refuse(failure ?? '');
    });

    const statements = [
      `ALTER USER root@localhost IDENTIFIED BY '${root.password}'`,
      `CREATE USER twin@localhost IDENTIFIED BY '${twin.password}'`,
      'CREATE DATABASE twin',
      `GRANT ${RIGHTS} ON twin.* TO twin@localhost`,
    ];
    writeFileSync(first, statements.map((statement) => `${statement};\n`).join(''), { mode: 0o600 });
    const files = [
      `--socket=${socket}`,
      `--init-file=${first}`,
      `--log-error=${log}`,
      `--secure-file-priv=${join(folder, 'files')}`,
    ];
    let ended: string | undefined;
    void launch(
      [program, ...commonFlags(join(folder, 'data'), box), userFlag(), ...splitWords(SERVING), ...files],
      'serve',
    ).then((said) => (ended = said ?? ''));
    while (!readOptional(log).includes('ready for connections')) {
      if (ended !== undefined) refuse(ended);
      await sleep(20, null, { signal });
    }
    rmSync(first);
    return { root, twin, stop: () => reaper.reap() };
  } catch (error) {
    await reaper.reap();
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', end);
  }
}
