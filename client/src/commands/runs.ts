import { homedir } from 'node:os';
import { window } from 'vscode';
import type { ReadableRun, Run } from '../../../server/src/record/runs';
import type { RunState } from '../../../server/src/record/state';
import type { Place } from '../sidebar';
import { canCancel, canResume, describeStatus } from '../views/run-row';
import { literal, oneLine } from '../views/text';
import { waysOn } from '../views/ways-on';
import type { Services } from './services';

/** The run whose button was pressed; from the palette, the one that the person picks. */
async function chooseRun(
  { runs }: Services,
  verb: string,
  fits: (run: Run) => boolean,
  place?: Place,
): Promise<ReadableRun | undefined> {
  await runs.refresh();
  const fitting = runs.store.all().filter((run): run is ReadableRun => fits(run));
  const offered = place ? fitting.filter(({ record }) => record === place.record) : fitting;
  if (offered.length === 0) return void window.showInformationMessage(`There is no run to ${verb}.`);
  if (place) return offered[0];
  const items = offered.map((run) => ({
    label: literal(run.state.started.request.id),
    description: describeStatus(run.state),
    detail: literal(run.run),
    run,
  }));
  return (await window.showQuickPick(items, { placeHolder: `The run to ${verb}` }))?.run;
}

export async function cancelRun(services: Services, place?: Place): Promise<void> {
  const chosen = await chooseRun(services, 'cancel', canCancel, place);
  if (!chosen) return;
  await services.program.call('Cancelling the run', ['cancel', '--', chosen.run], chosen.state.started.project);
  await services.runs.refresh();
}

/** The flags that carry a person's decision. Undefined when they back out. */
async function decide(state: RunState): Promise<string[] | undefined> {
  const ways = waysOn(state);
  const asking = { title: 'Your decision', ignoreFocusOut: true };
  const question = literal(oneLine(state.stop?.reason ?? '', 400));
  const way =
    ways.length === 1
      ? ways[0]
      : await window.showQuickPick(ways, { ...asking, placeHolder: question, matchOnDetail: true });
  if (way?.flags !== 'ask') return way?.flags;
  const answer = await window.showInputBox({
    ...asking,
    prompt: question,
    validateInput: (typed) => (typed.trim() === '' ? 'Say what the scoper should do.' : undefined),
  });
  return answer === undefined ? undefined : [`--answer=${answer}`];
}

export async function resumeRun(services: Services, place?: Place): Promise<void> {
  const chosen = await chooseRun(services, 'resume', canResume, place);
  const flags = chosen && (await decide(chosen.state));
  if (!chosen || !flags) return;
  const args = ['resume', '--detach', '--json', ...flags, '--', chosen.run];
  await services.runs.reveal(await services.program.call('Resuming the run', args, chosen.state.started.project));
}

export async function runDemo({ program, runs }: Services): Promise<void> {
  await runs.reveal(await program.call('Starting the demo', ['demo', '--detach', '--json'], homedir()));
}
