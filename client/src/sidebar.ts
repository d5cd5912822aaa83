import { EventEmitter, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, type TreeDataProvider } from 'vscode';
import type { Changes, RunStore } from './store';
import { LOOKS, type Row } from './views/row';
import { canCancel, canResume, rowAt, runRow } from './views/run-row';

/** A row, by its run and the keys that lead to it. Commands get one from a row's buttons. */
export interface Place {
  record: string;
  keys: readonly string[];
}

/** Hands the view models to VS Code. */
export class Sidebar implements TreeDataProvider<Place> {
  private readonly changes = new EventEmitter<Place | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  /** VS Code refreshes one run only when it is given the very object that it knows. */
  private roots = new Map<string, Place>();
  private readonly rows = new Map<string, Row>();
  private manyProjects = false;

  constructor(private readonly store: RunStore) {}

  show({ list, changed }: Changes): void {
    for (const { after } of changed) this.rows.delete(after.record);
    if (!list) {
      for (const { after } of changed) this.changes.fire(this.roots.get(after.record));
      return;
    }
    const runs = this.store.all();
    this.manyProjects = new Set(runs.flatMap(({ state }) => state?.started.project ?? [])).size > 1;
    this.roots = new Map(runs.map(({ record }) => [record, this.roots.get(record) ?? { record, keys: [] }]));
    this.rows.clear();
    this.changes.fire(undefined);
  }

  rowOf({ record, keys }: Place): Row | undefined {
    const stored = this.store.get(record);
    if (stored && !this.rows.has(record)) this.rows.set(record, runRow(stored.run, stored.files, this.manyProjects));
    return rowAt(this.rows.get(record), keys);
  }

  getChildren(place?: Place): Place[] {
    if (!place) return [...this.roots.values()];
    return (this.rowOf(place)?.children ?? []).map(({ key }) => ({ ...place, keys: [...place.keys, key] }));
  }

  getParent({ record, keys }: Place): Place | undefined {
    if (keys.length > 1) return { record, keys: keys.slice(0, -1) };
    return keys.length === 1 ? this.roots.get(record) : undefined;
  }

  getTreeItem(place: Place): TreeItem {
    const row = this.rowOf(place);
    if (!row) return new TreeItem('');
    const { label, description, tooltip, children = [] } = row;
    const run = place.keys.length === 0 ? this.store.get(place.record)?.run : undefined;
    const [icon, colour]: readonly [string, string?] = LOOKS[row.look];
    const newest = run !== undefined && this.roots.keys().next().value === run.record;
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const folding = row.expanded || newest ? Expanded : Collapsed;
    return {
      id: [place.record, ...place.keys].join('\n'),
      label,
      description,
      tooltip,
      iconPath: new ThemeIcon(icon, colour === undefined ? undefined : new ThemeColor(colour)),
      collapsibleState: children.length > 0 ? folding : None,
      accessibilityInformation: { label: [label, run ? '' : row.look, description].filter(Boolean).join(', ') },
      contextValue: run && [canCancel(run) && 'cancellable', canResume(run) && 'resumable'].filter(Boolean).join(' '),
      command: row.opens && { command: 'lineclear.open', title: 'Open', arguments: [place] },
    };
  }
}
