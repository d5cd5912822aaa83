// The packaged extension in a real editor, for the tests and for a script that takes screenshots of any project.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { lineclear } from '../../support/cli';
import { eventsOf } from '../../support/scripted';
import { waitFor } from '../../support/wait-for';
import { editor } from './editor';
import { makeProfile, ROOT } from './profile';
import { personAt } from './window';

/** The package script, less its build: other tests are using what was built. */
export async function makeVsix(profile) {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const vsix = join(profile.folder, 'lineclear.vsix');
  const flags = scripts.package.split('vsce ')[1].split(' ');
  await execa('vsce', [...flags, '--out', vsix], { cwd: ROOT, preferLocal: true, stdin: 'ignore' });
  return vsix;
}

export const SETTINGS = {
  'window.autoDetectColorScheme': true,
  'workbench.preferredDarkColorTheme': 'Dark Modern',
  'workbench.preferredLightColorTheme': 'Light Modern',
  'workbench.reduceMotion': 'on',
  'comments.openView': 'never',
  'breadcrumbs.enabled': false,
  'editor.wordWrap': 'on',
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'terminal.integrated.gpuAcceleration': 'off',
  'remote.autoForwardPorts': false,
  // They are slow to start, and play no part.
  'javascript.validate.enable': false,
  'typescript.tsserver.useSyntaxServer': 'always',
};

/**
 * Packages the last build, installs it in a new profile, and opens a folder or a .code-workspace file.
 * `env` is laid over the editor's own, which has a new HOME and LINECLEAR_HOME, and no agent program on its PATH.
 */
export async function openPackagedEditor(workspace, { title = basename(workspace), env = {} } = {}) {
  const profile = makeProfile({ settings: { ...SETTINGS, 'window.title': title }, env });
  const window = await editor.openWindow(profile, workspace, await makeVsix(profile));
  const { page } = window;
  const person = personAt(page);
  const cli = (args, cwd = profile.folder) => lineclear(args, { cwd, env: profile.env });
  /** What `runs --json` prints of every project, newest first. */
  const runs = async () => JSON.parse((await cli(['runs', '--all', '--json'])).stdout);

  /** Starts a request's run from the palette, and gives its record. */
  async function runFromPalette(request) {
    const earlier = (await runs()).map(({ record }) => record);
    await person.showSidebar();
    await person.palette('Lineclear: Run Request');
    await person.pick(request);
    await person.tab(`${request}-`);
    return (await runs()).find(({ record }) => !earlier.includes(record)).record;
  }

  /** Waits until the sidebar shows that the latest run has stopped, and gives what `runs --json` prints of a record. */
  async function untilStopped(record, seconds = 600) {
    await person.view('Runs', /^(?![^\n]*running at)./, seconds);
    return waitFor(
      async () => (await runs()).find((run) => run.record === record),
      ({ status }) => status !== 'running',
      seconds,
    );
  }

  /** Cancels the runs that are still going, and closes the editor. */
  async function close() {
    try {
      // In its own project, since the demo's run has the name of another.
      for (const { record, run, status } of await runs())
        if (status === 'running') await cli(['cancel', run], eventsOf(record)[0].project);
    } finally {
      await window.close();
    }
  }

  await person.ready().catch(async (error) => {
    await close();
    throw error;
  });
  return { profile, page, person, cli, runs, runFromPalette, untilStopped, close };
}
