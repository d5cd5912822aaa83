import { join, relative } from 'node:path';
import { describeSite } from './guidance';
import type { SiteView } from './policy';
import { realPath } from '../../system/paths';
import { managedBlock } from './blocks';
import { template } from './files';
import type { FileEdit, SetupPlan } from './plan';
import type { AgentSite } from './record';

export const ownedSourcesFile = ({ state }: AgentSite): string => join(state, 'owned-sources');

export const guidanceBlock = ({ path }: AgentSite, body: string | undefined): FileEdit =>
  managedBlock({ file: join(path, 'AGENTS.md'), name: 'guidance' }, body);

/** What the runtimes share: the guidance, the skills and the editable set. */
export function planAgentFiles(plan: SetupPlan, view: SiteView): void {
  const { site } = plan;
  const { runtime, skills = true } = site.choices;
  // Codex's copy is made from it. Data Machine fills it, but may not be allowed to create it.
  const edit: FileEdit = view.dataMachine ? (old = '') => old : guidanceBlock(site, describeSite(view));
  plan.file(join(site.path, 'AGENTS.md'), edit, {}, true);

  const lines = view.owned.map((path) => `${relative(site.path, path)}\n`).join('');
  plan.file(ownedSourcesFile(site), view.mode === 'owned' ? lines : undefined, { mode: 0o644 });

  const used = runtime.map((kind) => (kind === 'claude-code' ? '.claude' : '.agents'));
  for (const name of ['setup', 'upgrade']) {
    const [front = '', body] = template(`skill-${name}.md`).split(/(?<=\n---\n\n)/);
    const fileIn = (folder: string): string => join(site.path, folder, `skills/lineclear-site-${name}/SKILL.md`);
    // One folder of skills is often a link to the other.
    const wanted = used.map((folder) => realPath(fileIn(folder)));
    for (const file of new Map(['.claude', '.agents'].map(fileIn).map((each) => [realPath(each), each])).values()) {
      const isWanted = skills && wanted.includes(realPath(file));
      const skill = managedBlock({ file, name: 'skill' }, isWanted ? body?.trim() : undefined);
      plan.file(file, (old = front) => (skill(old)?.replaceAll('\r\n', '\n') === front ? undefined : skill(old)));
    }
  }
}
