import type { Disposable } from 'vscode';
import { counted } from '../../../server/src/view/prose';
import type { Runs } from '../runs';
import type { Row } from '../views/row';
import { runRow } from '../views/run-row';
import { RowTree } from './tree';

/** Fills the sidebar's Runs view, and keeps it up to date. */
export function showRuns(runs: Runs): Disposable[] {
  const { store, onDidChange } = runs;
  const tree = new RowTree('lineclear.runs');
  let newest: string | undefined;
  const rowsOf = (record: string): Row[] => {
    const stored = store.get(record);
    const row = stored && runRow(stored, runs.projectLabel(runs.projectOf({ record })));
    return row ? [{ ...row, expanded: row.expanded || record === newest }] : [];
  };
  const listener = onDidChange(({ list, changed }) => {
    // Unless runs came or went, only the rows that changed are drawn again.
    if (!list) return changed.flatMap(({ after }) => rowsOf(after.record)).forEach((row) => tree.update(row));
    const all = store.all();
    newest = all[0]?.record;
    const description = counted(store.notLoaded, 'run');
    const more: Row = { key: 'more', label: 'Show older', description, look: 'more', command: 'lineclear.showOlder' };
    tree.show([...all.flatMap(({ record }) => rowsOf(record)), ...(store.notLoaded > 0 ? [more] : [])]);
  });
  return [tree.view, listener];
}
