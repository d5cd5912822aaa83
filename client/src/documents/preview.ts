import { posix } from 'node:path';
import { commands, Uri, window, workspace, type Tab } from 'vscode';

const SCHEME = 'lineclear-preview';
/** The manifest shows this command's button on the preview, while the context of the same name is set. */
const ACCEPT = 'lineclear.acceptPreview';

export interface Draft {
  path: string;
  text: string;
  /** What the file holds now, if it exists. */
  current?: string;
}

let previews = 0;
let settle: ((answer: string | undefined) => void) | undefined;

export const acceptPreview = (): void => settle?.(ACCEPT);

/** Shows files that are not written yet in the diff editor. Gives the button that was pressed; the first accepts. */
export async function preview(
  drafts: readonly Draft[],
  message: string,
  ...buttons: [string, ...string[]]
): Promise<string | undefined> {
  settle?.(undefined);
  const texts = new Map<string, string>();
  const uriOf = (path: string, side: string, text: string): Uri => {
    const uri = Uri.from({ scheme: SCHEME, path: posix.join('/', path), query: `${side}-${previews}` });
    texts.set(uri.toString(), text);
    return uri;
  };
  const title = `Set-up preview${++previews > 1 ? ` ${previews}` : ''}`;
  const files = drafts.map(({ path, text, current }) => {
    const after = uriOf(path, 'after', text);
    return [after, current === undefined ? undefined : uriOf(path, 'before', current), after];
  });
  const provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => texts.get(uri.toString()),
  });
  await commands.executeCommand('vscode.changes', title, files);
  await commands.executeCommand('setContext', ACCEPT, true);
  // A notification slides away while one reads, so the preview has a button too.
  const answer = await new Promise<string | undefined>((resolve) => {
    settle = resolve;
    void window.showInformationMessage(message, ...buttons).then(resolve);
  });
  provider.dispose();
  await commands.executeCommand('setContext', ACCEPT, false);
  // The editor adds a count of files to the title. A later preview adds its number, and must stay open.
  const isOwn = ({ label }: Tab): boolean => new RegExp(`^${title}(?! ?\\d)`).test(label);
  await window.tabGroups.close(window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(isOwn));
  return answer === ACCEPT ? buttons[0] : answer;
}
