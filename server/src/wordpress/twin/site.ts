import { join } from 'node:path';
import { SetupFailed, type Checkout, type Place, type Secrets } from '../../engine/ports';
import { SiteUnavailable, type Site } from '../../engine/site';
import type { Config } from '../../model/config';
import { messageOf } from '../../model/errors';
import { realPath } from '../../system/real-path';
import { commitTree } from '../../repo/commit-tree';
import { tryGit } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { widened } from '../../adapters/exec/launch';
import { shellCommand } from '../../adapters/exec/process';
import type { RunShell } from '../../adapters/exec/shell';
import { mask } from '../../adapters/secrets/spans';
import { withTwin } from './for-agents';
import { locateSite, type Facts, type Located } from './inspect';
import { localFolder } from './local';
import { mountsOf } from './mounts';
import { refuseClaimed, stateOfSite } from './pending';
import { onDatabase, phpFile } from './php';
import { privateFiles } from './private-files';
import type { PrivateWords } from './private-words';
import { nestOf, withPrograms, writePhp } from './programs';
import { siteReader, type SiteReader } from './reader';
import { secretConstants } from './root';
import { takeScreenshots } from './screenshots';
import { startTwin, type Twin } from './twin';
import { healthOf, wakeSite } from './wake';

export interface SiteOptions {
  project: string;
  repository: Repository;
  config: Config;
  base: string;
  /** Where the run's checkouts are. */
  folder: string;
  shell: RunShell;
  /** Filled before any command can see the site. */
  words: PrivateWords;
  secrets: Secrets;
  openBase(): Promise<Checkout>;
  signal: AbortSignal;
}

export interface RunSite extends Site {
  /** Takes the jobs that are marked for the site, and lets agents try their work on the twin. */
  shell: RunShell;
  /** How deep in its folder each checkout lies. */
  nest: string;
  reader: SiteReader;
  close(): Promise<void>;
}

/** In place, each phrase of the free text is held in memory. */
const MOST_FREE_TEXT_MB = 20;

/** All that must not be shown of a site. */
export async function privateValues(site: Located, facts: Facts): Promise<string[]> {
  const { database, prefix } = facts;
  const keys = secretConstants(facts).map(([, value]) => value);
  return [
    ...(await onDatabase<string[]>(site, 'private', { database, prefix })),
    ...keys.filter((key) => key.length >= 8),
  ];
}

