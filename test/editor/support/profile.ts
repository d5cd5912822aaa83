import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder, writeFiles } from '../../support/repo';

export const ROOT = join(fileURLToPath(import.meta.url), '../../../..');

const AGENTS = ['claude', 'codex', 'opencode'];

/** This machine's PATH less its agent programs, so that no test starts one, or depends on which are installed. */
function pathWithoutAgents() {
  const folders = process.env.PATH.split(delimiter).map((folder) => {
    if (!AGENTS.some((name) => existsSync(join(folder, name)))) return folder;
    const mirror = tempFolder('bin');
    for (const name of readdirSync(folder).filter((each) => !AGENTS.includes(each)))
      symlinkSync(join(folder, name), join(mirror, name));
    return mirror;
  });
  // The empty folder keeps the extension from taking this for a bare PATH, and asking the login shell for its own.
  return [...folders, tempFolder('bin')].join(delimiter);
}

/** An editor's settings, extensions and home, all thrown away when the tests end. */
export function makeProfile({ settings = {}, askForTrust = false, env = {} } = {}) {
  const folder = tempFolder('editor');
  writeFiles(folder, {
    'data/User/settings.json': JSON.stringify({
      'workbench.startupEditor': 'none',
      'workbench.tips.enabled': false,
      'workbench.secondarySideBar.defaultVisibility': 'hidden',
      'chat.disableAIFeatures': true,
      'files.autoSave': 'off',
      'git.enabled': false,
      'telemetry.telemetryLevel': 'off',
      'extensions.autoCheckUpdates': false,
      'extensions.ignoreRecommendations': true,
      'json.schemaDownload.enable': false,
      'npm.fetchOnlinePackageInfo': false,
      'typescript.disableAutomaticTypeAcquisition': true,
      ...settings,
    }),
    '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n',
  });
  // VSCODE_CLI says that a terminal started the editor, which then takes this environment as it is.
  const own = { PATH: pathWithoutAgents(), VSCODE_CLI: '1', HOME: folder, LINECLEAR_HOME: join(folder, 'state') };
  return { folder, askForTrust, env: { ...own, ...env } };
}

export function editorArguments({ folder, askForTrust }) {
  return [
    `--user-data-dir=${join(folder, 'data')}`,
    `--extensions-dir=${join(folder, 'extensions')}`,
    '--disable-telemetry',
    ...(askForTrust ? [] : ['--disable-workspace-trust']),
  ];
}
