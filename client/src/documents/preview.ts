import { posix } from 'node:path';
import { commands, Uri, window, workspace, type Tab } from 'vscode';

const SCHEME = 'lineclear-preview';
/** The manifest shows this command's button on the preview, while the context of the same name is set. */
const ACCEPT = 'lineclear.acceptPreview';

export interface PreviewFile {
  path: string;
  text: string;
  /** What the file holds now, if it exists. */
  current?: string;
}

let previews = 0;
let resolvePreview: ((answer: string | undefined) => void) | undefined;

export const acceptPreview = (): void => resolvePreview?.(ACCEPT);

/** A notification slides away or is closed while one reads, so the preview has a button too. */
function waitForAnswer(ownTabs: () => Tab[], notification: Thenable<string | undefined>): Promise<string | undefined> {
  return new Promise((resolve) => {
    let [isNotified, isWaiting] = [true, true];
    const showButton = (shown: boolean): void => void commands.executeCommand('setContext', ACCEPT, shown);
    const listener = window.tabGroups.onDidChangeTabs(update);
    function finish(answer: string | undefined): void {
      if (!isWaiting) return;
      isWaiting = false;
      listener.dispose();
      showButton(false);
      resolve(answer);
    }
    function update(): void {
      if (!isNotified && ownTabs().length === 0) finish(undefined);
      else if (isWaiting) showButton(ownTabs().some(({ isActive }) => isActive));
    }
    resolvePreview = finish;
    update();
    void notification.then((answer) => {
      isNotified = false;
      return answer === undefined ? update() : finish(answer);
    });
  });
}

/**
 * Shows files that are not written yet in the diff editor, and gives the button that was pressed. The first accepts.
 * Undefined once the person has closed both the preview and its notification.
 */
export async function preview(
  drafts: readonly PreviewFile[],
  message: string,
  ...buttons: [string, ...string[]]
): Promise<string | undefined> {
  resolvePreview?.(undefined);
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
  // The editor adds a count of files to the title. A later preview adds its number, and must stay open.
  const isOwn = ({ label }: Tab): boolean => new RegExp(`^${title}(?! ?\\d)`).test(label);
  const ownTabs = (): Tab[] => window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(isOwn);
  const answer = await waitForAnswer(ownTabs, window.showInformationMessage(message, ...buttons));
  provider.dispose();
  await window.tabGroups.close(ownTabs());
  return answer === ACCEPT ? buttons[0] : answer;
}
