import { basename, join } from 'node:path';
import { withMoreAccess, type Launch } from '../../adapters/exec/launch';
import { shellCommand } from '../../adapters/exec/process';
import type { RunShell } from '../../adapters/exec/shell';
import type { SiteReader } from '../../adapters/mcp/tools';
import { mask } from '../../adapters/secrets/spans';
import { SetupFailed, type Capture, type Checkout, type Job, type Place, type Secrets } from '../../engine/ports';
import { SiteUnavailable, type Shot, type Site } from '../../engine/site';
import type { Config } from '../../model/config';
import type { SiteConfig } from '../../model/config-schema';
import { commitTree } from '../../repo/commit-tree';
import { tryGit } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { messageOf } from '../../system/errors';
import { realPath } from '../../system/paths';
import { BYPASS_ADVICE, describeTwin } from '../guidance';
import { blankSite } from './blank-site';
import { withTwin } from './for-agents';
import { locateSite, ownSite, type SiteFacts, type SiteLocation, type TwinSource } from './inspect';
import { mountsOf } from './mounts';
import { refuseClaimed } from './pending';
import { phpFile } from './php';
import { configFiles, credentialFiles, privateFiles } from './private-files';
import { freeTextOf, privateValues } from './private-values';
import type { PrivateWords } from './private-words';
import { nestOf, withPrograms, writePhp } from './programs';
import { siteReader } from './reader';
import { takeScreenshots } from './screenshots';
import { ensureSiteIsUp, healthOf } from './start';
import { bootsASite, suiteSupplies } from './test-suite';
import { startTwin, type Twin } from './twin';
import type { RunRole } from '../../workflows/names';

interface SiteOptions {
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

interface Inspected {
  facts: TwinSource;
  started: boolean;
}

type Opened = Awaited<ReturnType<Site['open']>> & { twin: Twin };

/** The site of one run, if its config names one. Nothing is started or read until it is needed. */
export function createSite(options: SiteOptions): WordPressSite | undefined {
  return options.config.site && new WordPressSite(options, options.config.site);
}

class WordPressSite implements Site {
  readonly bypassAdvice = BYPASS_ADVICE;
  readonly programs: string;
  /** Runs tests and checks on the twin, and lets agents try their work there. */
  readonly shell: RunShell;
  /** How deep in its folder each checkout lies. */
  readonly nest: string;
  readonly reader?: SiteReader;
  /** Absent for a twin from nothing. */
  private readonly own?: SiteLocation & { url: string };
  private readonly site: SiteLocation;
  private readonly inPlace: boolean;
  /** The run's shell, with the site's PHP: a user of Local often has no other. */
  private readonly phpShell: RunShell;
  private inspecting?: Promise<Inspected>;
  private opening?: Promise<Opened>;
  private twin?: Twin;

  constructor(
    private readonly options: SiteOptions,
    private readonly settings: SiteConfig,
  ) {
    const { project, repository, config, folder, shell, secrets } = options;
    const [own, seconds] = [ownSite(project, settings), config.budget.stage_seconds];
    this.own = own && { ...own, seconds };
    this.site = this.own ?? {
      ...locateSite(project, { path: join(folder, 'blank-site'), php: settings.php }),
      seconds,
    };
    this.inPlace = settings.mode === 'in-place';
    this.nest = nestOf(repository.root, realPath(this.site.path));
    this.programs = join(folder, 'bin');
    writePhp(this.programs, this.site.php);
    this.phpShell = withPrograms(shell, this.programs);
    this.shell = { ...shell, run: this.runJob.bind(this), launch: this.launchAgent.bind(this) };
    this.reader = this.own && siteReader(this.own, secrets, (facts) => this.learnPrivateWords(facts, false));
  }

  open(): Promise<Opened> {
    return (this.opening ??= this.startTwin().catch(this.asUnavailable));
  }

  async takeScreenshots(checkout: { folder: string }, shots: readonly Shot[]): Promise<(Buffer | string)[]> {
    const taken = await takeScreenshots((await this.open()).twin, this.placeOf(checkout), shots, this.options);
    this.options.signal.throwIfAborted();
    return taken;
  }

  guidance(role: RunRole): string {
    return describeTwin(role, this.settings);
  }

  disclose(): string[] {
    const tables = [...(this.twin?.changedTables ?? [])].sort().join(', ');
    this.twin?.changedTables.clear();
    return tables ? [`Work in place changed these tables of the site, which were not put back: ${tables}.`] : [];
  }

  async close(): Promise<void> {
    await this.opening?.catch(() => undefined);
    await this.twin?.parts.close();
  }

  private async runJob(job: Job, place: Place): Promise<Capture> {
    if (!job.exercise) return this.phpShell.run(job, place);
    const { check } = job.exercise;
    const given = typeof job.command === 'string' ? shellCommand(job.command) : job.command;
    // The launcher boots WordPress for a PHP check, and then includes it.
    const command = check && /\.php$/i.test(check) ? [check] : given;
    const newCode = await job.exercise.newLines?.((path) => /\.(php|inc|phtml|[cm]?[jt]sx?|vue|html?)$/i.test(path));
    const rules = { isCheck: check !== undefined, newCode };
    const readable = !check && this.own && (await bootsASite(this.options.project)) ? configFiles(this.site.path) : [];
    return (await this.open()).twin.run({ ...job, command, rules, readable }, place);
  }

