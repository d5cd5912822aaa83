import { posix, relative, resolve, sep } from 'node:path';
import { reserveRunNumber } from '../../adapters/records';
import { resumeOnBoard } from '../board/runs';
import { findReadableRun, refuseInsideStage } from './find';
import type { Run } from '../../engine/run';
import { UserError } from '../../system/errors';
import { isWithin, realPath } from '../../system/paths';
import { identify } from '../../record/process';
import type { ReadableRun } from '../../record/runs';
import { resolveCommit } from '../../repo/location';
import { commandName } from '../../system/command-names';
import { workflowOf } from '../../workflows';

export interface Decision {
  answer?: string;
  waive?: string[];
  approve?: boolean;
}

/** Checks that a run may go on. `logResume` is absent where it has ended, or still needs a person's decision. */
export async function prepareResume(
  name: string,
  options: Decision,
): Promise<{ found: ReadableRun; logResume?: (run: Run) => Promise<void> }> {
  const decided = options.answer !== undefined || options.waive !== undefined || options.approve;
  if (decided) refuseInsideStage('`resume` with `--answer`, `--approve` or `--waive`');
  if (options.answer?.trim() === '') throw new UserError('The answer is empty. Say what you decided.');
  const found = await findReadableRun(name, 'change');
  const { status, started, length, stop } = found.state;
  if (status === 'declined' && decided)
    throw new UserError(`${found.run} was declined. To build it after all: ${commandName('run', started.request.id)}.`);
  if (options.approve && !stop?.asks)
    throw new UserError(
      `${found.run} asks for no edit, so there is nothing to approve. ${commandName('runs', found.run)} shows what it needs.`,
    );
  if (status === 'pr_opened' || status === 'declined' || (status === 'escalated' && !decided)) return { found };
  const { reportOnly } = workflowOf(found.state);
  if (reportOnly)
    throw new UserError(
      `${found.run} builds nothing, so it is not resumed. Run ${commandName(reportOnly.command)} again.`,
    );
  await reserveRunNumber(started.project, started.request.id);
  await resumeOnBoard(found);
  return { found, logResume: (run) => logResume(run, length, options) };
}

/** Logs what the person decided, and what they changed by hand. */
async function logResume(
  { state, ports, journal, config }: Run,
  seen: number,
  { answer, waive = [], approve }: Decision,
): Promise<void> {
  const taken = new UserError(`Another process has just resumed ${state.started.run}.`);
  if (state.length !== seen) throw taken;
  // Without its base the checkout cannot be read, and the run is about to stop for that.
  const isReadable = state.stop?.checkout && (await resolveCommit(ports.store.repository, state.started.base.commit));
  const changes = !isReadable ? [] : await ports.agentClone.takeBack();
  const waived = waive.map((file) => fromProject(state.started.project, file));
  const asked = state.stop?.asks?.files ?? [];
  // To waive each file that an edit asks for is to approve it, and more.
  const needed = asked.length > 0 ? asked : (state.stop?.asks?.protected ?? []);
  const isWaived = answer === undefined && needed.length > 0 && needed.every((file) => waived.includes(file));
  const files = new Map(changes.map(({ path, after }) => [path, after]));
  await journal
    .log({
      type: 'resumed',
      process: identify(),
      answer,
      waive: waived,
      approve: approve || isWaived ? asked : undefined,
      work: files.size > 0 ? await ports.store.amend(state.work, files) : state.work,
      byHand: [...files.keys()],
      usd: config.budget.usd,
    })
    .catch((error: NodeJS.ErrnoException) => Promise.reject(error.code === 'EEXIST' ? taken : error));
}

/** From inside the project a name is read as the shell would read it; from anywhere else, as the findings print it. */
function fromProject(project: string, file: string): string {
  if (/[*?]|\/$|^\.?$/.test(file)) throw new UserError(`"${file}" is not one file. Waive each file by its name.`);
  const here = realPath(process.cwd());
  return posix.normalize(
    relative(project, resolve(isWithin(here, project) ? here : project, file)).replaceAll(sep, '/'),
  );
}
