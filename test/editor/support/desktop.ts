import { join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { execa } from 'execa';
import { _electron } from 'playwright-core';
import { glob } from 'tinyglobby';
import { editorArguments, ROOT } from './profile';

const CACHE = join(ROOT, '.vscode-test');
// The version inside our code-server. From 1.131 the Mac app's program has a name that test-electron 2 does not know.
const download = () => downloadAndUnzipVSCode({ version: '1.114.0', cachePath: CACHE });
// A throwaway HOME has no keychain, and macOS would ask for one in a dialog.
const argumentsOf = (profile) => ['--use-inmemory-secretstorage', ...editorArguments(profile)];

/** Desktop VS Code, which @vscode/test-electron downloads. On Linux it needs a display: use `xvfb-run`. */
export const desktop = {
  async builtInExtensions() {
    await download();
    const [markdown] = await glob('**/app/extensions/markdown-basics/package.json', { cwd: CACHE, absolute: true });
    return join(markdown, '../..');
  },

  async runSuite(profile, workspace, suite) {
    await runTests({
      vscodeExecutablePath: await download(),
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: suite,
      extensionTestsEnv: profile.env,
      launchArgs: [workspace, ...argumentsOf(profile)],
    });
  },

  async openWindow(profile, workspace, vsix) {
    const executablePath = await download();
    const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
    await execa(cli, [...editorArguments(profile), '--install-extension', vsix]);
    const app = await _electron.launch({
      executablePath,
      args: [workspace, '--no-sandbox', '--skip-welcome', '--skip-release-notes', ...argumentsOf(profile)],
      env: { ...process.env, ...profile.env },
    });
    return { page: await app.firstWindow(), close: () => app.close() };
  },
};
