import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Capture, Place, Secrets } from '../../engine/ports';
import { SiteUnavailable, type SiteUse } from '../../engine/site';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf } from '../../model/errors';
import type { Boundary, Environment } from '../exec/boundary';
import { readOptional } from '../exec/home';
import type { Launch } from '../exec/launch';
import { startReaper } from '../exec/reaper';
import type { RunShell } from '../exec/shell';
import { copyOf } from './copy';
import { serverProgram } from './database-server';
import { inPlace as holdInPlace } from './in-place';
import type { Facts, Located } from './inspect';
import { Mirror } from './mirror';
import { CODE_FOLDERS, entriesOf, type Mount } from './mounts';
import { describeNotes, readNotes, textsOf, type Note } from './notes';
import { pendingFiles } from './pending';
import { phpFile, serverVariables } from './php';
import { surround, writeLauncher } from './programs';
import { contentOf, freeAddress, hostOf, writeRoot, type Address } from './root';

export interface TwinOptions {
  site: Located;
  settings: SiteConfig;
  facts: Facts;
  mounts: Mount[];
  project: string;
  /** The twin's own folder goes in here. */
  parent: string;
  nest: string;
  sandboxed: boolean;
  shell: RunShell;
  secrets: Secrets;
  signal: AbortSignal;
}

export interface Round extends Pick<Launch, 'label' | 'onOutput'> {
  /** A program and its arguments, or a PHP check. */
  command: readonly string[];
  env?: Environment;
  use: SiteUse;
  writable?: string[];
}

/** A WordPress beside the user's: their core, plugins and settings, with the checkout's code and an address of its own. */
export interface Twin {
  address: Address;
  launcher: string;
  /** Writable in a round, and emptied before each. */
  log: string;
  access: Partial<Boundary>;
  /** Brings back the first state, with this checkout's code. */
  begin(place: Place, use: SiteUse): Promise<void>;
  notes(): Note[];
  /** One command, between `begin` and the putting back that in-place mode needs. */
  run(round: Round, place: Place): Promise<Capture & { changed: string[] }>;
  mark(): Promise<void>;
  close(): Promise<void>;
}

