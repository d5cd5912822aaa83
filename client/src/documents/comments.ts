import { join } from 'node:path';
import {
  CommentMode,
  comments,
  CommentThreadCollapsibleState,
  Range,
  Uri,
  workspace,
  type CommentThread,
  type Disposable,
} from 'vscode';
import type { Runs } from '../runs';
import type { RunStore } from '../store';
import { lineCommentsOf, type LineComment } from '../views/remarks';
import { withoutBackticks } from '../views/text';
import { isCurrentWork, versionAt, WORK_SCHEME } from './work';

function lineCommentsAt(store: RunStore, uri: Uri): LineComment[] {
  if (uri.scheme === WORK_SCHEME) {
    const { record, commit, prefix } = versionAt(uri);
    const state = store.get(record)?.run.state;
    return state && isCurrentWork(state, commit)
      ? lineCommentsOf(state).filter(({ file }) => `/${prefix}${file}` === uri.path)
      : [];
  }
  return store.all().flatMap(({ state }) => {
    const checkout = state?.stop?.checkout;
    if (!state || checkout === undefined) return [];
    return lineCommentsOf(state).filter(
      ({ file = '' }) => Uri.file(join(checkout, file)).toString() === uri.toString(),
    );
  });
}

/** Shows findings as comments on their lines, in each open file of a run's work or checkout. */
export function showComments({ store, onDidChange }: Runs, icon: Uri): Disposable[] {
  const controller = comments.createCommentController('lineclear', 'Lineclear');
  const shown = new Map<string, { said: string; threads: CommentThread[] }>();

  function threadFor(uri: Uri, { line = 1, message, author, label }: LineComment): CommentThread {
    const row = Math.max(0, line - 1);
    // A string, unlike Markdown, is shown as it is.
    const comment = {
      body: withoutBackticks(message),
      mode: CommentMode.Preview,
      author: { name: author, iconPath: icon },
      label,
    };
    const thread = controller.createCommentThread(uri, new Range(row, 0, row, 0), [comment]);
    return Object.assign(thread, {
      canReply: false,
      label: 'Lineclear',
      collapsibleState: CommentThreadCollapsibleState.Expanded,
    });
  }

  function show(uri: Uri, remarks = lineCommentsAt(store, uri)): void {
    const [key, said] = [uri.toString(), JSON.stringify(remarks)];
    if (shown.get(key)?.said === said) return;
    for (const thread of shown.get(key)?.threads ?? []) thread.dispose();
    if (remarks.length === 0) shown.delete(key);
    else shown.set(key, { said, threads: remarks.map((remark) => threadFor(uri, remark)) });
  }

  return [
    controller,
    workspace.onDidOpenTextDocument(({ uri }) => show(uri)),
    workspace.onDidCloseTextDocument(({ uri }) => show(uri, [])),
    onDidChange(() => workspace.textDocuments.forEach(({ uri }) => show(uri))),
  ];
}
