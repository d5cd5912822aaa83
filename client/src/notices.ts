import { commands, window } from 'vscode';
import { RECORD_FILES } from '../../server/src/record/files';
import type { Run } from '../../server/src/record/runs';
import { stopReason } from './views/run-row';
import { literal, oneLine } from './views/text';

/** Tells the person that a run which was under way has ended, and offers the next step. */
export async function announce(before: Run | undefined, { state, record }: Run): Promise<void> {
  if (before?.state?.status !== 'running' || !state) return;
  const { status, started, branch } = state;
  const name = started.request.id + (started.scripted ? ' (scripted agent)' : '');
  if (status === 'pr_opened') {
    const message = literal(`${name} is proved and reviewed, on the branch ${branch}.`);
    if (await window.showInformationMessage(message, 'Open Pull Request Text')) {
      await commands.executeCommand('lineclear.open', { record, keys: [RECORD_FILES.pullRequest] });
    }
  } else if (['escalated', 'waiting', 'blocked', 'interrupted'].includes(status)) {
    const message = literal(`${name} is ${status}. ${oneLine(stopReason(state) ?? '', 300)}`);
    const resume = started.job === 'run' ? [status === 'escalated' ? 'Answer' : 'Resume'] : [];
    const choice = await window.showWarningMessage(message, 'Show Reason', ...resume);
    if (choice === 'Show Reason') await commands.executeCommand('lineclear.open', { record, keys: ['reason'] });
    else if (choice) await commands.executeCommand('lineclear.resumeRun', { record, keys: [] });
  }
}
