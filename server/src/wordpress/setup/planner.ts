import { join } from 'node:path';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { UserError } from '../../system/errors';
import type { SiteView } from './policy';
import { isWithin } from '../../system/paths';
import { planAgentFiles } from './agent-files';
import { BRIDGES } from './chat/bridges';
import { planChat } from './chat/plan';
import { probeFile } from './exposure';
import { expectedFacts, readInstallFacts, webGroup, type InstallFacts } from './facts';
import { shellWords } from './files';
import { inBin, launcherScript } from './launcher';
import { ownMemory, planMemory } from './memory';
import { planNetwork } from './network';
import { logPaths, ownedSources, uncapturedPaths } from './owned';
import { planDataMachine, planRegistration } from './parts/data-machine';
import { GATEWAY_MODEL, planGateway } from './parts/gateway';
import { planHomeboy } from './parts/homeboy';
import { isActive, planPlugin } from './parts/plugins';
import { SetupPlan } from './plan';
import { RECORD_FILE, type AgentSite } from './record';
import { planClaudeCode } from './runtimes/claude-code';
import { planCodex } from './runtimes/codex';
import { planOpenCode } from './runtimes/opencode';
import { planAccess } from './server/access';
import { planMigration } from './server/migrate';
import { planWebServer, serverUrl } from './server/nginx';
import { planPackages, planServiceUser } from './server/stack';
import { planWordPress } from './server/wordpress';
import { planNpmProgram } from './system';
import { findProgram } from '../../system/programs';

/** All that a site lacks, in the order of doing it. Bad input is thrown from here, so before anything has changed. */
export async function makePlan(given: AgentSite, rotateToken = false): Promise<SetupPlan> {
  const plan = new SetupPlan(structuredClone(given));
  const { site } = plan;
  const { choices } = site;
  const facts = await planInstall(plan);
  if (servedFolders(site, facts).some((folder) => isWithin(site.state, folder))) {
    throw new UserError(
      `${site.state} would hold the memory, and is inside the web root. Set LINECLEAR_HOME to another folder.`,
    );
  }

  plan.file(inBin(site, 'lineclear'), launcherScript(site), { mode: 0o755 });
  if (choices.runtime.includes('codex')) plan.file(probeFile(site.path), site.probe);
  if (!site.view?.dataMachine) planMemory(plan, facts);
  const theirMemory = await planDataMachine(plan, facts);
  if (site.view?.dataMachine && !theirMemory) {
    planMemory(plan, facts);
    plan.afterwards.push(
      `What was learnt under Data Machine stays in ${facts.layout.uploads}datamachine-files/. Copy what you need to ${join(site.state, 'memory')}.`,
    );
  }
  if (choices.withClaudeCodeProvider)
    await planPlugin(plan, facts, 'ai-provider-for-claude-code', '--with-claude-code-provider');
  const gateway = await planGateway(plan, facts, rotateToken);
  const chat = planChat(plan);

  const view: SiteView = {
    ...sourcesOf(plan, facts),
    memory: theirMemory ?? ownMemory(site),
    chat: chat.bridge && BRIDGES[chat.bridge].title,
    dataMachine: theirMemory !== undefined,
    workspace:
      isActive(facts, 'data-machine-code') && theirMemory
        ? (facts.workspace ?? join(site.state, 'workspace/'))
        : undefined,
    homeboy: planHomeboy(plan, facts),
    gateway: gateway.length > 0 ? GATEWAY_MODEL : undefined,
    claudeProvider: isActive(facts, 'ai-provider-for-claude-code'),
  };
  site.view = view;
  await planOpenCode(plan, view, [...chat.openCode, ...gateway]);
  // AGENTS.md comes first, since CLAUDE.md may be a link to it.
  planAgentFiles(plan, view);
  planClaudeCode(plan, view);
  planAccess(plan, view);
  planRegistration(plan, facts, view, chat.bridge);
  await planCodex(plan, view);
  chat.start();
  return plan;
}

/** An install at example.com/blog has its web root a folder higher, and wp-content or uploads may lie apart from it. */
function servedFolders({ path }: AgentSite, { url, layout }: InstallFacts): string[] {
  const below = URL.canParse(url) ? new URL(url).pathname.replace(/\/$/, '') : '';
  const top = path.endsWith(below) ? path.slice(0, path.length - below.length) : '';
  return [top || path, join(layout.content, '..'), layout.uploads];
}

/** The machine and WordPress itself. */
async function planInstall(plan: SetupPlan): Promise<InstallFacts> {
  const { site } = plan;
  const { domain, serviceUser, webUser, runtime } = site.choices;
  const group = webUser && webGroup(site);
  plan.folder(site.state, group ? { mode: 0o750, owner: `root:${group}` } : { mode: 0o700 });
  if (domain) planPackages(plan);
  planServiceUser(plan);
  planMigration(plan);
  if (serviceUser) plan.folder(join(site.state, 'home'), { mode: 0o700, owner: `${serviceUser}:${group}` });
  const canBoot = !domain || planWordPress(plan);
  if (domain) planWebServer(plan);
  for (const { program, install } of runtime.map((kind) => RUNTIMES[kind])) {
    if (domain) planNpmProgram(plan, program, install.split(' ').at(-1) ?? '');
    else if (!findProgram(program)) plan.notes.push(`\`${program}\` is not on PATH. Run \`${install}\`.`);
  }
  const facts = canBoot ? await readInstallFacts(site) : expectedFacts(site, serverUrl(site));
  planNetwork(plan, facts);
  return facts;
}

function sourcesOf(plan: SetupPlan, facts: InstallFacts): Omit<SiteView, 'memory'> {
  const { site } = plan;
  const { layout, url, network } = facts;
  const { sourceMode: mode = 'workspace', project, serviceUser } = site.choices;
  const [owned, uncaptured] = [ownedSources(plan, facts), uncapturedPaths(plan, layout)];
  const isStudio = layout.root.includes('/Studio/') && findProgram('studio');
  return {
    ...{ layout, url, multisite: Boolean(network), mode, owned, uncaptured, serviceUser },
    logs: logPaths(plan, [layout.uploads, ...owned, ...uncaptured]),
    governing: [RECORD_FILE, 'owned-sources', 'bin/', 'tokens/', 'captures.git/'].map((name) => join(site.state, name)),
    program: shellWords([inBin(site, 'lineclear')]),
    project: mode === 'workspace' ? project : undefined,
    wpCli: isStudio ? 'studio wp' : findProgram('wp') && 'wp',
  };
}
