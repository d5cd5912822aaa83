import { committedAddresses } from '../../adapters/boards/folder';
import { createRecord } from '../../adapters/records';
import { loadConfig } from '../../lint/project';
import type { Config } from '../../model/config';
import type { Request } from '../../model/request';
import type { Repository } from '../../repo/location';
import { leftOut, openRepository, resolveBase } from './inputs';
import { pinRun } from './pin';

/** What a run needs beside its request. */
export interface Start {
  project: string;
  repository: Repository;
  config: Config;
  base: { ref: string; commit: string };
  until?: 'scope';
}

export async function prepareStart(folder: string, until?: 'scope'): Promise<Start> {
  const { project, repository } = await openRepository(folder);
  const { config } = await loadConfig(project);
  return { project, repository, config, base: await resolveBase(repository, config.base), until };
}

/** Pins all that a run reads, and gives its record. */
export async function recordRun(
  inputs: Start,
  request: Request,
  { claim, usd = inputs.config.budget.usd, notice }: { claim?: string; usd?: number; notice?: string } = {},
): Promise<string> {
  const { repository, base, until } = inputs;
  const { start, pinned } = await pinRun({ ...inputs, request });
  const all = [...(await leftOut(repository, base)), notice, await committedAddresses(repository, base.commit)];
  const notices = all.filter((line) => line !== undefined);
  return createRecord(request.id, { ...start, usd, until, notices }, { ...pinned, claim });
}
