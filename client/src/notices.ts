import { commands, window } from 'vscode';
import { needOf } from '../../server/src/view/need';
import { describeFinished } from '../../server/src/view/status';
import type { RunOnDisk } from '../../server/src/record/runs';
import type { Runs } from './runs';
import { escapeForEditor, withoutBackticks } from './views/text';
import { buildsRequest } from '../../server/src/workflows';

/** Tells the person that a run which was under way has ended, and offers the next step. */
export async function announce(runs: Runs, before: RunOnDisk | undefined, { state, record }: RunOnDisk): Promise<void> {
  // A proof or a calibration has told its result in the terminal.
  if (before?.state?.status !== 'running' || !state || !buildsRequest(state)) return;
  const { status, started, branch, pull } = state;
  const name =
    runs.withProject(started.request.id, runs.projectOf({ record })) + (started.scripted ? ' (scripted agent)' : '');
  const need = needOf(state);
  if (!need && status !== 'pr_opened') return;
  const where = pull ? `as #${pull.number}` : `on ${branch}`;
  const chosen = await (need
    ? window.showWarningMessage(escapeForEditor(`${name}: ${withoutBackticks(need.sentence)}`), 'Show Run')
    : window.showInformationMessage(
        escapeForEditor(`${describeFinished(pull !== undefined)}: ${name} is proved and reviewed, ${where}.`),
        'Show Run',
      ));
  if (chosen) await commands.executeCommand('lineclear.showRun', record);
}