/** The site of one run, if its config names one. Nothing is started or read until it is needed. */
export function createSite(options: SiteOptions): RunSite | undefined {
  const { project, repository, config, base, folder, signal } = options;
  if (!config.site) return undefined;
  const settings = config.site;
  const site = { ...locateSite(project, settings), seconds: config.budget.stage_seconds };
  const inPlace = settings.mode === 'in-place';
  const nest = nestOf(repository.root, realPath(site.path));
  const placeOf = ({ folder: inner }: { folder: string }): Place => ({
    folder: inner,
    root: inner.slice(0, inner.length - repository.prefix.length),
  });
  // `static`, `setup` and the agents need the site's PHP too: a user of Local often has no other.
  const programs = join(folder, 'bin');
  writePhp(programs, site.php);
  const shell = withPrograms(options.shell, programs);
  const changed = new Set<string>();
  let twin: Twin | undefined;
  let hasFreeText = false;

  const unavailable = (error: unknown): never => {
    throw signal.aborted || error instanceof SetupFailed ? error : new SiteUnavailable(messageOf(error));
  };

  async function learn(facts: Facts): Promise<void> {
    const [values, source] = await Promise.all([
      privateValues(site, facts),
      tryGit(['grep', '-hI', '', base], { cwd: repository.root }),
    ]);
    // A developer's login is often the name of their home folder too, and paths must stay whole.
    options.words.add(
      values.filter((value) => !`${folder} ${project}`.includes(value)),
      source,
    );
    if (!inPlace || hasFreeText) return;
    const input = { database: facts.database, prefix: facts.prefix, megabytes: MOST_FREE_TEXT_MB };
    options.words.addFreeText(await onDatabase<string[]>(site, 'list-free-text', input, signal), source ?? '');
    hasFreeText = true;
  }

  let waking: ReturnType<typeof wakeSite> | undefined;
  /** The site, up, and with its people known. */
  const wake = (): ReturnType<typeof wakeSite> =>
    (waking ??= wakeSite(site, settings, project, signal).then((woken) => learn(woken.facts).then(() => woken)));

  async function start(): Promise<{ twin: Twin; evidence: string; disclosures: string[] }> {
    refuseClaimed(site.path);
    const { facts, started } = await wake();
    const [tracked, health] = await Promise.all([
      commitTree(repository, base).list(),
      Promise.all(settings.health.map(healthOf)),
    ]);
    const mounts = mountsOf(facts, project, tracked);
    const place = placeOf(await options.openBase());
    const ours = (twin = await startTwin({
      ...options,
      shell,
      site,
      settings,
      facts,
      mounts,
      nest,
      parent: folder,
      sandboxed: config.sandbox,
    }));

    const land = async (...args: string[]): Promise<string> => {
      const command = [phpFile('harness/land.php'), ...args];
      const capture = await ours.run({ command, label: 'site-landing', use: { check: true } }, place);
      for (const table of capture.changed) changed.add(table);
      if (capture.exit !== 0) throw new Error(`The site does not run with the base's code:\n${capture.tail.trimEnd()}`);
      return capture.tail;
    };
    // What was turned on is loaded only by the next boot.
    if (inPlace || /^activated: /m.test(await land('activate'))) await land();
    await ours.mark();
    const what = `${facts.home} (WordPress ${facts.version}${facts.network ? ' multisite' : ''}, PHP ${facts.php})`;
    const loaded = mounts.map(({ kind, name }) => `${kind}/${name}`).join(', ');
    const evidence = [
      ...(started ? ['The site was down, and was started.'] : []),
      `Checks boot ${inPlace ? `the database of ${what} in place` : `a twin of ${what}`}, with ${loaded} from the checkout.`,
      ...health.filter(({ fine }) => fine).map(({ text }) => text),
    ];
    return {
      twin: ours,
      evidence: evidence.join(' '),
      disclosures: health.filter(({ fine }) => !fine).map(({ text }) => text),
    };
  }

  let starting: ReturnType<typeof start> | undefined;
  const open = (): ReturnType<typeof start> => (starting ??= start().catch(unavailable));

  const secretFiles = [
    ...['wp-config.php', '../wp-config.php', '.env'].map((name) => join(site.path, name)),
    join(localFolder(), 'graphql-connection-info.json'),
    stateOfSite(site.path),
  ];

  return {
    nest,
    programs,
    reader: siteReader(site, options.secrets, learn),
    open: async () => open().then(({ evidence, disclosures }) => ({ evidence, disclosures })),
    async shoot(checkout, shots) {
      const taken = await takeScreenshots((await open()).twin, placeOf(checkout), shots, { ...options, changed });
      signal.throwIfAborted();
      return taken;
    },
    disclose() {
      const tables = [...changed].sort().join(', ');
      changed.clear();
      return tables ? [`Work in place changed these tables of the site, which were not put back: ${tables}.`] : [];
    },
    shell: {
      ...shell,
      async run(job, place) {
        if (!job.site) return shell.run(job, place);
        const command = typeof job.command === 'string' ? shellCommand(job.command) : job.command;
        const capture = await (await open()).twin.run({ ...job, command, use: job.site }, place);
        for (const table of capture.changed) changed.add(table);
        return capture;
      },
      async launch(launch, place) {
        // A resumed run has had no preflight.
        const { facts } = await wake().catch(unavailable);
        // The request may name a customer. A single word is left, since it may as well be one of the prompt's own.
        const { input = '' } = launch;
        const names = options.words.spans(input).filter((span) => /[ @]/.test(input.slice(...span)));
        const guarded = widened(
          { ...launch, input: mask(input, names) },
          { hidden: [...secretFiles, ...privateFiles(facts)] },
        );
        if (inPlace) return shell.launch(widened(guarded, { hidden: twin ? [join(twin.log, '..')] : [] }), place);
        if (!/^(implement|verify)-/.test(launch.label)) return shell.launch(guarded, place);
        return withTwin((await open()).twin, { ...options, shell }, guarded, place);
      },
    },
    async close() {
      await starting?.catch(() => undefined);
      await twin?.close();
    },
  };
}
