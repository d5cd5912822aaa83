import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  type TreeDataProvider,
  type TreeView,
} from 'vscode';
import { ICONS, rowAt, screenReaderLabel, type Row } from '../views/row';

/** A row, by the keys that lead to it. Commands get one from a click, a button or a menu. */
export class RowLocation {
  constructor(
    private readonly tree: RowTree,
    /** For a run, its record. */
    readonly root: string,
    readonly keys: readonly string[] = [],
  ) {}

  get row(): Row | undefined {
    return rowAt(this.tree.rootRow(this.root), this.keys);
  }
}

/** Hands rows to VS Code, and redraws only the roots whose rows have changed. */
export class RowTree implements TreeDataProvider<RowLocation> {
  private readonly changes = new EventEmitter<RowLocation | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly view: TreeView<RowLocation>;
  /** VS Code refreshes one root only when it is given the very object that it knows. */
  private roots = new Map<string, { place: RowLocation; row: Row }>();

  constructor(id: string) {
    this.view = window.createTreeView(id, { treeDataProvider: this });
  }

  show(rows: readonly Row[]): void {
    if (rows.map(({ key }) => key).join('\n') === [...this.roots.keys()].join('\n')) {
      for (const row of rows) this.update(row);
      return;
    }
    this.roots = new Map(rows.map((row) => [row.key, { place: new RowLocation(this, row.key), row }]));
    this.changes.fire(undefined);
  }

  update(row: Row): void {
    const root = this.roots.get(row.key);
    if (!root || JSON.stringify(root.row) === JSON.stringify(row)) return;
    root.row = row;
    this.changes.fire(root.place);
  }

  rootRow(key: string): Row | undefined {
    return this.roots.get(key)?.row;
  }

  getChildren(place?: RowLocation): RowLocation[] {
    if (!place) return [...this.roots.values()].map((root) => root.place);
    return (place.row?.children ?? []).map(({ key }) => new RowLocation(this, place.root, [...place.keys, key]));
  }

  getTreeItem(place: RowLocation): TreeItem {
    const { row } = place;
    if (!row) return new TreeItem('');
    const { label, description, tooltip, look, children = [] } = row;
    const [icon, colour]: readonly [string?, string?] = ICONS[look];
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const folding = row.expanded ? Expanded : Collapsed;
    const command = row.command ?? ((row.opens ?? row.action) && 'lineclear.open');
    return {
      id: [place.root, ...place.keys].join('\n'),
      label,
      description,
      tooltip,
      iconPath: icon && new ThemeIcon(icon, colour === undefined ? undefined : new ThemeColor(colour)),
      collapsibleState: children.length > 0 ? folding : None,
      accessibilityInformation: { label: screenReaderLabel(row) },
      contextValue: row.menus?.join(' '),
      command: command ? { command, title: 'Open', arguments: [place] } : undefined,
    };
  }
}
