import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import { commands, Range, Uri, window } from 'vscode';
import { RECORD_FILES } from '../../../server/src/record/files';
import type { ReadableRun } from '../../../server/src/record/runs';
import { choose } from '../choose';
import { escapeForEditor } from '../views/text';
import { changesOf, CommitGone, filesOf, uriOf, versionsOf } from './work';
import { userPath } from '../../../server/src/system/paths';

/** Opens a run's changed files in the editor's multi-file diff. */
export async function openChanges(run: ReadableRun, runTitle: string): Promise<void> {
  const { base, head } = await versionsOf(run);
  const files = (await changesOf(base, head)).map(({ status, path }) => [
    uriOf(head, path),
    status === 'A' ? undefined : uriOf(base, path),
    status === 'D' ? undefined : uriOf(head, path),
  ]);
  await commands.executeCommand('vscode.changes', `Changes of ${runTitle}`, files);
}

/** The project's file that a citation names, by its whole path or a unique end of it. */
export async function findFile(run: ReadableRun, cited: string): Promise<string> {
  const { base, head } = await versionsOf(run);
  const all = new Set([...(await filesOf(head)), ...(await filesOf(base))]);
  const own = [...all].flatMap((path) => (path.startsWith(head.prefix) ? path.slice(head.prefix.length) : []));
  const name = posix.normalize(cited);
  const [file, another] = own.includes(name) ? [name] : own.filter((path) => path.endsWith(`/${name}`));
  if (file === undefined) throw new Error(`The work of ${run.run} has no file ${cited}.`);
  if (another !== undefined) throw new Error(`${cited} could be ${file} or ${another}.`);
  return file;
}

/** `@name/path`, in the folder that the run's config gave for that name. */
async function referenceFile({ record, state }: ReadableRun, cited: string): Promise<Uri> {
  const pinned = JSON.parse(await readFile(join(record, RECORD_FILES.pinned), 'utf8')) as {
    config: { references: Record<string, string> };
  };
  const [name = '', ...path] = posix.normalize(cited.slice(1)).split('/');
  const folder = new Map(Object.entries(pinned.config.references)).get(name);
  if (folder === undefined) throw new Error(`The run's config has no reference "${name}".`);
  return Uri.file(resolve(userPath(state.started.project, folder), ...path));
}

/**
 * A file of the work, beside the base's where the two differ. Where the work can be mended by hand, it is the
 * checkout's file, which can be edited there. With no line, a diff opens at its first change.
 */
export async function openLine(run: ReadableRun, runTitle: string, cited: string, line?: number): Promise<void> {
  const row = Math.max(0, (line ?? 1) - 1);
  const options = line === undefined ? {} : { selection: new Range(row, 0, row, 0) };
  const open = (uri: Uri): Thenable<void> => commands.executeCommand('vscode.open', uri, options);
  if (cited.startsWith('@')) return open(await referenceFile(run, cited));
  // Preflight judges the config and the agent files as the working tree had them.
  const own = join(run.state.started.project, cited);
  if (run.state.stage === 'preflight' && existsSync(own)) return open(Uri.file(own));
  const file = await findFile(run, cited).catch((error: unknown) => {
    // No commit is kept of work that was proved before it was committed.
    if (error instanceof CommitGone && run.state.started.job === 'prove' && existsSync(own)) return undefined;
    throw error;
  });
  if (file === undefined) return open(Uri.file(own));
  const { base, head } = await versionsOf(run);
  const path = head.prefix + file;
  const status = (await changesOf(base, head)).find((change) => change.path === path)?.status;
  const checkout = run.state.stop?.checkout;
  const isEditable = checkout !== undefined && existsSync(join(checkout, file));
  const work = isEditable ? Uri.file(join(checkout, file)) : uriOf(status === 'D' ? base : head, path);
  if (status !== 'M') return open(work);
  const title = `${posix.basename(file)} (${runTitle})`;
  return commands.executeCommand('vscode.diff', uriOf(base, path), work, title, options);
}

export async function openCheckout(run: ReadableRun, runTitle: string): Promise<void> {
  const checkout = run.state.stop?.checkout;
  if (checkout === undefined) throw new Error(`${run.run} has left no checkout to mend.`);
  const { base, head } = await versionsOf(run);
  const files = (await changesOf(base, head)).filter(({ status }) => status !== 'D');
  const items = [
    ...files
      .map(({ path }) => path.slice(head.prefix.length))
      .map((file) => ({ label: `$(file) ${escapeForEditor(file)}`, go: () => openLine(run, runTitle, file) })),
    {
      label: '$(terminal) Open a terminal there',
      go: () => Promise.resolve(window.createTerminal({ name: runTitle, cwd: checkout }).show()),
    },
    {
      label: '$(empty-window) Open it in a new window',
      go: () => commands.executeCommand('vscode.openFolder', Uri.file(checkout), { forceNewWindow: true }),
    },
  ];
  const placeHolder = 'Mend the work here, then resume. The gates judge it again.';
  await (await choose(items, { title: `The checkout of ${escapeForEditor(runTitle)}`, placeHolder }))?.go();
}
