import { dirname, join } from 'node:path';
import { bullets, code, codeList } from '../../guidance/quote';
import { UserError } from '../../system/errors';
import { isOwnMemory, type MemoryFile } from './policy';
import { realPath } from '../../system/paths';
import { readTextFile } from '../../system/read-text';
import { readInstallFacts, webGroup, type InstallFacts } from './facts';
import { readIfExists, writeAtomically } from './files';
import type { SetupPlan } from './plan';
import type { ReadySite, AgentSite } from './record';

const STARTS = {
  'RULES.md': '# Rules\n\n- Ask before you delete or publish content, or change who can sign in.\n',
  'SOUL.md':
    '# Identity\n\nYou look after this WordPress site. Check before you claim, and say what you did not check.\n',
  'USER.md': '# The user\n\nNothing is recorded yet.\n',
  'MEMORY.md': '# Memory\n\n',
};

/** Data Machine's layout, which ours follows. */
export function memoryIn(folder: string, slug: string, user: string): MemoryFile[] {
  const places = [
    ['shared', 'SITE.md'],
    ['shared', 'RULES.md'],
    [`agents/${slug}`, 'SOUL.md'],
    [user, 'USER.md'],
    [`agents/${slug}`, 'MEMORY.md'],
  ] as const;
  return places.map(([place, name]) => ({ name, path: join(folder, place, name) }));
}

export const slugOf = ({ choices }: AgentSite): string => choices.agentSlug ?? 'agent';

export const ownMemory = (site: AgentSite): MemoryFile[] =>
  memoryIn(join(realPath(site.state), 'memory'), slugOf(site), 'user');

/** Refuses a path that goes through a link, since root must not follow one that a service user made. */
export function refuseLinked(site: AgentSite, path: string): string {
  if (!site.choices.serviceUser || realPath(path) === path) return path;
  throw new UserError(`${path} is a link, or lies behind one. Put a plain file there.`);
}

/** Writes only what is missing, but for SITE.md, which is generated. */
export function planMemory(plan: SetupPlan, facts: InstallFacts): void {
  const { site } = plan;
  const { serviceUser } = site.choices;
  for (const file of ownMemory(site)) {
    const { name, path } = file;
    // Editors replace a file by renaming. The sticky bit lets the agent do so to its own file alone.
    if (serviceUser && isOwnMemory(file)) plan.folder(dirname(path), { mode: 0o1775, owner: `root:${webGroup(site)}` });
    const owner = serviceUser && isOwnMemory(file) ? `${serviceUser}:${webGroup(site)}` : undefined;
    // After a move, or when Data Machine has gone, the memory is in the files that were in use before.
    const last = site.view?.memory.find((other) => other.path.endsWith(path.split('/').slice(-2).join('/')));
    const start = (): string | undefined => last && readTextFile(refuseLinked(site, last.path));
    plan.file(
      refuseLinked(site, path),
      name === 'SITE.md' ? describeInstall(facts) : (old) => old ?? start() ?? STARTS[name],
      { owner },
    );
  }
}

export function readMemory(site: ReadySite): (MemoryFile & { text: string })[] {
  return site.view.memory.map((file) => ({
    ...file,
    text: readTextFile(refuseLinked(site, file.path)) ?? '',
  }));
}

/** An agent starts all the same when the site is down, or when its user may not write the file. */
export async function refreshSiteFile(site: ReadySite): Promise<void> {
  const file = site.view.memory.find(({ name }) => name === 'SITE.md');
  if (!file || site.view.dataMachine) return;
  await readInstallFacts(site)
    .then(describeInstall)
    .then((text) => text !== readIfExists(file.path) && writeAtomically(file.path, text))
    .catch(() => undefined);
}

function describeInstall(facts: InstallFacts): string {
  const list = (kind: 'plugins' | 'themes'): string =>
    bullets(
      facts[kind].map(
        ({ id, name, version, active }) => `${code(`${name} ${version}`)}, ${code(id)}${active ? ', active' : ''}`,
      ),
    ) || 'None.';
  const summary = bullets([
    facts.name && `Name: ${code(facts.name)}`,
    `Address: ${code(facts.url)}`,
    `WordPress ${facts.wordpress} on PHP ${facts.php}`,
    facts.network && `A ${facts.network} network. Its first sites: ${codeList(facts.sites)}`,
    `Public post types: ${codeList(facts.postTypes)}`,
  ]);
  return `# The site\n\nGenerated from the live site; edits are overwritten.\n\n${summary}\n\n## Themes\n\n${list('themes')}\n\n## Plugins\n\n${list('plugins')}\n`;
}
