import { join } from 'node:path';
import { commands, QuickPickItemKind, Uri, window, type QuickPickItem } from 'vscode';
import { counted } from '../../../server/src/view/prose';
import { answerFault } from '../../../server/src/view/set-up-answers';
import { preview } from '../documents/preview';
import type { CommandLine } from '../program';
import { chooseProject, CONFIG, findFolders, isConfigured, requireTrust } from '../projects';
import {
  describeAnswer,
  detectedSchema,
  draftsSchema,
  FIELDS,
  questionsFor,
  readAnswer,
  type Answers,
  type Detected,
} from '../views/set-up';
import { escapeForEditor, withoutBackticks } from '../views/text';
import type { Services } from './services';

const ASKING = { title: 'Set Up Pipeline', ignoreFocusOut: true };

/** By project, until its files are written, so that backing out and starting again loses no answer. */
const unwritten = new Map<string, Answers>();

/** Shows every answer at once, and takes changes to `answers` until the person goes on. False when they back out. */
async function reviewAnswers(found: Detected, answers: Answers): Promise<boolean> {
  for (;;) {
    const valueOf = (key: keyof Answers): string => describeAnswer(answers[key] ?? found[key]);
    const items: (QuickPickItem & { field?: (typeof FIELDS)[number] })[] = [
      { label: '$(arrow-right) Preview the files', description: 'nothing is written yet' },
      ...FIELDS.flatMap((field) => [
        ...(field.heading ? [{ label: field.heading, kind: QuickPickItemKind.Separator }] : []),
        { label: field.label, description: escapeForEditor(valueOf(field.key)), field },
      ]),
    ];
    const placeHolder = 'These answers come from your repository. Choose one to change it.';
    const chosen = await window.showQuickPick(items, { ...ASKING, placeHolder });
    if (!chosen?.field) return chosen !== undefined;
    const { key, prompt } = chosen.field;
    const validateInput = (typed: string): string | undefined => {
      const fault = answerFault(found.project, key, readAnswer(key, typed));
      return fault && escapeForEditor(fault);
    };
    const typed = await window.showInputBox({ ...ASKING, prompt, value: valueOf(key), validateInput });
    if (typed !== undefined) Object.assign(answers, { [key]: readAnswer(key, typed) });
  }
}

/** The flags that carry a person's answers. Undefined when they back out. */
async function askFlags(found: Detected, answers: Answers): Promise<string[] | undefined> {
  if (!(await reviewAnswers(found, answers))) return undefined;
  const flags = [`--answers=${JSON.stringify(answers)}`];
  for (const { question, choices } of questionsFor(found)) {
    const choice = await window.showQuickPick(choices, { ...ASKING, placeHolder: question });
    if (!choice) return undefined;
    flags.push(...choice.flags);
  }
  return flags;
}

/** The flags whose files the person has seen and accepted. */
async function confirmFiles(program: CommandLine, folder: string, found: Detected): Promise<string[] | undefined> {
  const answers = unwritten.get(found.project) ?? {};
  unwritten.set(found.project, answers);
  for (;;) {
    const flags = found.configured ? ['--upgrade'] : await askFlags(found, answers);
    if (!flags) return undefined;
    const printed = await program
      .call('Drafting the files', ['init', '--preview', ...flags], folder)
      .catch((error: Error) => {
        if (found.configured) throw error;
        // Asks again, so that the other answers are not lost.
        void window.showErrorMessage(escapeForEditor(error.message));
      });
    if (printed === undefined) continue;
    const drafts = draftsSchema.parse(JSON.parse(printed));
    if (drafts.length === 0) return flags;
    const files = counted(drafts.length, 'file');
    const choice = await (found.configured
      ? preview(drafts, `This brings ${files} up to date. Your config and your own edits stay.`, 'Write the Files')
      : preview(drafts, `Set-up will write these ${files}.`, 'Write the Files', 'Change an Answer'));
    if (choice !== 'Change an Answer') return choice === undefined ? undefined : flags;
  }
}

/** The drill runs the project's own commands, so it waits for a yes. */
async function runDoctorAndOfferDrill(
  program: CommandLine,
  project: string,
  done: string,
  advice: readonly string[],
): Promise<void> {
  while ((await program.show(['doctor'], project)) !== 0) {
    const message = `${done} The terminal shows what is still to see to before a run.`;
    if (!(await window.showWarningMessage(message, 'Check Again'))) return;
  }
  const drill = 'The drill plants faults in a copy, and shows which gate catches each. It spends no tokens.';
  const message = escapeForEditor(withoutBackticks([done, ...advice, drill].join(' ')));
  const choice = await window.showInformationMessage(message, 'Run the Drill', 'New Request');
  if (choice === 'Run the Drill') await program.show(['drill'], project);
  else if (choice) await commands.executeCommand('lineclear.newRequest');
}

export async function addWorkflow({ program }: Services, project: string): Promise<void> {
  if (!isConfigured(project)) throw new Error('Run "Set Up Pipeline" first: the workflow needs a config.');
  const address = await window.showInputBox({
    title: 'Add Pull Request Workflow',
    prompt: 'Where your runners can fetch the Lineclear package that "npm pack" makes.',
    placeHolder: 'https://example.com/lineclear.tgz',
    ignoreFocusOut: true,
  });
  if (!address?.trim()) return;
  const args = ['init', '--yes', `--workflow=${address}`];
  const drafts = draftsSchema.parse(
    JSON.parse(await program.call('Drafting the workflow', [...args, '--preview'], project)),
  );
  const workflow = drafts.find(({ path }) => /(^|\/)\.git(hub|ea)\/workflows\//.test(path));
  if (!workflow) return void window.showInformationMessage('This project has the workflow already. It is kept.');
  const message = 'This workflow proves each pull request. It has a read-only token and no secrets.';
  if (!(await preview(drafts, message, 'Write the Files'))) return;
  await program.call('Writing the workflow', args, project);
  await window.showTextDocument(Uri.file(join(project, workflow.path)));
  void window.showInformationMessage("Add your toolchain's steps, then commit it.");
}

export async function setUp({ program, runs }: Services): Promise<void> {
  requireTrust();
  const folder = await chooseProject(await findFolders());
  if (folder === undefined) return;
  const found = detectedSchema.parse(
    JSON.parse(await program.call('Looking at the project', ['init', '--detect'], folder)),
  );
  const flags = await confirmFiles(program, folder, found);
  if (!flags) return;
  const printed = await program.call('Setting up the pipeline', ['init', '--yes', '--json', ...flags], folder);
  unwritten.delete(found.project);
  await runs.findProjects();
  await window.showTextDocument(Uri.file(join(found.project, CONFIG)));
  const done = found.configured ? 'The pipeline is up to date.' : 'The pipeline is set up: commit its files.';
  const { advice } = JSON.parse(printed) as { advice: string[] };
  await runDoctorAndOfferDrill(program, found.project, done, advice);
}
