import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Boundary, Environment } from '../../adapters/exec/boundary';
import { readOptional } from '../../adapters/exec/home';
import { withMoreAccess, type Launch } from '../../adapters/exec/launch';
import { startReaper } from '../../adapters/exec/reaper';
import type { RunShell } from '../../adapters/exec/shell';
import type { Capture, Place, Secrets } from '../../engine/ports';
import { SiteUnavailable } from '../../engine/site';
import type { SiteConfig } from '../../model/config-schema';
import { messageOf } from '../../system/errors';
import { TwinBrowser, type Browsed } from './browser/for-checks';
import { copyDatabase } from './copy';
import type { TwinDatabase } from './database';
import { serverFor } from './database-server';
import { claimDatabase } from './in-place';
import type { DatabaseConnection, SiteLocation, TwinSource } from './inspect';
import { Mirror } from './mirror';
import { entriesOf, type Mount } from './mounts';
import { describeNotes, readNotes, shortcutsIn, textsOf, type HarnessNote } from './notes';
import { pendingFiles } from './pending';
import { privateFiles } from './private-files';
import { linkParentFolders, proxyVariables, writeLauncher } from './programs';
import { contentOf, freeAddress, rootOf, type TwinAddress } from './root';
import { roundFile, type RoundRules } from './round';
import { sqliteDatabase } from './sqlite';
import { writeSuite, type SuiteSupplies } from './test-suite';

interface TwinOptions {
  site: SiteLocation;
  settings: SiteConfig;
  facts: TwinSource;
  suite?: SuiteSupplies;
  mounts: Mount[];
  project: string;
  /** The twin's own folder goes in here. */
  parent: string;
  /** The folder with the run's `php`. */
  programs: string;
  nest: string;
  sandboxed: boolean;
  shell: RunShell;
  secrets: Secrets;
  signal: AbortSignal;
}

interface Parts {
  folder: string;
  address: TwinAddress;
  database: TwinDatabase;
  mirror: Mirror;
  browser: TwinBrowser;
  /** The project's folder in the checkout that the mirror links to. */
  checkout: { folder: string };
  close(): Promise<void>;
}

/** One command on the twin, from a reset to its notes. */
interface Round extends Pick<Launch, 'label' | 'onOutput'> {
  /** A program and its arguments, or a PHP check. */
  command: readonly string[];
  env?: Environment;
  rules: RoundRules;
  readable?: string[];
}

/** How many of a check's pictures the record keeps. */
const MOST_PICTURES = 6;

export async function startTwin(options: TwinOptions): Promise<Twin> {
  const { site, settings, facts, mounts, project, sandboxed, signal } = options;
  const inPlace = settings.mode === 'in-place';
  const mysqld = serverFor(site, settings, facts, project);
  mkdirSync(options.parent, { recursive: true });
  const folder = realpathSync.native(mkdtempSync(join(options.parent, 'twin-')));
  // It holds a copy of the user's data, so it goes when this process does.
  const reaper = startReaper(folder);
  const address = await freeAddress(facts, inPlace);
  const mirror = new Mirror(join(folder, 'site'));
  const checkout = { folder: project };
  const [code, uploads] = [sandboxed ? 'link' : 'copy', inPlace ? 'link' : 'copy'] as const;
  function openDatabase(): Promise<TwinDatabase> {
    if (inPlace && facts.database) return claimDatabase(site, facts);
    const copy = { site, facts, address, folder: join(folder, 'database'), signal };
    return mysqld ? copyDatabase({ ...copy, mysqld }) : sqliteDatabase(copy);
  }
  const mask = (text: string): string => options.secrets.redact(text);
  const browser = await TwinBrowser.serve({
    project,
    chromium: settings.chromium,
    port: address.port,
    sandboxed,
    mask,
  });
  const content = contentOf({ facts, mounts, checkout, code, uploads, sqlite: !inPlace && !mysqld });
  const connection = async (): Promise<DatabaseConnection> => (await opening).connection;
  const keepKeys = settings.allow_hosts.length > 0;
  const root = rootOf({ facts, address, connection, inPlace, code, keepKeys }, content);
  const opening = openDatabase();
  const [database, files] = await Promise.allSettled([opening, mirror.create(root)]);
  const close = async (): Promise<void> => {
    mirror.close();
    await browser.close();
    if (database.status === 'fulfilled') await database.value.close();
    await reaper.reap();
  };
  if (database.status === 'rejected' || files.status === 'rejected') {
    await close();
    throw database.status === 'rejected' ? database.reason : (files as PromiseRejectedResult).reason;
  }
  return new Twin(options, { folder, address, database: database.value, mirror, browser, checkout, close });
}

/** A WordPress beside the user's: their core, plugins and settings, with the checkout's code and an address of its own. */
export class Twin {
  /** In place, the tables that rounds have changed for good. */
  readonly changedTables = new Set<string>();
  readonly launcher: string;
  readonly access: Partial<Boundary>;
  private readonly root: string;
  /** Writable in a round, and emptied before each. */
  private readonly log: string;
  private readonly roundFile: ReturnType<typeof roundFile>;

