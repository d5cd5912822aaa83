import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describeSite } from '../guidance';
import { UserError } from '../../../system/errors';
import type { MemoryFile, SiteView } from '../policy';
import { guidanceBlock } from '../agent-files';
import type { BridgeName } from '../choices';
import { whyExposed, probeFile } from '../exposure';
import { inWordPress, webGroup, type InstallFacts } from '../facts';
import { phpString, readIfExists, requireUtf8, template } from '../files';
import { inBin } from '../launcher';
import { memoryIn, ownMemory, slugOf, refuseLinked } from '../memory';
import type { SetupPlan } from '../plan';
import { inSystem, siteId } from '../record';
import { readTextFile } from '../../../system/read-text';
import { isActive, obstacleTo, planPlugin } from './plugins';

/** Installs Data Machine where it can run and its files cannot be fetched. Gives its memory files, once it serves them. */
export async function planDataMachine(plan: SetupPlan, facts: InstallFacts): Promise<MemoryFile[] | undefined> {
  const { site } = plan;
  const { dataMachine, withDataMachineCode } = site.choices;
  const folder = join(facts.layout.uploads, 'datamachine-files');
  const files = memoryIn(folder, slugOf(site), `users/${facts.admin}`);
  const isPresent = isActive(facts, 'data-machine');
  const without = (why: string): undefined => {
    if (withDataMachineCode && facts.wordpress)
      throw new UserError(`--with-data-machine-code needs Data Machine, and ${why}.`);
    if (dataMachine !== false) plan.notes.push(`Lineclear keeps the memory. Data Machine is not used: ${why}.`);
    return undefined;
  };
  const obstacle = dataMachine === false ? '--no-data-machine is set' : obstacleTo(facts, 'data-machine');
  if (obstacle) return without(obstacle);

  // It keeps memory in uploads, so a harmless file goes there first.
  const canary = refuseLinked(site, join(folder, 'shared/lineclear-probe.md'));
  // Uploads are often a link out of the install, so they are asked for at their own address.
  const probe = refuseLinked(site, probeFile(facts.layout.uploads));
  const isNew = !existsSync(canary) || readIfExists(probe) !== site.probe;
  plan.file(probe, site.probe);
  plan.file(canary, 'The web server must refuse this file.\n', {}, true);
  if (isNew) return void plan.notes.push('Data Machine is set up next, if the server refuses its folder.');
  const exposed = await whyExposed(site, facts.uploadsUrl, canary, facts.layout.uploads);
  const advice = `its folder ${folder} may be public, since ${exposed}. Have the web server refuse that folder`;
  if (exposed && isPresent) plan.problems.push(`Data Machine is active, and ${advice}.`);
  // If it is already in use, a site that is down for a moment does not switch it off.
  if (exposed && !(isPresent && site.view?.dataMachine)) return without(advice);

  // The memory is copied first, or activation would start from blank files.
  for (const [index, { name, path }] of exposed ? [] : files.entries()) {
    const ours = readTextFile(refuseLinked(site, ownMemory(site)[index]?.path ?? ''));
    if (name !== 'SITE.md' && ours && !existsSync(refuseLinked(site, path))) plan.file(path, ours, { mode: 0o664 });
  }
  await planPlugin(plan, facts, 'data-machine', 'Data Machine');
  if (withDataMachineCode) await planPlugin(plan, facts, 'data-machine-code', '--with-data-machine-code');
  return isPresent ? files : undefined;
}

/** Registers the guidance and the chat channel through a must-use plugin, and has Data Machine write AGENTS.md. */
export function planRegistration(
  plan: SetupPlan,
  facts: InstallFacts,
  view: SiteView,
  bridge: BridgeName | undefined,
): void {
  const { site } = plan;
  const { serviceUser, webUser } = site.choices;
  const muPlugin = join(view.layout.muPlugins, 'lineclear.php');
  const notify = [inBin(site, 'lineclear'), 'site', 'notify'];
  const hasChannel = view.dataMachine && bridge;
  if (serviceUser) {
    // PHP runs as the web server, which may send a notice but not read the token.
    const rule = `${webUser} ALL=(${serviceUser}) NOPASSWD: ${notify.join(' ')} --to\\=*\n`;
    plan.file(inSystem(`etc/sudoers.d/lineclear-${siteId(site.path)}`), hasChannel ? rule : undefined, { mode: 0o440 });
  }
  const isForeign = readIfExists(muPlugin)?.includes('`lineclear site setup` overwrites') === false;
  if (!view.dataMachine) return isForeign ? undefined : void plan.file(muPlugin, undefined);
  if (isForeign) throw new UserError(`${muPlugin} is not Lineclear's. Rename it, and run this again.`);

  // Data Machine writes AGENTS.md whole, so what the user had there becomes a section of it.
  const [agents, keptFile] = [join(site.path, 'AGENTS.md'), join(site.state, 'AGENTS.kept.md')];
  requireUtf8(agents);
  const kept =
    readIfExists(keptFile) ??
    (facts.composesAgents ? '' : (guidanceBlock(site, undefined)(readIfExists(agents)) ?? ''));
  plan.file(keptFile, kept);
  if (kept) plan.notes.push(`Data Machine writes AGENTS.md. Your own part of it is now edited in ${keptFile}.`);
  const owner = webUser && `${serviceUser ?? 'root'}:${webGroup(site)}`;
  if (view.workspace && !existsSync(view.workspace)) plan.folder(view.workspace, { mode: 0o2770, owner });
  // With its marks, so that it is replaced and not repeated if Data Machine goes.
  const guidance = guidanceBlock(site, describeSite(view))(undefined) ?? '';
  const settings = JSON.stringify({
    constants: {
      DATAMACHINE_COMPOSE_AGENTS_MD: true,
      DATAMACHINE_WORKSPACE_PATH: view.workspace && resolve(view.workspace),
    },
    sections: { lineclear: guidance, 'lineclear-kept': kept },
    channels: hasChannel ? { [bridge]: [...(serviceUser ? ['sudo', '-n', '-u', serviceUser] : []), ...notify] } : {},
  });
  plan.file(muPlugin, template('mu-plugin.php', { site: phpString(settings) }));
  const compose = (): Promise<unknown> =>
    inWordPress(site, 'data-machine.php', { admin: facts.admin, slug: slugOf(site) });
  const says = `Have Data Machine add the agent ${slugOf(site)} and compose AGENTS.md`;
  if (readIfExists(agents)?.includes(guidance.trim())) plan.once('data-machine', settings, says, compose, true);
  else plan.add(says, compose, true);
}
