import { homedir } from 'node:os';
import { env, window, workspace } from 'vscode';
import { ROLES } from '../../../server/src/workflows/names';
import { choose } from '../choose';
import { chooseSetUpProject, requireTrust } from '../projects';
import { chooseCommit } from './choose-commit';
import type { Command, Services } from './services';

/** A command for a whole project. */
export function forProject(use: (services: Services, project: string) => unknown): Command {
  return async (services) => {
    requireTrust();
    const project = await chooseSetUpProject(await services.runs.findProjects());
    return project !== undefined && use(services, project);
  };
}

/** A command whose output is the result. `ask` gives its arguments, or nothing when the person backs out. */
function report(ask: string[] | ((project: string) => Promise<string[] | undefined>)): Command {
  return forProject(async ({ program, requests }, project) => {
    const args = Array.isArray(ask) ? ask : await ask(project);
    if (args) await program.show(args, project).finally(() => requests.invalidate());
  });
}

async function guidance(): Promise<string[] | undefined> {
  const items = [
    { label: 'The policy', args: [] },
    ...ROLES.map((role) => ({ label: `The ${role} role`, args: [role] })),
  ];
  const chosen = await choose(items, { placeHolder: 'What agents are told' });
  return chosen && ['guidance', ...chosen.args];
}

async function tests(): Promise<string[] | undefined> {
  const prompt = 'It passes only if tests really ran and passed.';
  const line = await window.showInputBox({
    title: 'Judge a Test Command',
    prompt,
    placeHolder: 'npm test',
    ignoreFocusOut: true,
  });
  return line ? ['tests', '--', line.trim()] : undefined;
}

async function prove(project: string): Promise<string[] | undefined> {
  const placeHolder = 'What to prove. Every gate that needs no agent runs.';
  const commit = await chooseCommit(project, placeHolder, 'What is checked out');
  return commit === undefined ? undefined : ['prove', commit];
}

/** What is proved is the files on disk, so those that are open are saved first. */
async function proveChanges(): Promise<string[]> {
  await workspace.saveAll(false);
  return ['prove', '--working-tree'];
}

async function smoke({ program }: Services, project: string): Promise<void> {
  // Without `--yes` it says what it would spend, starts nothing, and exits with 2.
  const plan = await program.ask(['smoke'], project, '', [2]);
  const [message = '', ...detail] = plan.split('\n');
  if (await window.showWarningMessage(message, { modal: true, detail: detail.join('\n') }, 'Spend the Tokens'))
    await program.show(['smoke', '--yes'], project);
}

async function boardPlugin({ program }: Services): Promise<void> {
  requireTrust();
  const content = `${await program.ask(['board-plugin'], homedir())}\n`;
  await window.showTextDocument(await workspace.openTextDocument({ language: 'php', content }));
  void window.showInformationMessage('Save as wp-content/mu-plugins/lineclear-board.php');
}

async function copyRedacted({ program }: Services, project: string): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) throw new Error('Open the text to redact first.');
  const text = editor.document.getText(editor.selection.isEmpty ? undefined : editor.selection);
  await env.clipboard.writeText(await program.ask(['redact'], project, text));
  void window.showInformationMessage('Copied, with its secrets removed.');
}

export const PROJECT_COMMANDS: Record<string, Command> = {
  doctor: report(['doctor']),
  drill: report(['drill']),
  siteRestore: report(['site', 'restore']),
  stats: report(['runs', '--stats']),
  lint: report(['lint']),
  prove: report(prove),
  proveChanges: report(proveChanges),
  guidance: report(guidance),
  tests: report(tests),
  redact: forProject(copyRedacted),
  smoke: forProject(smoke),
  boardPlugin,
};
