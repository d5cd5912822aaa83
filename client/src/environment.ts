import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, userInfo } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { execa } from 'execa';
import { FROM_EDITOR } from '../../server/src/system/command-names';
import { withTempFolder } from '../../server/src/system/temp-folder';

/** In desktop VS Code `process.execPath` is Electron, which this turns into Node. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** What the extension adds for the command line that it starts. */
export const OWN_PROCESS = { ...AS_NODE, ...FROM_EDITOR };

/** What is on PATH before any shell has run: "/usr/bin", "/snap/bin", or a remote editor's own ".../remote-cli". */
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/snap)?\/(s?bin|games)$|\/remote-cli$/;

/** Where Homebrew, MacPorts, the agents' installers and the version managers with shims put programs. */
const USUAL_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];
const USUAL_IN_HOME = [
  '.local/bin',
  '.opencode/bin',
  '.volta/bin',
  '.bun/bin',
  '.asdf/shims',
  '.local/share/mise/shims',
];

/** The editor's own limit is 10 s, which a slow profile or a busy start-up passes. */
const SHELL_SECONDS = 30;

export interface UserEnvironment {
  variables: NodeJS.ProcessEnv;
  /** What the person must be told, when it is only a guess. */
  warning?: string;
}

/** The variables of an interactive login shell. They come through a file, since a profile may print anything. */
async function readShell(
  shell: string,
  own: NodeJS.ProcessEnv,
  seconds: number,
  folder: string,
): Promise<NodeJS.ProcessEnv> {
  const added = {
    ...AS_NODE,
    // Profiles test this to leave out what only a terminal needs.
    VSCODE_RESOLVING_ENVIRONMENT: '1',
    LINECLEAR_NODE: process.execPath,
    LINECLEAR_FILE: join(folder, 'variables.json'),
    LINECLEAR_SCRIPT: 'fs.writeFileSync(process.env.LINECLEAR_FILE, JSON.stringify(process.env))',
  };
  // csh takes `-l` only alone.
  const flags = basename(shell).endsWith('csh') ? ['-i', '-c'] : ['-i', '-l', '-c'];
  await execa(shell, [...flags, '"$LINECLEAR_NODE" -e "$LINECLEAR_SCRIPT"'], {
    cwd: own.HOME ?? homedir(),
    env: { ...own, ...added },
    extendEnv: false,
    stdio: 'ignore',
    detached: true,
    timeout: seconds * 1000,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
    reject: false,
  });
  const found = JSON.parse(await readFile(added.LINECLEAR_FILE, 'utf8')) as NodeJS.ProcessEnv;
  return Object.fromEntries(Object.entries(found).filter(([name]) => !(name in added) && name !== 'PWD'));
}

/**
 * The variables that a command would have in the person's terminal. Started from the Dock, the editor asks the login
 * shell for them. When that fails, it goes on with the system's PATH, which has no agent, Node or PHP of the user's.
 */
export async function userEnvironment(own: NodeJS.ProcessEnv, seconds = SHELL_SECONDS): Promise<UserEnvironment> {
  const folders = (own.PATH ?? '').split(delimiter).filter(Boolean);
  if (process.platform === 'win32' || !folders.every((folder) => SYSTEM_FOLDER.test(folder))) return { variables: own };
  const before = (first: string[]): string => [...new Set([...first.filter(Boolean), ...folders])].join(delimiter);
  const shell = own.SHELL || userInfo().shell || '/bin/sh';
  try {
    const found = await withTempFolder((folder) => readShell(shell, own, seconds, folder));
    return { variables: { ...own, ...found, PATH: before((found.PATH ?? '').split(delimiter)) } };
  } catch {
    const usual = [...USUAL_IN_HOME.map((folder) => join(own.HOME ?? homedir(), folder)), ...USUAL_FOLDERS];
    return {
      variables: { ...own, PATH: before(usual.filter(existsSync)) },
      warning: `Your shell, ${shell}, failed or took over ${seconds} s to start, so Lineclear looks for programs only in the usual folders. Mend its profile, or start the editor from a terminal.`,
    };
  }
}

/** False for a machine that is reached over SSH or a tunnel, which may be a site's real server. */
export function isDevelopmentMachine(remoteName: string | undefined): boolean {
  return remoteName === undefined || ['wsl', 'dev-container', 'attached-container', 'codespaces'].includes(remoteName);
}
