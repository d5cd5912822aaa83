import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { env, Uri, window, workspace } from 'vscode';
import type { Action } from '../../../server/src/view/actions';
import { oneLine } from '../../../server/src/view/prose';
import { RECORD_FILES } from '../../../server/src/record/files';
import type { ReadableRun, Summary } from '../../../server/src/record/runs';
import { findFile, openChanges, openCheckout, openLine } from '../documents/changes';
import { CommitGone } from '../documents/work';
import { CONFIG, requireTrust } from '../projects';
import { escapeForEditor, withoutBackticks } from '../views/text';
import type { Services } from './services';

/** Starts a command that leaves a run going in the background, and shows that run. */
export async function launch(
  { program, runs, panel, requests }: Services,
  title: string,
  [command = '', ...args]: string[],
  cwd: string,
): Promise<void> {
  const { record } = JSON.parse(await program.call(title, [command, '--detach', '--json', ...args], cwd)) as Summary;
  requests.invalidate();
  await runs.refresh();
  panel.show(record);
}

async function resume(services: Services, { run, state }: ReadableRun, flags: string[] = []): Promise<void> {
  const checkout = state.stop?.checkout;
  // A fix by hand that is only typed, and not saved, would be lost to the run.
  for (const document of checkout === undefined ? [] : workspace.textDocuments) {
    const isFix = document.isDirty && document.uri.fsPath.startsWith(Uri.file(checkout ?? '').fsPath + sep);
    if (isFix && !(await document.save())) throw new Error(`Save ${document.uri.fsPath}, then resume.`);
  }
  await launch(services, 'Resuming the run', ['resume', ...flags, '--', run], state.started.project);
}

/** Asks first, since a waiver lifts a gate and spends tokens. */
async function waive(services: Services, run: ReadableRun, cited: string): Promise<void> {
  const file = await findFile(run, cited);
  const question = `Waive ${file} for ${services.runs.titleOf(run)}?`;
  const detail = 'The run may then change anything in that file, and resumes at once. The pull request will say so.';
  if (await window.showWarningMessage(question, { modal: true, detail }, 'Waive and Resume'))
    await resume(services, run, [`--waive=${file}`]);
}

/** One click, unless the edit needs a protected file too. */
async function approve(services: Services, run: ReadableRun): Promise<void> {
  const guarded = run.state.stop?.asks?.protected ?? [];
  if (guarded.length > 0) {
    const question = `Waive ${guarded.join(', ')} for ${services.runs.titleOf(run)}?`;
    const detail = 'No approval opens a protected file. With a waiver, the run may change anything in it.';
    if (!(await window.showWarningMessage(question, { modal: true, detail }, 'Approve and Waive'))) return;
  }
  await resume(services, run, ['--approve', ...guarded.map((file) => `--waive=${file}`)]);
}

async function decline(services: Services, run: ReadableRun): Promise<void> {
  const reason = await window.showInputBox({
    title: escapeForEditor(`Decline ${services.runs.titleOf(run)}`),
    prompt: 'The reason, which you can send to the requester afterwards. It may be left empty.',
    ignoreFocusOut: true,
  });
  if (reason === undefined) return;
  await launch(services, 'Declining it', ['resume', `--decline=${reason}`, '--', run.run], run.state.started.project);
}

/** Once a published branch is deleted and git has pruned its commit, the record's diff is all that is left of the work. */
async function orRecordedDiff({ documents }: Services, { record }: ReadableRun, opening: Promise<void>): Promise<void> {
  try {
    await opening;
  } catch (error) {
    if (!(error instanceof CommitGone) || !existsSync(join(record, RECORD_FILES.diff))) throw error;
    await documents.open({ record, file: RECORD_FILES.diff });
    void window.showInformationMessage(`${error.message} This is the change as its record keeps it.`);
  }
}

function askForAnswer({ state }: ReadableRun, title: string): Thenable<string | undefined> {
  return window.showInputBox({
    title: escapeForEditor(`Your answer, for the scoper of ${title}`),
    prompt: escapeForEditor(withoutBackticks(oneLine(state.stop?.reason ?? '', 400))),
    ignoreFocusOut: true,
    validateInput: (typed) => (typed.trim() === '' ? 'Say what the scoper should do.' : undefined),
  });
}

/** An address from a forge or a board. Any other scheme could start a program. */
export async function openAddress(url: string | null | undefined): Promise<void> {
  if (!url || !/^https?:\/\//i.test(url)) throw new Error('It has no web address to open.');
  await env.openExternal(Uri.parse(url));
}

/** Performs the action of a sidebar row, a run panel button or a command. */
export async function performAction(services: Services, record: string, action: Action): Promise<unknown> {
  const { program, runs, panel, documents, activity } = services;
  const found = runs.readable(record);
  const { project, request } = found.state.started;
  if (action.do === 'picture') return panel.show(record);
  if (action.do === 'read') return documents.open({ record, file: action.file });
  if (action.do === 'activity') return activity.follow(record);
  if (action.do === 'pull') return openAddress(found.state.pull?.url);
  requireTrust();
  const title = runs.titleOf(found);
  switch (action.do) {
    case 'changes':
      return orRecordedDiff(services, found, openChanges(found, title));
    case 'line':
      return orRecordedDiff(services, found, openLine(found, title, action.file, action.line));
    case 'checkout':
      return openCheckout(found, title);
    case 'config':
      return window.showTextDocument(Uri.file(join(project, CONFIG)));
    case 'resume':
      return resume(services, found);
    case 'approve':
      return approve(services, found);
    case 'decline':
      return decline(services, found);
    case 'waive':
      return waive(services, found, action.file);
    case 'answer': {
      const text = action.text ?? (await askForAnswer(found, title));
      return text !== undefined && resume(services, found, [`--answer=${text}`]);
    }
    case 'rerun':
      return launch(services, 'Starting the run', ['run', '--', request.id], project);
    case 'revise':
      return launch(services, 'Reading the pull request', ['revise', '--', found.run], project);
    case 'cancel':
      await program.call('Cancelling the run', ['cancel', '--', found.run], project);
      return runs.refresh();
  }
}