  constructor(
    private readonly options: TwinOptions,
    readonly parts: Parts,
  ) {
    const { site, settings, facts, mounts, suite } = options;
    const { folder, address, database, browser } = parts;
    const { connection, access } = database;
    [this.root, this.log] = [join(folder, 'site'), join(folder, 'log')];
    mkdirSync(this.log);
    const variables = suite ? writeSuite(join(folder, 'develop'), this.root, connection, suite) : {};
    this.launcher = writeLauncher(folder, options.programs, address, connection.socket, {
      ...variables,
      ...browser.variables,
    });
    const { journal } = pendingFiles(site.path);
    this.roundFile = roundFile({ folder, facts, settings, mounts, address, connection, journal });
    this.access = {
      ...access,
      writable: [this.root, this.log, ...(access.writable ?? []), ...(browser.access.writable ?? [])],
      sockets: [...(access.sockets ?? []), ...(browser.access.sockets ?? [])],
      readable: [
        ...this.roundFile.readable,
        ...(access.readable ?? []),
        ...[suite?.library ?? [], suite?.polyfills ?? []].flat(),
      ],
      hidden: [...privateFiles(facts), ...(access.hidden ?? [])],
      hosts: [...settings.allow_hosts, ...(access.hosts ?? [])],
    };
  }

  /** Brings back the first state, with this checkout's code. */
  async reset(place: Place, rules: RoundRules): Promise<void> {
    const { database, mirror, checkout } = this.parts;
    await this.endBrowsing();
    checkout.folder = realpathSync.native(place.folder);
    const mounted = this.options.mounts.map(({ kind }) => join(this.root, 'wp-content', kind));
    await Promise.all([database.beforeRound(), mirror.reset(mounted)]).catch(this.asUnavailable);
    linkParentFolders(place.root, this.options.nest, this.root);
    for (const name of entriesOf(this.log)) rmSync(join(this.log, name), { recursive: true });
    this.roundFile.write(checkout.folder, rules);
  }

  notes(exit?: number): HarnessNote[] {
    return readNotes(join(this.log, 'notes.jsonl'), exit);
  }

  endBrowsing(rules?: RoundRules): Promise<Browsed> {
    const { browser, checkout } = this.parts;
    return browser.finish({ checkout: checkout.folder, mounts: this.options.mounts, newCode: rules?.newCode });
  }

  /** The lines as they are added to a command's output. */
  asSiteLines(lines: string[]): string {
    return this.options.secrets.redact(lines.map((line) => `[site] ${line}\n`).join(''));
  }

  async run({ command, env, rules, readable, ...job }: Round, place: Place): Promise<Capture> {
    const { shell, settings } = this.options;
    await this.reset(place, rules);
    const prepare: Launch['prepare'] = () => ({
      command: [this.launcher, ...command],
      env: { ...env, ...proxyVariables(this.parts.address, settings.allow_hosts) },
    });
    let changed: string[] = [];
    const capture = await shell
      .launch(withMoreAccess({ ...job, purpose: 'test', access: this.access, prepare }, { readable }), place)
      .finally(async () => (changed = await this.parts.database.afterRound().catch(this.asUnavailable)));
    const browsed = await this.endBrowsing(rules);
    if (browsed.obstacle) throw browsed.obstacle;
    for (const table of changed) this.changedTables.add(table);
    // Without this, a round that never ran would count as a check that failed, which some gates want.
    if (!capture.timedOut && !readOptional(join(this.log, 'server.log')).includes('started')) {
      throw new SiteUnavailable(`The twin's web server did not start.\n${capture.tail}`);
    }
    return this.withNotes(capture, changed, browsed, rules);
  }

  private withNotes(capture: Capture, changed: string[], browsed: Browsed, { isCheck, newCode }: RoundRules): Capture {
    const { trouble } = this.options.suite ?? {};
    const notes = [...this.notes(capture.exit), ...browsed.notes];
    // Only a check's go on the head is evidence.
    const pictures = browsed.pictures.slice(0, newCode ? MOST_PICTURES : 0).map((picture, at) => {
      writeFileSync(`${capture.outputFile}.${at + 1}.png`, picture);
      return `Picture, in the run's record: ${capture.name}.${at + 1}.png`;
    });
    const lines = [
      ...(changed.length > 0 ? [`Tables changed, and not put back: ${changed.join(', ')}`] : []),
      ...pictures,
      ...describeNotes(notes),
      ...(trouble && !isCheck && capture.exit !== 0 ? [trouble] : []),
    ];
    const added = (lines.length > 0 && !/(^|\n)$/.test(capture.tail) ? '\n' : '') + this.asSiteLines(lines);
    appendFileSync(capture.outputFile, added);
    const exit = capture.exit === 0 && textsOf(notes, 'fault').length > 0 ? 1 : capture.exit;
    return {
      ...capture,
      exit,
      tail: capture.tail + added,
      bypasses: textsOf(notes, 'by-hand'),
      shortcuts: shortcutsIn(notes),
    };
  }

  private readonly asUnavailable = (error: unknown): never => {
    throw this.options.signal.aborted ? error : new SiteUnavailable(messageOf(error));
  };
}
