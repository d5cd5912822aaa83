import { window, type QuickPickItem, type QuickPickOptions } from 'vscode';

/** A list closes when it loses the focus, and a run's picture can take that back just after the palette has closed. */
export const choose = <Item extends QuickPickItem>(
  items: readonly Item[],
  options: QuickPickOptions,
): Thenable<Item | undefined> => window.showQuickPick(items, { ...options, ignoreFocusOut: true });
