import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Diagnostic, DiagnosticSeverity, languages, Range, Uri, workspace, type Disposable } from 'vscode';
import type { ReadableRun } from '../../../server/src/record/runs';
import type { UnprovedLine } from '../../../server/src/record/verdict';
import { latestProof } from '../../../server/src/view/latest';
import { readUnproved, rowOf, type QuotedLine } from '../../../server/src/view/unproved';
import type { Runs } from '../runs';
import { isCurrentWork, versionAt, WORK_SCHEME } from './work';

function markOf({ fault }: UnprovedLine, row: number, text = ''): Diagnostic {
  const range = new Range(row, text.length - text.trimStart().length, row, text.trimEnd().length);
  return Object.assign(new Diagnostic(range, `Unproved: ${fault}`, DiagnosticSeverity.Warning), {
    source: 'Lineclear',
  });
}

/** A project is known by its real path, and the editor knows a file by the path through which its folder was opened. */
async function uriInWorkspace(file: string): Promise<Uri> {
  const real = Uri.file(file);
  for (const { uri } of workspace.workspaceFolders ?? []) {
    const { path } = Uri.file(await realpath(uri.fsPath).catch(() => uri.fsPath));
    if (real.path.startsWith(`${path}/`)) return Uri.joinPath(uri, real.path.slice(path.length));
  }
  return real;
}

/** Marks the unproved lines of each project's latest proof in its files, and those of any run in that run's changes. */
export class Marks {
  readonly subscriptions: Disposable[];
  private readonly marks = languages.createDiagnosticCollection('lineclear-unproved');
  /** By each file's URI. */
  private files = new Map<string, QuotedLine[]>();
  /** Which proofs `files` was read from. */
  private readFrom = '';
  private reading = Promise.resolve();

  constructor(private readonly runs: Runs) {
    this.subscriptions = [
      this.marks,
      runs.onDidChange(() => this.queue(() => this.readProofs())),
      workspace.onDidChangeTextDocument(({ document }) => this.queue(() => this.markFile(document.uri))),
      workspace.onDidOpenTextDocument(({ uri }) => this.queue(() => this.markFile(uri))),
      workspace.onDidCloseTextDocument(({ uri }) => this.queue(() => this.markFile(uri))),
    ];
  }

  /** One at a time, so that older marks never replace newer. */
  private queue(work: () => Promise<void>): void {
    this.reading = this.reading.then(work, work);
  }

  private async readProofs(): Promise<void> {
    const latest = new Map<string, ReadableRun>();
    for (const run of this.runs.store.all()) {
      const project = this.runs.projectOf(run);
      if (
        project &&
        run.state &&
        run.state.started.job === 'prove' &&
        run.state.status !== 'running' &&
        !latest.has(project)
      )
        latest.set(project, run);
    }
    const readFrom = [...latest.values()].map(({ record, state }) => record + state.startedAt).join();
    if (readFrom === this.readFrom) return;
    this.readFrom = readFrom;
    const earlier = [...this.files.keys()];
    this.files = new Map();
    for (const [project, run] of latest)
      for (const line of await readUnproved(run)) {
        const key = (await uriInWorkspace(join(project, line.file))).toString();
        this.files.set(key, [...(this.files.get(key) ?? []), line]);
      }
    for (const key of new Set([...earlier, ...this.files.keys()])) await this.markFile(Uri.parse(key));
  }

  private async markFile(uri: Uri): Promise<void> {
    const key = uri.toString();
    const isWork = uri.scheme === WORK_SCHEME;
    if (!isWork && !this.files.has(key) && !this.marks.has(uri)) return;
    const open = workspace.textDocuments.find((document) => document.uri.toString() === key);
    if (isWork && !open) return this.marks.delete(uri);
    const lines = (open?.getText() ?? (await readFile(uri.fsPath, 'utf8').catch(() => ''))).split('\n');
    const placed = isWork
      ? this.unprovedInWork(uri).map((one) => ({ one, row: Math.max(0, one.line - 1) }))
      : (this.files.get(key) ?? []).map((one) => ({ one, row: rowOf(one, lines) }));
    this.marks.set(
      uri,
      placed.flatMap(({ one, row }) => (row === undefined ? [] : markOf(one, row, lines[row]))),
    );
  }

  private unprovedInWork(uri: Uri): UnprovedLine[] {
    const { record, commit, prefix } = versionAt(uri);
    const state = this.runs.store.get(record)?.run.state;
    const proof = state && isCurrentWork(state, commit) ? latestProof(state) : undefined;
    return proof?.unproved.filter(({ file }) => `/${prefix}${file}` === uri.path) ?? [];
  }
}
