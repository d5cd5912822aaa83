import { join } from 'node:path';
import { Uri, window } from 'vscode';
import { proposalsOf } from '../../../server/src/view/proposals';
import { counted, oneLine } from '../../../server/src/view/prose';
import type { ReadableRun } from '../../../server/src/record/runs';
import { choose } from '../choose';
import { pathOfChosen, requireTrust } from '../projects';
import { RUN_FILTERS } from '../views/run-row';
import { escapeForEditor, withoutBackticks } from '../views/text';
import { chooseCommit } from './choose-commit';
import { forProject } from './project';
import { forRun } from './runs';
import type { Command, Services } from './services';
import { workflowOf } from '../../../server/src/workflows';

/** Nothing is ticked in advance: a correction is saved only if a person chooses it. */
async function keepCorrections({ program }: Services, run: ReadableRun): Promise<void> {
  requireTrust();
  const items = (await proposalsOf(run)).map(({ text, roles, paths }, index) => ({
    label: `For ${escapeForEditor([...roles, ...paths].join(', '))}`,
    detail: escapeForEditor(withoutBackticks(oneLine(text, 400))),
    flag: `--take=${index + 1}`,
  }));
  if (items.length === 0)
    return void window.showInformationMessage(escapeForEditor(`${run.run} has no correction to propose.`));
  const placeHolder = 'Tick the corrections that later runs should be given';
  const kept = await window.showQuickPick(items, { placeHolder, canPickMany: true, ignoreFocusOut: true });
  if (!kept?.length) return;
  const args = ['remember', `--from=${run.run}`, ...kept.map(({ flag }) => flag)];
  await program.call('Keeping the corrections', args, run.state.started.project);
  void window.showInformationMessage(`Wrote ${counted(kept.length, 'correction')} to .lineclear/memory/.`);
}

async function remember({ program, runs }: Services, project: string): Promise<void> {
  const asking = { title: escapeForEditor(runs.withProject('Remember a Correction', project)), ignoreFocusOut: true };
  const text = await window.showInputBox({ ...asking, prompt: 'What an agent should do, and why.' });
  if (!text) return;
  const prompt = 'A search that finds the mistake makes this a gate. Leave it empty to only tell the agents.';
  const search = await window.showInputBox({ ...asking, prompt, placeHolder: 'grep -rnw date src/' });
  if (search === undefined) return;
  const args = ['remember', '--json', ...(search ? [`--search=${search}`] : []), '--', text];
  const { path } = JSON.parse(await program.call('Keeping the correction', args, project)) as { path: string };
  await window.showTextDocument(Uri.file(join(project, path)));
}

/** The flags for what the scoper is asked. Undefined when the person backs out. */
async function chooseRequest(project: string): Promise<string[] | undefined> {
  const items = [
    { label: "The commit's message", description: 'it may give the design away', isFile: false },
    { label: 'A file…', description: "the request in a customer's words", isFile: true },
  ];
  const chosen = await choose(items, { placeHolder: 'What the scoper is asked for' });
  if (!chosen?.isFile) return chosen && [];
  const [file] = (await window.showOpenDialog({ title: 'The request', defaultUri: Uri.file(project) })) ?? [];
  return file && [`--request=${pathOfChosen(file)}`];
}

async function calibrate(services: Services, project: string): Promise<void> {
  const placeHolder = 'A commit that added a feature. The scoper plans it blind, and nothing is shipped.';
  const commit = await chooseCommit(project, placeHolder);
  if (commit === undefined) return;
  const flags = await chooseRequest(project);
  if (!flags || (await services.program.show(['calibrate', commit, ...flags], project)) !== 0) return;
  await services.runs.refresh();
  const latest = services.runs.store
    .all()
    .find(({ state }) => state && workflowOf(state).proposesFromMisses && state.started.project === project);
  if (latest?.state) await keepCorrections(services, latest);
}

/** The palette's commands for corrections and calibration. */
export const LEARN_COMMANDS: Record<string, Command> = {
  remember: forProject(remember),
  calibrate: forProject(calibrate),
  keepCorrections: forRun('learn from', RUN_FILTERS.readable, (services, { record }) =>
    keepCorrections(services, services.runs.readable(record)),
  ),
};
