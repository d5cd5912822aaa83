import type { Disposable } from 'vscode';
import { counted } from '../../../server/src/view/prose';
import type { Runs } from '../runs';
import type { Row } from '../views/row';
import { runRow } from '../views/run-row';
import { RowTree } from './tree';

/** The view Runs. */
export function showRuns({ store, onDidChange }: Runs): Disposable[] {
  const tree = new RowTree('lineclear.runs');
  let manyProjects = false;
  let newest: string | undefined;
  const rowsOf = (record: string): Row[] => {
    const stored = store.get(record);
    const row = stored && runRow(stored, manyProjects);
    return row ? [{ ...row, expanded: row.expanded || record === newest }] : [];
  };
  const listener = onDidChange(({ list, changed }) => {
    if (!list) return changed.flatMap(({ after }) => rowsOf(after.record)).forEach((row) => tree.update(row));
    const runs = store.all();
    manyProjects = new Set(runs.flatMap(({ state }) => state?.started.project ?? [])).size > 1;
    newest = runs[0]?.record;
    const description = counted(store.unread, 'run');
    const more: Row = { key: 'more', label: 'Show older', description, look: 'more', command: 'lineclear.showOlder' };
    tree.show([...runs.flatMap(({ record }) => rowsOf(record)), ...(store.unread > 0 ? [more] : [])]);
  });
  return [tree.view, listener];
}
