import { join } from 'node:path';
import { commands, Uri, window } from 'vscode';
import { oneLine } from '../../../server/src/record/prose';
import { chooseProject, CONFIG, findFolders, requireTrust } from '../projects';
import { detectedSchema, questionsFor, summaryOf } from '../views/set-up';
import { literal } from '../views/text';
import type { Services } from './services';

export async function setUp({ program, runs }: Services): Promise<void> {
  requireTrust();
  const folder = await chooseProject(await findFolders());
  if (folder === undefined) return;
  const found = detectedSchema.parse(
    JSON.parse(await program.call('Looking at the project', ['init', '--detect'], folder)),
  );
  const args = ['init', '--yes'];
  if (!found.configured) {
    const go = { label: '$(check) Write the config and the agent files', detail: literal(summaryOf(found)) };
    const placeHolder = 'No file is overwritten, and you can edit all of it afterwards';
    if (!(await window.showQuickPick([go], { title: 'Set Up Pipeline', placeHolder, ignoreFocusOut: true }))) return;
    for (const { question, choices } of questionsFor(found)) {
      const choice = await window.showQuickPick(choices, {
        title: 'Set Up Pipeline',
        placeHolder: question,
        ignoreFocusOut: true,
      });
      if (!choice) return;
      args.push(...choice.flags);
    }
  }
  const printed = await program.call('Setting up the pipeline', args, folder);
  await runs.findProjects();
  await window.showTextDocument(Uri.file(join(found.project, CONFIG)));
  void conclude(printed, found.configured);
}

/** `init` marks what is left to do with "! ". */
async function conclude(printed: string, kept: boolean): Promise<void> {
  const advice = printed.match(/(?<=^! ).+/gm) ?? [];
  const done = kept
    ? 'Your config was kept, and any missing agent file written.'
    : 'The pipeline is set up. Read the config, above all "additive", and commit the new files.';
  const more = advice.length > 1 ? ` The log has ${advice.length - 1} more.` : '';
  const message =
    advice[0] === undefined ? done : `${done} Still to see to: ${literal(oneLine(advice[0], 400))}${more}`;
  const choice = await window.showInformationMessage(message, 'New Request', 'Show Log');
  if (choice) await commands.executeCommand(choice === 'Show Log' ? 'lineclear.showLog' : 'lineclear.newRequest');
}
