// The one list of hosted services. Code outside forges/ names none of them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ForgeKind } from '../../workflows/names';
import { gitea } from './gitea';
import { github } from './github';
import type { Service } from './service';

export type HostedKind = Exclude<ForgeKind, 'local'>;

export const SERVICES: Record<HostedKind, Service> = { github, gitea };
export const HOSTED_KINDS = Object.keys(SERVICES) as HostedKind[];

/** The service that a remote's site probably runs. */
export const guessKind = (site: string | undefined): HostedKind =>
  site === undefined || /github/i.test(site) ? 'github' : 'gitea';

/** Where a new workflow goes, from the repository's root. With the `local` forge, the folders that exist decide. */
export function workflowFolder(kind: ForgeKind, root: string): string {
  if (kind !== 'local') return SERVICES[kind].workflowFolder(root);
  return workflowFolder(existsSync(join(root, '.gitea/workflows')) ? 'gitea' : 'github', root);
}
