import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commands, window, workspace, type Disposable } from 'vscode';
import { requestsSchema, type RequestRow } from '../../../server/src/record/board';
import { runsFolder } from '../../../server/src/record/home';
import { oneLine } from '../../../server/src/view/prose';
import type { CommandLine } from '../program';
import type { Runs } from '../runs';
import { requestGroups, type BoardRequest } from '../views/request-rows';
import type { Row } from '../views/row';
import { withoutBackticks } from '../views/text';
import { RowTree, type RowLocation } from './tree';

/** A hosted board must be polled, and each read counts against its rate limit. */
const POLL_MS = 300_000;
const SETTLE_MS = 300;

function inProject(request: RequestRow, project: string): BoardRequest {
  const record = request.run ? join(runsFolder(project), basename(request.run)) : undefined;
  return { ...request, project, record: record !== undefined && existsSync(record) ? record : undefined };
}

/** The view Requests: each project's board, as `lineclear requests` gives it. */
export class Requests {
  private readonly tree = new RowTree('lineclear.requests');
  readonly subscriptions: Disposable[];
  private boards = new Map<string, BoardRequest[] | Error>();
  private stale = true;
  private loads = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly program: CommandLine,
    private readonly runs: Runs,
  ) {
    const files = workspace.createFileSystemWatcher('**/.lineclear/{requests/*,requesters/*,*.yml}');
    const invalidate = (): void => this.invalidate();
    const poll = setInterval(() => window.state.focused && invalidate(), POLL_MS);
    this.subscriptions = [
      this.tree.view,
      this.tree.view.onDidChangeVisibility(() => this.stale && invalidate()),
      files,
      files.onDidCreate(invalidate),
      files.onDidChange(invalidate),
      files.onDidDelete(invalidate),
      workspace.onDidGrantWorkspaceTrust(invalidate),
      window.onDidEndTerminalShellExecution(
        ({ execution }) => /lineclear/.test(execution.commandLine.value) && invalidate(),
      ),
      runs.onDidFindProjects(invalidate),
      runs.onDidChange(
        ({ list, changed }) =>
          (list || changed.some((run) => run.before?.state?.status !== run.after.state?.status)) && invalidate(),
      ),
      { dispose: () => [poll, this.timer].forEach(clearTimeout) },
    ];
  }

  /** Marks the board as stale. It is read again only while the view is visible. */
  invalidate(): void {
    this.stale = true;
    clearTimeout(this.timer);
    if (this.tree.view.visible) this.timer = setTimeout(() => void this.load(), SETTLE_MS);
  }

  /** Every project's requests, read afresh. Throws when no board can be read. */
  async all(): Promise<BoardRequest[]> {
    const boards = await this.load();
    const [first] = boards;
    if (first instanceof Error && boards.every((board) => board instanceof Error)) throw first;
    return boards.flatMap((board) => (board instanceof Error ? [] : board));
  }

  at({ root, keys }: RowLocation): BoardRequest | undefined {
    const [project, id] = this.boards.has(root) ? [root, keys[1]] : [[...this.boards.keys()][0], keys[0]];
    const board = this.boards.get(project ?? '');
    return board instanceof Error ? undefined : board?.find((request) => request.id === id);
  }

  private async load(): Promise<(BoardRequest[] | Error)[]> {
    const load = ++this.loads;
    this.stale = false;
    const projects = workspace.isTrusted ? this.runs.configured : [];
    const reading = Promise.all(projects.map(async (project) => [project, await this.read(project)] as const));
    const boards = new Map(await window.withProgress({ location: { viewId: 'lineclear.requests' } }, () => reading));
    if (load === this.loads) {
      this.boards = boards;
      this.tree.show([...boards].flatMap(([project, board]) => this.rowsOf(project, board)));
      await commands.executeCommand('setContext', 'lineclear.boardRead', boards.size > 0);
    }
    return [...boards.values()];
  }

  private read(project: string): Promise<BoardRequest[] | Error> {
    return this.program
      .ask(['requests', '--json'], project)
      .then((printed) => requestsSchema.parse(JSON.parse(printed)).map((request) => inProject(request, project)))
      .catch((error: Error) => error);
  }

  private rowsOf(project: string, board: BoardRequest[] | Error): Row[] {
    const children: Row[] =
      board instanceof Error
        ? [
            {
              key: 'error',
              label: withoutBackticks(oneLine(board.message)),
              tooltip: board.message,
              look: 'unreadable',
              command: 'lineclear.showLog',
            },
          ]
        : requestGroups(board);
    const label = this.runs.projectLabel(project);
    if (label === undefined || (this.boards.size === 1 && children.length === 0)) return children;
    return [{ key: project, label, look: 'folder', expanded: true, children }];
  }
}
