import { rm } from 'node:fs/promises';
import type { Ports } from '../../engine/ports';
import { agentProbes, runProbes, type ProbeContext } from '../../gates/probes';
import type { Config } from '../../model/config';
import { checkoutsFolder } from '../../record/home';
import { commitTree } from '../../repo/commit-tree';
import type { Repository } from '../../repo/location';
import { withTempFolder } from '../../system/temp-folder';
import { RUN_ROLES } from '../../workflows/names';
import { openSession } from '../session';

export interface OpenedProject {
  project: string;
  repository: Repository;
  config: Config;
}

/** Opens the ports that a run from `base` would get, for probes alone. It leaves no record. */
export function withProbeContext<T>(
  { project, repository, config }: OpenedProject,
  base: string,
  use: (context: ProbeContext & { ports: Ports }) => Promise<T>,
): Promise<T> {
  const roles = RUN_ROLES.filter((role) => role !== 'document' || config.docs.target !== 'none');
  return withTempFolder(async (record) => {
    const { signal } = new AbortController();
    let session: Awaited<ReturnType<typeof openSession>> | undefined;
    try {
      session = await openSession({ project, repository, config, base, record, signal });
      return await use({ config, ports: session.ports, base: commitTree(repository, base), roles });
    } finally {
      await session?.close();
      await rm(checkoutsFolder(record), { recursive: true, force: true, maxRetries: 3 });
    }
  });
}

/** Throws the first reason why one of the project's agents cannot work. */
export async function requireAgents(project: OpenedProject, base: string): Promise<void> {
  const results = await withProbeContext(project, base, (context) => runProbes(agentProbes(context)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