  private async launchAgent(launch: Launch, place: Place): ReturnType<RunShell['launch']> {
    // A resumed run has had no preflight.
    const { facts } = await this.inspect().catch(this.asUnavailable);
    // The request may name a customer. A single word is left, since it may as well be one of the prompt's own.
    const { input = '' } = launch;
    const names = this.options.words.spans(input).filter((span) => /[ @]/.test(input.slice(...span)));
    // In place, the twin's folder holds the password of the site's own database.
    const twinFolder = this.inPlace && this.twin ? [this.twin.parts.folder] : [];
    const hidden = [...credentialFiles(this.site.path), ...privateFiles(facts), ...twinFolder];
    const guarded = withMoreAccess({ ...launch, input: mask(input, names) }, { hidden });
    if (this.inPlace || !/^(implement|verify)-/.test(launch.label)) return this.phpShell.launch(guarded, place);
    return withTwin((await this.open()).twin, this.phpShell, guarded, place);
  }

  /** Has the site up, and its private words known to the redactor. */
  private inspect(): Promise<Inspected> {
    return (this.inspecting ??= this.inspectOnce());
  }

  private async inspectOnce(): Promise<Inspected> {
    const { project, signal } = this.options;
    if (!this.own) return { facts: await blankSite(this.site, this.settings, project, signal), started: false };
    const found = await ensureSiteIsUp(this.own, this.settings, project, signal);
    await this.learnPrivateWords(found.facts, this.inPlace);
    return found;
  }

  private async learnPrivateWords(facts: SiteFacts, withFreeText: boolean): Promise<void> {
    const { project, repository, base, folder, words, signal } = this.options;
    const [values, source = ''] = await Promise.all([
      privateValues(this.site, facts),
      tryGit(['grep', '-hI', '', base], { cwd: repository.root }),
    ]);
    // A developer's login is often the name of their home folder too, and paths must stay whole.
    const isInPath = (value: string): boolean => `${folder} ${project}`.includes(value);
    words.add(
      values.filter((value) => !isInPath(value)),
      source,
    );
    if (withFreeText) words.addFreeText(await freeTextOf(this.site, facts, signal), source);
  }

  private async startTwin(): Promise<Opened> {
    const { options, site, settings, nest, programs, inPlace } = this;
    refuseClaimed(site.path);
    const { facts, started } = await this.inspect();
    const [tracked, health, suite] = await Promise.all([
      commitTree(options.repository, options.base).list(),
      Promise.all(settings.health.map(healthOf)),
      options.config.tests === 'none'
        ? undefined
        : suiteSupplies(options.project, settings, facts.version, options.signal),
    ]);
    const mounts = mountsOf(facts, options.project, tracked);
    const place = this.placeOf(await options.openBase());
    const run = { ...options, shell: this.phpShell, parent: options.folder, sandboxed: options.config.sandbox };
    const twin = (this.twin = await startTwin({ ...run, site, settings, facts, suite, mounts, nest, programs }));
    if (!facts.database) await install(twin, place, settings);
    // A plugin that was turned on is loaded only by the next boot.
    const activate = ['activate', ...(facts.database ? [] : ['new'])];
    if (inPlace || /^activated: /m.test(await proveBoot(twin, place, ...activate))) await proveBoot(twin, place);
    await twin.parts.database.saveState();

    const versions = `WordPress ${facts.version}${facts.network ? ' multisite' : ''}, PHP ${facts.php}`;
    const what = facts.database
      ? `${facts.home} (${versions})`
      : `a new site (${[versions, facts.mysqld ? 'MySQL' : 'SQLite', ...settings.plugins.map((entry) => basename(entry))].join(', ')})`;
    const loaded = mounts.map(({ kind, name }) => `${kind}/${name}`).join(', ');
    const evidence = [
      ...(started ? ['The site was down, and was started.'] : []),
      `Checks boot ${inPlace ? `the database of ${what} in place` : `a twin of ${what}`}, with ${loaded} from the checkout.`,
      ...health.filter(({ fine }) => fine).map(({ text }) => text),
    ];
    return {
      twin,
      evidence: evidence.join(' '),
      disclosures: health.filter(({ fine }) => !fine).map(({ text }) => text),
    };
  }

  private placeOf({ folder }: { folder: string }): Place {
    return { folder, root: folder.slice(0, folder.length - this.options.repository.prefix.length) };
  }

  private readonly asUnavailable = (error: unknown): never => {
    throw this.options.signal.aborted || error instanceof SetupFailed ? error : new SiteUnavailable(messageOf(error));
  };
}

/** Installs WordPress in a twin from nothing, and turns on the plugins that the project needs. */
async function install(twin: Twin, place: Place, { plugins }: SiteConfig): Promise<void> {
  const steps = [
    ['php', phpFile('harness/install.php')],
    ...(plugins.length > 0 ? [[phpFile('harness/activate-others.php')]] : []),
  ];
  for (const command of steps) {
    const { exit, tail } = await twin.run({ command, label: 'site-install', rules: { isCheck: false } }, place);
    if (exit !== 0) throw new Error(`WordPress could not be set up in the twin:\n${tail.trimEnd()}`);
  }
}

/** Proves that a check boots the twin, loads the checkout's code and is served by the twin. Gives what it printed. */
async function proveBoot(twin: Twin, place: Place, ...args: string[]): Promise<string> {
  const command = [phpFile('harness/land.php'), ...args];
  const { exit, tail } = await twin.run({ command, label: 'site-landing', rules: { isCheck: true } }, place);
  if (exit !== 0) throw new Error(`The site does not run with the base's code:\n${tail.trimEnd()}`);
  return tail;
}
