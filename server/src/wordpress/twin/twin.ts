import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Capture, Place, Secrets } from '../../engine/ports';
import { SiteUnavailable, type SiteUse } from '../../engine/site';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf } from '../../model/errors';
import type { Boundary, Environment } from '../../adapters/exec/boundary';
import { readOptional } from '../../adapters/exec/home';
import type { Launch } from '../../adapters/exec/launch';
import { startReaper } from '../../adapters/exec/reaper';
import type { RunShell } from '../../adapters/exec/shell';
import { copyOf } from './copy';
import { serverProgram } from './database-server';
import { inPlace as holdInPlace } from './in-place';
import type { Facts, Located } from './inspect';
import { Mirror } from './mirror';
import { entriesOf, type Mount } from './mounts';
import { describeNotes, readNotes, textsOf, type Note } from './notes';
import { pendingFiles } from './pending';
import { privateFiles } from './private-files';
import { proxyOn, surround, writeLauncher } from './programs';
import { contentOf, freeAddress, writeRoot, type Address } from './root';
import { roundsOn } from './round';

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
  notes(exit?: number): Note[];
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
  const folder = realpathSync.native(mkdtempSync(join(options.parent, 'twin-')));
  // It holds a copy of the user's data, so it goes when this process does.
  const reaper = startReaper(folder);
  const [root, log] = [join(folder, 'site'), join(folder, 'log')];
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
  const launcher = writeLauncher(folder, join(options.parent, 'bin'), address, connection.socket);
  mkdirSync(log);

  const rounds = roundsOn({
    folder,
    facts,
    settings,
    mounts,
    address,
    connection,
    journal: pendingFiles(site.path).journal,
  });
  const access = {
    ...keeper.access,
    writable: [content, log, ...(keeper.access.writable ?? [])],
    readable: rounds.readable,
    hidden: [...privateFiles(facts), ...(keeper.access.hidden ?? [])],
    hosts: [...settings.allow_hosts, ...(keeper.access.hosts ?? [])],
  };

  const unavailable = (error: unknown): never => {
    throw signal.aborted ? error : new SiteUnavailable(messageOf(error));
  };

  const begin: Twin['begin'] = async (place, use) => {
    checkout = realpathSync.native(place.folder);
    await Promise.all([keeper.before(), mirror.reset(mounts.map(({ kind }) => join(content, kind)))]).catch(
      unavailable,
    );
    surround(place.root, options.nest, root);
    for (const name of entriesOf(log)) rmSync(join(log, name), { recursive: true });
    rounds.describe(checkout, use);
  };
  const notes: Twin['notes'] = (exit) => readNotes(join(log, 'notes.jsonl'), exit);

  return {
    ...{ address, launcher, log, access, begin, notes, close },
    mark: () => keeper.mark(),
    async run({ command, env, use, writable = [], ...job }, place) {
      await begin(place, use);
      const prepare = (): { command: string[]; env: Environment } => ({
        command: [launcher, ...command],
        env: { ...env, ...proxyOn(address, settings.allow_hosts) },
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
      const noted = notes(capture.exit);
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
