import { commands, StatusBarAlignment, ThemeColor, window, type Disposable, type Memento } from 'vscode';
import { needOf } from '../../../server/src/view/need';
import { counted, oneLine } from '../../../server/src/view/prose';
import type { ReadableRun } from '../../../server/src/record/runs';
import type { Runs } from '../runs';
import { needRow } from '../views/need-row';
import { describeStatus, menusOf, nameOf } from '../views/run-row';
import { escapeForEditor } from '../views/text';
import { RowTree } from './tree';
import { buildsRequest } from '../../../server/src/workflows';

const DISMISSED = 'dismissed';

/** What needs a person now: the view Needs You, its badge, and the status bar item. */
export class Attention {
  private readonly tree = new RowTree('lineclear.attention');
  private readonly status = window.createStatusBarItem('lineclear.status', StatusBarAlignment.Left);
  readonly subscriptions: Disposable[];

  constructor(
    private readonly runs: Runs,
    private readonly memory: Memento,
  ) {
    this.status.name = 'Lineclear';
    this.subscriptions = [this.tree.view, this.status, runs.onDidChange(() => this.show())];
  }

  /** Hides the run until it logs another event. */
  async dismiss({ record, state }: ReadableRun): Promise<void> {
    await this.memory.update(DISMISSED, { ...this.dismissed(), [record]: state.length });
    this.show();
  }

  private dismissed(): Record<string, number> {
    return this.memory.get(DISMISSED, {});
  }

  private show(): void {
    const { store } = this.runs;
    const runs = store.all().filter((run): run is ReadableRun => run.state !== undefined);
    const dismissed = this.dismissed();
    const rows = runs.flatMap((run) => {
      const { record, state } = run;
      const need = buildsRequest(state) && needOf(state);
      return need && dismissed[record] !== state.length && !store.isSuperseded(record)
        ? needRow(run, need, menusOf(run), this.runs.projectLabel(this.runs.projectOf(run)))
        : [];
    });
    const waiting = `${counted(rows.length, 'run')} ${rows.length === 1 ? 'needs' : 'need'} you`;
    this.tree.show(rows);
    this.tree.view.badge = { value: rows.length, tooltip: rows.length > 0 ? waiting : '' };
    void commands.executeCommand('setContext', 'lineclear.needsYou', rows.length > 0);

    const running = runs.filter(({ state }) => state.status === 'running');
    const [first] = running;
    const named = (run: ReadableRun): string =>
      this.runs.withProject(oneLine(nameOf(run.state), 30), this.runs.projectOf(run));
    const record = rows[0]?.key ?? first?.record;
    if (record === undefined) return this.status.hide();
    const doing =
      first && running.length === 1 ? `${named(first)}: ${first.state.stage}` : counted(running.length, 'run');
    const words = rows.length > 0 ? waiting : escapeForEditor(doing);
    Object.assign(this.status, {
      text: `${rows.length > 0 ? '$(bell-dot)' : '$(loading~spin)'} ${words}`,
      tooltip: [
        ...rows.map(({ label, description }) => `${label}: ${description}`),
        ...running.map((run) => `${named(run)}: ${describeStatus(run.state)}`),
      ].join('\n'),
      accessibilityInformation: { label: `Lineclear: ${words}` },
      backgroundColor: rows.length > 0 ? new ThemeColor('statusBarItem.warningBackground') : undefined,
      command:
        rows.length > 1
          ? 'lineclear.attention.focus'
          : { command: 'lineclear.showRun', title: '', arguments: [record] },
    });
    this.status.show();
  }
}
