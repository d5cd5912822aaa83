import { commands, window } from 'vscode';
import { needOf } from '../../server/src/view/need';
import type { Run } from '../../server/src/record/runs';
import { literal, unquoted } from './views/text';
import { buildsRequest } from '../../server/src/workflows';

/** Tells the person that a run which was under way has ended, and offers the next step. */
export async function announce(before: Run | undefined, { state, record }: Run): Promise<void> {
  // A proof or a calibration has told its result in the terminal.
  if (before?.state?.status !== 'running' || !state || !buildsRequest(state)) return;
  const { status, started, branch } = state;
  const name = started.request.id + (started.scripted ? ' (scripted agent)' : '');
  const need = needOf(state);
  if (!need && status !== 'pr_opened') return;
  const chosen = await (need
    ? window.showWarningMessage(literal(`${name}: ${unquoted(need.sentence)}`), 'Show Run')
    : window.showInformationMessage(
        literal(
          `${name} is proved and reviewed, ${state.pull ? `as pull request #${state.pull.number}` : `on the branch ${branch}`}.`,
        ),
        'Show Run',
      ));
  if (chosen) await commands.executeCommand('lineclear.showRun', record);
}
