import { readFile } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { commands, EventEmitter, Uri, workspace, type TextDocumentContentProvider } from 'vscode';
import type { Place, Sidebar } from './sidebar';
import type { Changes } from './store';

export const SCHEME = 'lineclear';

const placeOf = (uri: Uri): Place => JSON.parse(uri.query) as Place;

/** What the sidebar's rows open. They are read-only, so that looking at evidence cannot change it. */
export class RecordDocuments implements TextDocumentContentProvider {
  private readonly changes = new EventEmitter<Uri>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly sidebar: Sidebar) {}

  async open(place: Place): Promise<void> {
    const { name, file, view } = this.sidebar.rowOf(place)?.opens ?? {};
    if (name === undefined) return;
    // VS Code itself follows a file on disk as it grows.
    if (view === 'live' && file) return commands.executeCommand('vscode.open', Uri.file(join(place.record, file)));
    const uri = Uri.from({ scheme: SCHEME, path: `/${basename(place.record)}/${name}`, query: JSON.stringify(place) });
    return commands.executeCommand(view === 'preview' ? 'markdown.showPreview' : 'vscode.open', uri);
  }

  show({ changed }: Changes): void {
    const records = new Set(changed.map(({ after }) => after.record));
    for (const { uri } of workspace.textDocuments) {
      if (uri.scheme === SCHEME && records.has(placeOf(uri).record)) this.changes.fire(uri);
    }
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    const place = placeOf(uri);
    const opens = this.sidebar.rowOf(place)?.opens;
    if (!opens) return 'The run has moved on, or its record is gone.';
    if (opens.file === undefined) return opens.text ?? '';
    const path = join(place.record, opens.file);
    const missing = `The record has no file ${opens.file}.`;
    const content = path.startsWith(place.record + sep) ? await readFile(path, 'utf8').catch(() => missing) : missing;
    return opens.text === undefined ? content : `${opens.text}\n\n--- ${opens.file}, unedited ---\n${content}`;
  }
}
