import { committedAddresses } from '../../adapters/boards/folder';
import { createRecord } from '../../adapters/records';
import type { Request } from '../../model/request';
import { excludedWorkNotices, resolveBase, openConfiguredProject, type OpenedProject } from './inputs';
import { pinRun } from './pin';

/** What a run needs beside its request. */
export interface RunInputs extends OpenedProject {
  base: { ref: string; commit: string };
  until?: 'scope';
  allowEdits?: boolean;
}

export async function prepareStart(folder: string, until?: 'scope'): Promise<RunInputs> {
  const { project, repository, config } = await openConfiguredProject(folder);
  return { project, repository, config, base: await resolveBase(repository, config.base), until };
}

interface Extras {
  claim?: string;
  usd?: number;
  notice?: string;
  /** From the board, where a person picked the request with that approval. */
  allowEdits?: boolean;
}

/** Pins all that a run reads, and writes nothing until `record` is called. `title` has passed the redactor. */
export async function planRun(
  inputs: RunInputs,
  request: Request,
): Promise<{ title: string; record: (extras?: Extras) => Promise<string> }> {
  const { repository, base, until, config } = inputs;
  const { start, pinned } = await pinRun({ ...inputs, request });
  const [unseen, exposed] = [
    await excludedWorkNotices(repository, base),
    await committedAddresses(repository, base.commit),
  ];
  return {
    title: start.request.title,
    record({ claim, usd = config.budget.usd, notice, allowEdits: isPickedSo } = {}) {
      const allowEdits = inputs.allowEdits ?? isPickedSo;
      const notices = [...unseen, notice, exposed].filter((line) => line !== undefined);
      return createRecord(request.id, { ...start, usd, until, allowEdits, notices }, { ...pinned, claim });
    },
  };
}

/** Pins all that a run reads, and gives its record. */
export async function recordRun(inputs: RunInputs, request: Request, extras?: Extras): Promise<string> {
  return (await planRun(inputs, request)).record(extras);
}
