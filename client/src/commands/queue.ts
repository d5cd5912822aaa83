import { commands, window } from 'vscode';
import { oneLine } from '../../../server/src/view/prose';
import { choose } from '../choose';
import { escapeForEditor, withoutBackticks } from '../views/text';
import { forProject } from './project';
import { forRequest } from './requests';
import type { Command, Services } from './services';

async function work({ program, requests }: Services, project: string): Promise<void> {
  const printed = await program
    .runDetached('Building the queue', ['work'], project)
    .finally(() => requests.invalidate());
  const outcome = escapeForEditor(withoutBackticks(oneLine(printed.replace(/^[^]*\n|lineclear: /g, ''), 500)));
  if (await window.showInformationMessage(outcome, 'Show Log')) await commands.executeCommand('lineclear.showLog');
}

async function schedule({ program }: Services, project: string): Promise<void> {
  const items = [
    { label: 'systemd', description: 'timers on this Linux machine' },
    { label: 'launchd', description: 'jobs on this Mac' },
    { label: 'github', description: 'a GitHub Actions workflow' },
    { label: 'gitea', description: 'a Gitea Actions workflow' },
  ];
  const placeHolder = 'What to write, for weekly triage and daily work. Nothing is switched on.';
  const chosen = await choose(items, { placeHolder });
  if (chosen) await program.show(['schedule', chosen.label], project);
}

const notifyRequesters = forRequest(
  'tell the requesters of',
  ['done', 'declined'],
  async ({ program, runs }, { id, project, state }) => {
    const prompt = 'The version that has it. Leave it empty to use the one that it was marked done with.';
    const release =
      state === 'declined'
        ? ''
        : await window.showInputBox({ title: 'Notify Requesters', prompt, ignoreFocusOut: true });
    if (release === undefined) return;
    const command = (...flags: string[]): string[] => [
      'notify-requesters',
      ...flags,
      ...(release ? [`--release=${release}`] : []),
      '--',
      id,
    ];
    // It exits with 2 when no version is known, and the drafts say so.
    const printed = await program.call('Drafting the notes', command('--json'), project, [2]);
    const { messages, drafts: detail } = JSON.parse(printed) as { messages: number; drafts: string };
    if (messages === 0)
      return void window.showInformationMessage(escapeForEditor(detail || 'There is nobody left to tell.'));
    const sure = await window.showInformationMessage(
      `Send these notes about ${runs.withProject(id, project)}?`,
      { modal: true, detail },
      'Send',
    );
    if (sure) await program.show(command('--send'), project);
  },
);

export const QUEUE_COMMANDS: Record<string, Command> = {
  work: forProject(work),
  schedule: forProject(schedule),
  notifyRequesters,
};
