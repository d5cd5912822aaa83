import { basename } from 'node:path';
import { commands, EventEmitter, Uri, workspace, type Disposable, type TextDocumentContentProvider } from 'vscode';
import { RECORD_FILES, readTail } from '../../../server/src/record/files';
import type { Runs } from '../runs';
import { rowAt, type RowDocument } from '../views/row';
import { runRow } from '../views/run-row';

const SCHEME = 'lineclear';
const MAX_BYTES = 10_000_000;

/** A file of a record, or what one of its rows opens. */
type Source = { record: string } & ({ file: string } | { keys: readonly string[] });

const sourceOf = (uri: Uri): Source => JSON.parse(uri.query) as Source;

/** Shows a record's files as documents. They are read-only, so that looking at evidence cannot change it. */
export class RecordDocuments implements TextDocumentContentProvider {
  private readonly changes = new EventEmitter<Uri>();
  readonly onDidChange = this.changes.event;
  readonly subscriptions: Disposable[];

  constructor(private readonly runs: Runs) {
    this.subscriptions = [
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      runs.onDidChange(({ list, changed }) => {
        const records = new Set(changed.map(({ after }) => after.record));
        for (const { uri } of workspace.textDocuments) {
          if (uri.scheme === SCHEME && (list || records.has(sourceOf(uri).record))) this.changes.fire(uri);
        }
      }),
    ];
  }

  async open(source: Source): Promise<void> {
    const name = this.documentOf(source)?.name;
    if (name === undefined) return;
    const uri = Uri.from({
      scheme: SCHEME,
      path: `/${basename(source.record)}/${name}`,
      query: JSON.stringify(source),
    });
    await commands.executeCommand(name === RECORD_FILES.pullRequest ? 'markdown.showPreview' : 'vscode.open', uri);
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    const source = sourceOf(uri);
    await this.runs.include(source.record);
    const { text, file } = this.documentOf(source) ?? { text: 'The run has moved on, or its record is gone.' };
    if (file === undefined) return text ?? '';
    const content = await readTail(source.record, file, MAX_BYTES).then(
      (tail) => (tail.cut ? `[…the start is in ${source.record}/${file}]\n${tail.text}\n` : `${tail.text}\n`),
      () => `The record has no file ${file}.`,
    );
    return text === undefined ? content : `${text}\n\n--- ${file}, unedited ---\n${content}`;
  }

  private documentOf(source: Source): Partial<RowDocument> | undefined {
    const stored = this.runs.store.get(source.record);
    if ('file' in source) return stored && { name: basename(source.file), file: source.file };
    return stored && rowAt(runRow(stored), source.keys)?.opens;
  }
}
