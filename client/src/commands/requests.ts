import { basename, dirname } from 'node:path';
import { commands, Uri, window, workspace } from 'vscode';
import { triageSchema, type BoardState } from '../../../server/src/record/board';
import { counted, oneLine } from '../../../server/src/view/prose';
import { choose } from '../choose';
import { projectOf, requireTrust } from '../projects';
import { RowLocation } from '../sidebar/tree';
import { describeRequest, describeState, type BoardRequest } from '../views/request-rows';
import { joinWithDots, escapeForEditor } from '../views/text';
import { launch, openAddress } from './act';
import { forProject } from './project';
import type { Command, Services } from './services';

type Use = (services: Services, request: BoardRequest) => unknown;

/** The editor spells a Windows drive in lower case, and the command line in upper case. */
const isAt = (uri: Uri | undefined, file: string | null): boolean => !!file && uri?.fsPath === Uri.file(file).fsPath;

async function chooseRequest(
  { requests, runs }: Services,
  verb: string,
  states?: BoardState[],
): Promise<BoardRequest | undefined> {
  await runs.findProjects();
  const active = window.activeTextEditor?.document.uri;
  const order = ({ file, triage }: BoardRequest): number =>
    isAt(active, file) ? 0 : (triage?.rank ?? Number.MAX_SAFE_INTEGER);
  const fitting = (await requests.all()).filter(({ state }) => states?.includes(state) ?? true);
  if (fitting.length === 0) {
    const next = runs.configured.length > 0 ? ['New Request', 'newRequest'] : ['Set Up Pipeline', 'setUp'];
    void window
      .showInformationMessage(`There is no request to ${verb}.`, next[0] ?? '')
      .then((chosen) => chosen && commands.executeCommand(`lineclear.${next[1]}`));
    return undefined;
  }
  const items = fitting
    .sort((one, other) => order(one) - order(other))
    .map((request) => ({
      label: escapeForEditor(oneLine(request.title)),
      description: escapeForEditor(
        joinWithDots(runs.projectLabel(request.project), request.id, describeState(request), describeRequest(request)),
      ),
      request,
    }));
  return (await choose(items, { placeHolder: `The request to ${verb}`, matchOnDescription: true }))?.request;
}

/** A command for the request whose row was used; from the palette, for the one that the person picks. */
export function forRequest(verb: string, states: BoardState[] | undefined, use: Use): Command {
  return async (services, from) => {
    requireTrust();
    const own = from instanceof RowLocation ? services.requests.at(from) : undefined;
    const request = own ?? (await chooseRequest(services, verb, states));
    return request && use(services, request);
  };
}

async function move(
  { program, requests }: Services,
  { id, project }: BoardRequest,
  title: string,
  args: string[],
): Promise<void> {
  await program.call(title, [...args, '--', id], project).finally(() => requests.invalidate());
}

async function start(
  services: Services,
  project: string,
  id: string,
  file: string | null,
  flags: string[],
): Promise<void> {
  const unsaved = workspace.textDocuments.find(({ uri, isDirty }) => isDirty && isAt(uri, file));
  if (unsaved && !(await unsaved.save())) throw new Error(`Save ${basename(unsaved.fileName)}, then run it.`);
  await launch(services, 'Starting the run', ['run', ...flags, '--', id], project);
}

/** Runs a request of the board, or the file whose title bar the command was started from. */
function runCommand(verb: string, flags: string[]): Command {
  const onBoard = forRequest(verb, ['open', 'queued', 'blocked'], (services, { project, id, file }) =>
    start(services, project, id, file, flags),
  );
  return async (services, from) => {
    if (!(from instanceof Uri)) return onBoard(services, from);
    requireTrust();
    return start(services, await projectOf(dirname(from.fsPath)), from.fsPath, from.fsPath, flags);
  };
}

async function requeue(services: Services, request: BoardRequest): Promise<void> {
  const isHeld = request.state === 'in_progress';
  const detail = `${request.reason ?? ''} Take it only from a run on another machine that you know to be dead.`;
  const name = services.runs.withProject(request.id, request.project);
  if (isHeld && !(await window.showWarningMessage(`Requeue ${name}?`, { modal: true, detail }, 'Take It'))) return;
  await move(services, request, 'Queueing it again', ['requeue', ...(isHeld ? ['--force'] : [])]);
}

function showRun({ panel }: Services, { record }: BoardRequest): void {
  if (record === undefined) throw new Error('Its run was on another machine, or has been discarded.');
  panel.show(record);
}

async function markDone(services: Services, request: BoardRequest): Promise<void> {
  const name = services.runs.withProject(request.id, request.project);
  const asking = { title: `Mark ${escapeForEditor(name)} done`, ignoreFocusOut: true };
  const release = await window.showInputBox({ ...asking, prompt: 'The version that has it. It may be left empty.' });
  if (release === undefined) return;
  const docs = await window.showInputBox({
    ...asking,
    prompt: 'The address of its published page. It may be left empty.',
    validateInput: (typed) =>
      typed === '' || URL.canParse(typed) ? undefined : 'Give a whole address, with https://.',
  });
  if (docs === undefined) return;
  const flags = [release && `--release=${release}`, docs && `--docs=${docs}`].filter(Boolean);
  await move(services, request, 'Marking it done', ['done', ...flags]);
}

async function triage({ program, requests }: Services, project: string): Promise<void> {
  const printed: unknown = JSON.parse(await program.call('Ranking the open requests', ['triage', '--json'], project));
  requests.invalidate();
  const ranked = triageSchema.safeParse(printed).data;
  if (!ranked)
    throw new Error(`Triage stopped, and the last shortlist stands. ${(printed as { reason?: string }).reason}`);
  await commands.executeCommand('lineclear.requests.focus');
  const own = ranked.attention.map(({ id, reason }) => `${id} (${oneLine(reason, 120)})`).join('; ');
  const made = `${ranked.shortlist.length} of ${counted(ranked.considered, 'open request')} made the shortlist (${ranked.cost}).`;
  void window.showInformationMessage(escapeForEditor(own ? `${made} Read these yourself: ${own}.` : made));
}

export const REQUEST_COMMANDS: Record<string, Command> = {
  openRequest: forRequest('open', undefined, (_, { file, url }) => {
    return file === null ? openAddress(url) : window.showTextDocument(Uri.file(file));
  }),
  runRequest: runCommand('run', []),
  scopeRequest: runCommand('scope', ['--until=scope']),
  pick: forRequest('pick', ['open', 'declined'], (services, request) =>
    move(services, request, 'Queueing it', ['pick']),
  ),
  requeue: forRequest('requeue', ['blocked', 'in_progress'], requeue),
  showRequestRun: forRequest('show the run of', ['blocked', 'pr_opened', 'done', 'declined'], showRun),
  revise: forRequest('revise', ['pr_opened'], (services, { id, project }) =>
    launch(services, 'Reading the pull request', ['revise', '--', id], project),
  ),
  done: forRequest('mark done', ['pr_opened', 'blocked', 'queued', 'open'], markDone),
  triage: forProject(triage),
  refreshRequests: ({ requests }) => requests.invalidate(),
};
