import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder, writeFiles } from '../../support/repo';

export const ROOT = join(fileURLToPath(import.meta.url), '../../../..');

/** An editor's settings, extensions and home, all thrown away when the tests end. */
export function makeProfile({ settings = {}, askForTrust = false } = {}) {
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
  return { folder, askForTrust, env: { PATH: process.env.PATH, HOME: folder, LINECLEAR_HOME: join(folder, 'state') } };
}

export function editorArguments({ folder, askForTrust }) {
  return [
    `--user-data-dir=${join(folder, 'data')}`,
    `--extensions-dir=${join(folder, 'extensions')}`,
    '--disable-telemetry',
    ...(askForTrust ? [] : ['--disable-workspace-trust']),
  ];
}
