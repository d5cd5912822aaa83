import { commands, window, workspace, type Disposable, type LogOutputChannel, type TreeView } from 'vscode';
import { listRecords, type Summary } from '../../server/src/record/runs';
import { demoProjects } from './demos';
import { RecordDocuments, SCHEME } from './documents';
import { announce } from './notices';
import { CONFIG, findProjects, isConfigured } from './projects';
import { Sidebar, type Place } from './sidebar';
import { RunStore, type Changes } from './store';

const TICK_MS = 400;
/** Every tick looks at the runs that are under way; one in this many looks at all. */
const TICKS_PER_SWEEP = 5;

/** Keeps the sidebar, and the documents opened from it, in step with the records of the workspace's projects. */
export class RunsView implements Disposable {
  readonly store = new RunStore();
  private readonly sidebar = new Sidebar(this.store);
  private readonly documents = new RecordDocuments(this.sidebar);
  private readonly tree: TreeView<Place> = window.createTreeView('lineclear.runs', { treeDataProvider: this.sidebar });
  private readonly subscriptions: Disposable[];
  private projects: string[] = [];
  private reading: Promise<void> = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private disposed = false;

  constructor(private readonly log: LogOutputChannel) {
    const configs = workspace.createFileSystemWatcher(`**/${CONFIG}`, false, true, false);
    const look = (): Promise<unknown> => this.findProjects();
    this.subscriptions = [
      this.tree,
      configs,
      configs.onDidCreate(look),
      configs.onDidDelete(look),
      workspace.onDidChangeWorkspaceFolders(look),
      workspace.registerTextDocumentContentProvider(SCHEME, this.documents),
      commands.registerCommand('lineclear.open', (place: Place) => this.documents.open(place)),
    ];
  }

  async start(): Promise<void> {
    await this.findProjects();
    await this.tick(0);
  }

  async findProjects(): Promise<string[]> {
    this.projects = await findProjects();
    await commands.executeCommand('setContext', 'lineclear.configured', this.projects.some(isConfigured));
    return this.projects;
  }

  refresh(): Promise<void> {
    return this.read(async () => {
      const projects = new Set([...this.projects, ...(await demoProjects())]);
      return this.store.sync((await Promise.all([...projects].map((project) => listRecords(project)))).flat());
    });
  }

  /** Shows the run that a command has just printed as JSON. */
  async reveal(printed: string): Promise<void> {
    const { record } = JSON.parse(printed) as Summary;
    await this.refresh();
    const place = this.sidebar.getChildren().find((root) => root.record === record);
    if (place) await this.tree.reveal(place, { select: false, expand: true });
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async tick(count: number): Promise<void> {
    await (count % TICKS_PER_SWEEP === 0 ? this.refresh() : this.read(() => this.store.update(this.store.running())));
    if (!this.disposed) this.timer = setTimeout(() => void this.tick(count + 1), TICK_MS);
  }

  /** One at a time, so that an older reading never replaces a newer. */
  private read(reading: () => Promise<Changes>): Promise<void> {
    return (this.reading = this.reading
      .then(reading)
      .then((changes) => {
        this.sidebar.show(changes);
        this.documents.show(changes);
        for (const { before, after } of changes.changed) void announce(before, after);
      })
      .catch((error: Error) => this.log.error(error)));
  }
}
