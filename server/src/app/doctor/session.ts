import type { Ports } from '../../engine/ports';
import { agentProbes, runProbes, type ProbeContext } from '../../gates/probes';
import { commitTree } from '../../repo/commit-tree';
import { withTempFolder } from '../../system/temp-folder';
import type { OpenedProject } from '../run/inputs';
import { withTemporarySession } from '../session';
import { rolesInUse } from '../../model/config';

/** Opens the ports that a run from `base` would get, for probes alone. It leaves no record. */
export function withProbeContext<T>(
  { project, repository, config }: OpenedProject,
  base: string,
  use: (context: ProbeContext & { ports: Ports }) => Promise<T>,
): Promise<T> {
  const { signal } = new AbortController();
  return withTempFolder((record) =>
    withTemporarySession({ project, repository, config, base, record, signal }, (ports) =>
      use({ config, ports, base: commitTree(repository, base), roles: rolesInUse(config) }),
    ),
  );
}

/** Throws the first reason why one of the project's agents cannot work. */
export async function requireAgents(project: OpenedProject, base: string): Promise<void> {
  const results = await withProbeContext(project, base, (context) => runProbes(agentProbes(context)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
