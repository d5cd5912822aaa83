import { env, window } from 'vscode';
import { ROLES } from '../../../server/src/record/names';
import { chooseProject, isConfigured, requireTrust } from '../projects';
import type { Command, Services } from './services';

/** A command for a whole project. One that is set up is meant, if there is any. */
export function forProject(use: (services: Services, project: string) => unknown): Command {
  return async (services) => {
    requireTrust();
    const projects = await services.runs.findProjects();
    const project = await chooseProject(projects.some(isConfigured) ? projects.filter(isConfigured) : projects);
    return project !== undefined && use(services, project);
  };
}

/** A command whose output is the result. `ask` gives its arguments, or nothing when the person backs out. */
function report(ask: string[] | (() => Promise<string[] | undefined>)): Command {
  return forProject(async ({ program, requests }, project) => {
    const args = Array.isArray(ask) ? ask : await ask();
    if (args) await program.show(args, project).finally(() => requests.outdate());
  });
}

async function guidance(): Promise<string[] | undefined> {
  const items = [
    { label: 'The policy', args: [] },
    ...ROLES.map((role) => ({ label: `The ${role} role`, args: [role] })),
  ];
  const chosen = await window.showQuickPick(items, { placeHolder: 'What agents are told' });
  return chosen && ['guidance', ...chosen.args];
}

async function tests(): Promise<string[] | undefined> {
  const prompt = 'It passes only if tests really ran and passed.';
  const line = await window.showInputBox({ title: 'Judge a Test Command', prompt, placeHolder: 'npm test' });
  return line ? ['tests', '--', line.trim()] : undefined;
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
  prove: report(['prove']),
  guidance: report(guidance),
  tests: report(tests),
  redact: forProject(copyRedacted),
};
