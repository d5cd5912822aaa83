import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { commands, ProgressLocation, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { Action } from '../../../server/src/view/actions';
import { needOf } from '../../../server/src/view/need';
import { oneLine } from '../../../server/src/view/prose';
import { listRuns, projectNameOf, type ReadableRun, type RunOnDisk } from '../../../server/src/record/runs';
import { choose } from '../choose';
import { filesOf, versionsOf } from '../documents/work';
import { requireTrust } from '../projects';
import { RowLocation } from '../sidebar/tree';
import { describeStatus, RUN_FILTERS } from '../views/run-row';
import { projectName } from '../views/project-name';
import { joinWithDots, escapeForEditor, withoutBackticks } from '../views/text';
import { performAction, launch } from './act';
import type { Command, Services } from './services';
import { withTempFolder } from '../../../server/src/system/temp-folder';

type Use = (services: Services, run: RunOnDisk) => unknown;

const READING = { location: ProgressLocation.Window, title: 'Reading the runs' };

function pickItem(run: RunOnDisk, project: string | undefined): QuickPickItem & { run: RunOnDisk } {
  const { state } = run;
  return {
    label: escapeForEditor(run.run),
    description: escapeForEditor(joinWithDots(project, state ? describeStatus(state) : 'unreadable')),
    detail: state && escapeForEditor(oneLine(state.started.request.title)),
    run,
  };
}

/** A command for the run whose row was used; from the palette, for the one that the person picks. */
export function forRun(verb: string, fits: (run: RunOnDisk) => boolean, use: Use): Command {
  return async (services, from) => {
    const { runs } = services;
    await runs.refresh();
    const record = from instanceof RowLocation ? from.root : from;
    const isNamed = typeof record === 'string';
    const found = isNamed
      ? runs.store.all().filter((run) => run.record === record)
      : await window.withProgress(READING, () => runs.store.allWithOlder());
    const items = found.filter(fits).map((run) => pickItem(run, runs.projectLabel(runs.projectOf(run))));
    if (items.length === 0) return void window.showInformationMessage(`There is no run to ${verb}.`);
    const options = { placeHolder: `The run to ${verb}`, matchOnDescription: true, matchOnDetail: true };
    const chosen = isNamed ? items[0] : await choose(items, options);
    if (!chosen) return undefined;
    await runs.include(chosen.run.record);
    return use(services, chosen.run);
  };
}

const performing =
  (action: Action): Use =>
  (services, { record }) =>
    performAction(services, record, action);

async function resumeRun(services: Services, { record }: RunOnDisk): Promise<unknown> {
  const need = needOf(services.runs.readable(record).state);
  if (!need) return performAction(services, record, { do: 'resume' });
  const line = (text: string): string => escapeForEditor(withoutBackticks(oneLine(text, 400)));
  const items = [
    ...need.options.map((offer, index) => ({ label: `Option ${index + 1}`, detail: line(offer.label), offer })),
    ...need.offers.map((offer) => ({ label: line(offer.label), offer })),
  ];
  const asking = {
    title: escapeForEditor(`${services.runs.titleOf({ record })}: ${need.headline}`),
    placeHolder: line(need.reason),
  };
  const chosen = items.length === 1 ? items[0] : await choose(items, { ...asking, matchOnDetail: true });
  return chosen && performAction(services, record, chosen.offer.action);
}

async function waiveFile(services: Services, run: ReadableRun): Promise<unknown> {
  requireTrust();
  const { base } = await versionsOf(run);
  const own = (await filesOf(base)).filter((path) => path.startsWith(base.prefix));
  const items = own
    .map((path) => path.slice(base.prefix.length))
    .map((file) => ({ label: escapeForEditor(file), file }));
  const placeHolder = 'The file that this run may change. The pull request will say so.';
  const chosen = await choose(items, { title: escapeForEditor(services.runs.titleOf(run)), placeHolder });
  return chosen && performAction(services, run.record, { do: 'waive', file: chosen.file });
}

/** Where the command line finds the run by its name. */
function folderOfRun({ runs }: Services, run: RunOnDisk): string {
  const project = runs.projectOf(run);
  return project !== undefined && existsSync(project) ? project : tmpdir();
}

async function discardRun(services: Services, run: RunOnDisk): Promise<void> {
  requireTrust();
  const { program, runs } = services;
  const detail = 'Its record and its unpublished work are removed for good. A branch that it published stays.';
  if (!(await window.showWarningMessage(`Discard ${runs.titleOf(run)}?`, { modal: true, detail }, 'Discard'))) return;
  const printed = await program.call('Discarding the run', ['discard', '--', run.run], folderOfRun(services, run));
  await runs.refresh();
  void window.showInformationMessage(escapeForEditor(withoutBackticks(printed)));
}

/** The editor copies the page to its place, which in a remote window may be on the person's own machine. */
async function saveRun(services: Services, run: RunOnDisk): Promise<void> {
  requireTrust();
  const defaultUri = Uri.file(join(homedir(), `${run.run}.html`));
  const file = await window.showSaveDialog({ defaultUri, filters: { HTML: ['html'] } });
  if (!file) return;
  await withTempFolder(async (folder) => {
    const page = join(folder, 'run.html');
    await services.program.call('Saving', ['runs', `--html=${page}`, '--', run.run], folderOfRun(services, run));
    await workspace.fs.writeFile(file, await readFile(page));
  });
  void window.showInformationMessage(escapeForEditor(`Saved ${file.fsPath}`));
}

/** A run of this workspace opens as a picture. Another is steered from its own project, which opens in a new window. */
async function allRuns(services: Services): Promise<unknown> {
  const found = await window.withProgress(READING, () => listRuns());
  if (found.length === 0) return void window.showInformationMessage('There is no run to show.');
  const projects = [...new Set(found.flatMap(({ state }) => state?.started.project ?? []))];
  const items = found.map((run) =>
    pickItem(run, run.state ? projectName(run.state.started.project, projects) : projectNameOf(run)),
  );
  const placeHolder = "The run to show. Another workspace's opens its project in a new window.";
  const chosen = await choose(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
  if (!chosen) return;
  const { record, state } = chosen.run;
  const project = state?.started.project;
  await services.runs.refresh();
  await services.runs.include(record);
  if (services.runs.store.get(record)) return performAction(services, record, { do: 'picture' });
  if (project === undefined || !existsSync(project))
    throw new Error(`Its project cannot be found. Its record is ${record}.`);
  return commands.executeCommand('vscode.openFolder', Uri.file(project), { forceNewWindow: true });
}

export const RUN_COMMANDS: Record<string, Command> = {
  showRun: forRun('show', RUN_FILTERS.readable, performing({ do: 'picture' })),
  allRuns,
  showChanges: forRun('show the changes of', RUN_FILTERS.changed, performing({ do: 'changes' })),
  showActivity: forRun('follow', RUN_FILTERS.readable, performing({ do: 'activity' })),
  openPullRequest: forRun('open the pull request of', RUN_FILTERS.hosted, performing({ do: 'pull' })),
  reviseRun: forRun('revise', RUN_FILTERS.revisable, performing({ do: 'revise' })),
  cancelRun: forRun('cancel', RUN_FILTERS.cancellable, performing({ do: 'cancel' })),
  resumeRun: forRun('resume', RUN_FILTERS.resumable, resumeRun),
  waiveFile: forRun('waive a file for', RUN_FILTERS.resumable, (services, { record }) =>
    waiveFile(services, services.runs.readable(record)),
  ),
  discardRun: forRun('discard', RUN_FILTERS.stopped, discardRun),
  saveRun: forRun('save', RUN_FILTERS.readable, saveRun),
  dismiss: forRun('dismiss', RUN_FILTERS.readable, ({ attention, runs }, { record }) =>
    attention.dismiss(runs.readable(record)),
  ),
  runDemo(services) {
    requireTrust();
    return launch(services, 'Starting the demo', ['demo'], homedir());
  },
  showOlder({ runs }) {
    runs.store.loadMore();
    return runs.refresh();
  },
  act: (services, record, action) => performAction(services, record as string, action as Action),
  open(services, from) {
    const { root: record, keys, row } = from as RowLocation;
    return row?.action ? performAction(services, record, row.action) : services.documents.open({ record, keys });
  },
  choose(services, from) {
    const { root, row } = from as RowLocation;
    return row?.choice && performAction(services, root, row.choice);
  },
};