export async function startTwin(options: TwinOptions): Promise<Twin> {
  const { site, settings, facts, mounts, project, sandboxed, shell, signal } = options;
  const inPlace = settings.mode === 'in-place';
  const mysqld = inPlace ? '' : serverProgram(site, settings, project);
  mkdirSync(options.parent, { recursive: true });
  const folder = realpathSync(mkdtempSync(join(options.parent, 'twin-')));
  // It holds a copy of the user's data, so it goes when this process does.
  const reaper = startReaper(folder);
  const [root, log, id] = [join(folder, 'site'), join(folder, 'log'), randomUUID()];
  const content = join(root, 'wp-content');
  const address = await freeAddress(facts, inPlace);
  const mirror = new Mirror(content);
  let checkout = project;

  const listing = contentOf({
    facts,
    mounts,
    checkout: () => checkout,
    code: sandboxed ? 'link' : 'copy',
    uploads: inPlace ? 'link' : 'copy',
  });
  const [database, files] = await Promise.allSettled([
    inPlace
      ? holdInPlace(site, facts)
      : copyOf({ site, facts, address, mysqld, folder: join(folder, 'database'), signal }),
    mirror.create(listing),
  ]);
  const close = async (): Promise<void> => {
    mirror.close();
    if (database.status === 'fulfilled') await database.value.close();
    await reaper.reap();
  };
  if (database.status === 'rejected' || files.status === 'rejected') {
    await close();
    throw database.status === 'rejected' ? database.reason : (files as PromiseRejectedResult).reason;
  }
  const keeper = database.value;
  const { connection } = keeper;
  writeRoot(root, { facts, address, connection, inPlace, keepKeys: settings.allow_hosts.length > 0 });
  const launcher = writeLauncher(folder, address, connection.socket);
  mkdirSync(log);

  const real = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));
  const codeIn = (place: (kind: Mount['kind']) => string): string[] =>
    real(CODE_FOLDERS.flatMap((kind) => entriesOf(place(kind)).map((name) => join(place(kind), name))));
  const theirCode = real(mounts.map(({ kind, name }) => join(facts.folders[kind], name)));
  const borrowed = codeIn((kind) => join(content, kind)).filter((path) => !path.startsWith(project));
  const coreNames = entriesOf(root).filter((name) => name !== 'wp-content');
  const core = real([root, facts.core].flatMap((home) => coreNames.map((name) => join(home, name))));
  const vendors = [...facts.loaders.map(dirname), ...real([join(content, 'vendor')])];
  const access = {
    ...keeper.access,
    writable: [content, log, ...(keeper.access.writable ?? [])],
    readable: [
      folder,
      phpFile(''),
      facts.core,
      facts.content,
      ...real([facts.folders.uploads]),
      ...borrowed,
      ...vendors,
    ],
    hosts: [...settings.allow_hosts, ...(keeper.access.hosts ?? [])],
  };
  // With no sandbox, the twin's server is the proxy that refuses a plugin's own HTTP client.
  const direct = [
    '127.0.0.1',
    'localhost',
    ...settings.allow_hosts.map((host) => host.replace(/^\*\.|:\d+$/g, '')),
  ].join();
  const proxy = `http://127.0.0.1:${address.port}`;
  const proxies = {
    http_proxy: proxy,
    https_proxy: proxy,
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    no_proxy: direct,
    NO_PROXY: direct,
  };

  const unavailable = (error: unknown): never => {
    throw signal.aborted ? error : new SiteUnavailable(messageOf(error));
  };

  const begin: Twin['begin'] = async (place, { check, newCode = {} }) => {
    checkout = realpathSync(place.folder);
    await Promise.all([keeper.before(), mirror.reset(mounts.map(({ kind }) => join(content, kind)))]).catch(
      unavailable,
    );
    surround(place.root, options.nest, root);
    for (const name of entriesOf(log)) rmSync(join(log, name), { recursive: true });
    const home = new URL(facts.home);
    const subsite = facts.network && !inPlace && home.host !== facts.network.domain;
    const round = {
      ...{ id, root, log, checkout, inPlace, strict: check, theirCode, theirHost: home.host, ...address },
      ...{ core: facts.core, content: facts.content, blog: facts.blog, allowHosts: settings.allow_hosts },
      base: (facts.network?.path ?? home.pathname).replace(/\/+$/, ''),
      server: serverVariables(subsite ? subsiteUrl(address, home, facts.network?.domain ?? '') : address.url),
      database: { ...connection, host: hostOf(connection), ...(inPlace && { password: undefined }) },
      touched: pendingFiles(site.path).journal,
      started: Math.floor(Date.now() / 1000),
      // Uploads and caches hold the templates that some plugins compile.
      hostFolders: [
        ...core,
        ...borrowed,
        ...vendors,
        phpFile('harness'),
        join(content, 'uploads'),
        join(content, 'cache'),
      ],
      newCode: Object.fromEntries(Object.entries(newCode).map(([path, lines]) => [join(checkout, path), lines])),
    };
    writeFileSync(join(folder, 'round.json'), JSON.stringify(round));
  };
  const notes = (): Note[] => readNotes(join(log, 'notes.jsonl'));

  return {
    ...{ address, launcher, log, access, begin, notes, close },
    mark: () => keeper.mark(),
    async run({ command, env, use, writable = [], ...job }, place) {
      await begin(place, use);
      const prepare = (): { command: string[]; env: Environment } => ({
        command: [launcher, ...command],
        env: { ...env, ...proxies },
      });
      let changed: string[] = [];
      const capture = await shell
        .launch(
          { ...job, purpose: 'test', access: { ...access, writable: [...access.writable, ...writable] }, prepare },
          place,
        )
        .finally(async () => (changed = await keeper.after().catch(unavailable)));
      // A round that never ran would pass for the failure that was wanted.
      if (!capture.timedOut && !readOptional(join(log, 'server.log')).includes('started')) {
        throw new SiteUnavailable(`The twin's web server did not start.\n${capture.tail}`);
      }
      const noted = notes();
      const lines = [
        ...(changed.length > 0 ? [`Tables changed, and not put back: ${changed.join(', ')}`] : []),
        ...describeNotes(noted),
      ];
      const ending = lines.length > 0 && !/(^|\n)$/.test(capture.tail) ? '\n' : '';
      const added = ending + options.secrets.redact(lines.map((line) => `[site] ${line}\n`).join(''));
      appendFileSync(capture.outputFile, added);
      const exit = capture.exit === 0 && textsOf(noted, 'fault').length > 0 ? 1 : capture.exit;
      return { ...capture, exit, tail: capture.tail + added, handFired: textsOf(noted, 'by-hand'), changed };
    },
  };
}

/** As `rehome.php` names a site of the network that has a domain of its own. */
function subsiteUrl({ port }: Address, home: URL, main: string): string {
  const label = home.host.replace(`.${main.replace(/^www\./, '')}`, '').replace(/[^a-z0-9.]/gi, '-');
  return `http://${label}.localhost:${port}${home.pathname}`;
}
