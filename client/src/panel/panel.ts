import { commands, ViewColumn, window, type Disposable, type Uri, type WebviewPanel } from 'vscode';
import type { Action } from '../../../server/src/view/actions';
import { loadPageData } from '../../../server/src/view/picture/facts';
import { describeRunStatus } from '../../../server/src/view/picture/header';
import { html, type Content } from '../../../server/src/view/picture/markup';
import { page, picture } from '../../../server/src/view/picture/page';
import type { Runs } from '../runs';
import { SCRIPT } from './script';

const TYPE = 'lineclear.run';
/** How often the elapsed time is redrawn. Events are shown as they come. */
const TICK_MS = 2000;

/** The one panel that shows a run as a picture. */
export class RunPanel {
  readonly subscriptions: Disposable[];
  private panel?: WebviewPanel;
  private record = '';
  /** The parts that the page holds. */
  private sent: string[] = [];
  private drawing = Promise.resolve();

  constructor(
    private readonly runs: Runs,
    private readonly icon: Uri,
  ) {
    this.subscriptions = [
      runs.onDidChange(
        ({ list, changed }) => (list || changed.some(({ after }) => after.record === this.record)) && this.draw(),
      ),
      window.registerWebviewPanelSerializer(TYPE, {
        deserializeWebviewPanel: (panel, state?: { record: string }) => {
          // A reload can come before the editor has stored which run the tab shows.
          if (!state) return Promise.resolve(void panel.dispose());
          this.record = state.record;
          return Promise.resolve(this.adopt(panel));
        },
      }),
    ];
  }

  show(record: string): void {
    if (record !== this.record) this.sent = [];
    this.record = record;
    if (!this.panel)
      return this.adopt(
        window.createWebviewPanel(TYPE, this.runs.titleOf({ record }), ViewColumn.Active, { enableFindWidget: true }),
      );
    this.panel.reveal();
    this.draw();
  }

  isShowing(record: string): boolean {
    return this.panel?.visible === true && this.record === record;
  }

  private adopt(panel: WebviewPanel): void {
    this.panel = panel;
    panel.iconPath = this.icon;
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    panel.webview.html = page('Lineclear run', [], SCRIPT);
    panel.webview.onDidReceiveMessage(({ record, action }: { record?: string; action?: Action }) => {
      if (action) return commands.executeCommand('lineclear.act', record, action);
      // The page has loaded, as it does each time that its tab comes back.
      this.sent = [];
      return this.draw();
    });
    const clock = setInterval(() => this.runs.store.running().includes(this.record) && this.draw(), TICK_MS);
    panel.onDidDispose(() => {
      clearInterval(clock);
      if (this.panel === panel) this.panel = undefined;
    });
  }

  private async partsOf(record: string): Promise<{ parts: Content[]; status: string }> {
    await this.runs.include(record);
    const run = this.runs.readable(record);
    const project = this.runs.projectLabel(this.runs.projectOf(run));
    return { parts: picture(await loadPageData(run, true, project)), status: describeRunStatus(run.state) };
  }

  private draw(): void {
    this.drawing = this.drawing.then(async () => {
      const { record } = this;
      if (!this.panel?.visible) return;
      const { parts, status } = await this.partsOf(record).catch(({ message }: Error) => ({
        parts: [html`<p>${message}</p>`, ...this.sent.slice(1).map(() => '')],
        status: message,
      }));
      if (record !== this.record || !this.panel) return;
      const sources = parts.map((part) => html`${part}`.source);
      const changed = sources.map((source, index) => (source === this.sent[index] ? null : source));
      this.sent = sources;
      this.panel.title = this.runs.titleOf({ record });
      void this.panel.webview.postMessage({ record, parts: changed, status });
    });
  }
}
