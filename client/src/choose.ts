import { window, type QuickPickItem, type QuickPickOptions } from 'vscode';

/** A quick pick that stays open without the focus, which the run panel can take just after the palette closes. */
export const choose = <Item extends QuickPickItem>(
  items: readonly Item[],
  options: QuickPickOptions,
): Thenable<Item | undefined> => window.showQuickPick(items, { ...options, ignoreFocusOut: true });
