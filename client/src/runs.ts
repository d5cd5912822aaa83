import { basename, dirname } from 'node:path';
import { commands, EventEmitter, workspace, type Disposable, type LogOutputChannel } from 'vscode';
import { runsFolder } from '../../server/src/record/home';
import { listRecords, type ReadableRun, type RunOnDisk } from '../../server/src/record/runs';
import { demoProjects } from './demos';
import { CONFIG, findProjects, isConfigured } from './projects';
import { RunStore, type Changes } from './store';
import { projectName } from './views/project-name';

const TICK_MS = 400;
/** Every tick looks at the runs that are under way; one in this many looks at all. */
const TICKS_PER_SWEEP = 5;

/** Follows the records of the workspace's projects, and tells every view what has changed. */
export class Runs implements Disposable {
  readonly store = new RunStore();
  private readonly changes = new EventEmitter<Changes>();
  readonly onDidChange = this.changes.event;
  private readonly found = new EventEmitter<void>();
  readonly onDidFindProjects = this.found.event;
  /** The projects that are set up. */
  configured: string[] = [];
  private projects: string[] = [];
  /** The workspace's projects, and the samples that have runs. */
  private shown: string[] = [];
  private readonly subscriptions: Disposable[];
  private reading: Promise<void> = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private disposed = false;

  constructor(private readonly log: LogOutputChannel) {
    const configs = workspace.createFileSystemWatcher(`**/${CONFIG}`, false, true, false);
    const look = (): Promise<unknown> => this.findProjects();
    this.subscriptions = [
      configs,
      configs.onDidCreate(look),
      configs.onDidDelete(look),
      workspace.onDidChangeWorkspaceFolders(look),
    ];
  }

  async start(): Promise<void> {
    await this.findProjects();
    await this.refresh();
    await commands.executeCommand('setContext', 'lineclear.ready', true);
    void this.tick(0);
  }

  async findProjects(): Promise<string[]> {
    const before = this.configured.join();
    this.projects = await findProjects();
    this.configured = this.projects.filter(isConfigured);
    await commands.executeCommand('setContext', 'lineclear.configured', this.configured.length > 0);
    if (before !== this.configured.join()) this.found.fire();
    return this.projects;
  }

  refresh(): Promise<void> {
    return this.read(async () => {
      const own = this.projects;
      const projects = [...new Set([...own, ...(await demoProjects())])];
      const records = await Promise.all(projects.map((project) => listRecords(project)));
      const before = this.shown.join();
      this.shown = projects.filter((project, index) => own.includes(project) || records[index]?.length);
      const changes = await this.store.sync(records.flat());
      return { ...changes, list: changes.list || before !== this.shown.join() };
    });
  }

  /** By the record's folder, which a damaged record has too. */
  projectOf({ record }: Pick<RunOnDisk, 'record'>): string | undefined {
    return this.shown.find((project) => dirname(record) === runsFolder(project));
  }

  /** What to call a project beside a run or a request. Undefined while there is only one project. */
  projectLabel(project: string | undefined): string | undefined {
    const all = [...new Set([...this.projects, ...this.shown])];
    return project !== undefined && all.length > 1 ? projectName(project, all) : undefined;
  }

  /** "hide-1", or "hide-1 in shop" where there are several projects. */
  withProject(name: string, project: string | undefined): string {
    const label = this.projectLabel(project);
    return label === undefined ? name : `${name} in ${label}`;
  }

  titleOf(run: Pick<RunOnDisk, 'record'>): string {
    return this.withProject(basename(run.record), this.projectOf(run));
  }

  /** A tab that a reload restores, or a request, may name a run that is too old to have been read. */
  async include(record: string): Promise<void> {
    if (!this.store.get(record)) await this.read(() => this.store.include(record));
  }

  /** Throws, with the cause, when the record is damaged or gone. */
  readable(record: string): ReadableRun {
    const run = this.store.get(record)?.run;
    if (!run) throw new Error('That run has been discarded.');
    if (!run.state) throw new Error(`The record of ${run.run} cannot be read: ${run.unreadable}`);
    return run;
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async tick(count: number): Promise<void> {
    if (count % TICKS_PER_SWEEP === 0) {
      await this.refresh();
      await this.read(() => this.store.findUnfinished());
    } else await this.read(() => this.store.update(this.store.running()));
    if (!this.disposed) this.timer = setTimeout(() => void this.tick(count + 1), TICK_MS);
  }

  /** One at a time, so that an older reading never replaces a newer. */
  private read(reading: () => Promise<Changes>): Promise<void> {
    return (this.reading = this.reading
      .then(reading)
      .then((changes) => {
        if (changes.list || changes.changed.length > 0) this.changes.fire(changes);
      })
      .catch((error: Error) => this.log.error(error)));
  }
}
