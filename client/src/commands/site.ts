import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { env, window } from 'vscode';
import { isDevelopmentMachine, OWN_PROCESS } from '../environment';
import { pathOfChosen } from '../projects';
import { forProject } from './project';
import type { Command, Services } from './services';

const isInstall = (folder: string): boolean => existsSync(join(folder, 'wp-load.php'));

/** The WordPress install around a project, else the one that the person shows. */
async function findInstall(project: string): Promise<string | undefined> {
  for (let folder = project; folder !== dirname(folder); folder = dirname(folder)) {
    // Local keeps a site's WordPress in app/public.
    const found = [folder, join(folder, 'app/public')].find(isInstall);
    if (found !== undefined) return found;
  }
  const title = 'The WordPress folder, which holds wp-load.php';
  const [chosen] = (await window.showOpenDialog({ title, canSelectFolders: true, canSelectFiles: false })) ?? [];
  return chosen && pathOfChosen(chosen);
}

function forSite(use: (services: Services, install: string) => unknown): Command {
  return forProject(async (services, project) => {
    const install = await findInstall(project);
    return install !== undefined && use(services, install);
  });
}

async function setUp({ program }: Services, install: string): Promise<void> {
  const args = ['site', 'setup', ...(isDevelopmentMachine(env.remoteName) ? ['--local'] : [])];
  if ((await program.show([...args, '--dry-run'], install)) !== 0) return;
  const message = 'The terminal shows the plan for this site. Nothing has been changed yet.';
  if (await window.showInformationMessage(message, 'Apply the Plan')) await program.show(args, install);
}

async function notify({ program }: Services, install: string): Promise<void> {
  const prompt = "It is posted in the site's chat as it stands, and starts no agent.";
  const text = await window.showInputBox({ title: 'Post in Site Chat', prompt, ignoreFocusOut: true });
  if (!text?.trim()) return;
  await program.call('Posting the notice', ['site', 'notify', '--', text], install);
  void window.showInformationMessage("Posted in the site's chat.");
}

export const SITE_COMMANDS: Record<string, Command> = {
  siteSetup: forSite(setUp),
  siteStatus: forSite(({ program }, install) => program.show(['site', 'status'], install)),
  siteCapture: forSite(({ program }, install) => program.show(['site', 'capture'], install)),
  siteNotify: forSite(notify),
  siteAgent: forSite(async ({ program }, cwd) => {
    const shellArgs = [program.path, 'site', 'agent'];
    const variables = { ...OWN_PROCESS, PATH: (await program.environment()).PATH };
    window.createTerminal({ name: 'Site agent', shellPath: process.execPath, shellArgs, cwd, env: variables }).show();
  }),
};
