import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { RUNTIMES } from '../../../adapters/runtimes/registry';
import { UserError } from '../../../system/errors';
import type { BridgeName } from '../choices';
import { webGroup } from '../facts';
import { shellWords, template } from '../files';
import { agentVariables, exported, inBin, script } from '../launcher';
import type { SetupPlan } from '../plan';
import { isRoot, type AgentSite } from '../record';
import { readToken, tokenFile } from '../tokens';
import type { SettingsEntry } from '../settings';
import { planNpmProgram } from '../system';
import { BRIDGES, chatFolder, type Bridge } from './bridges';
import { adoptedUnit, kimakiDatabase } from './kimaki';
import { dropInName, dropInText, planRemovals, planStart, unitFolder, unitName, unitText } from './services';
import { gatherTokens, withTokens } from './variables';
import { findProgram } from '../../../system/programs';

export interface Chat {
  /** Set when people can reach the agent through it. */
  bridge?: BridgeName;
  /** Its units and drop-ins. */
  files: string[];
  openCode: SettingsEntry[];
  /** Comes last in the plan, so that no bridge starts before the permissions are written. */
  start(): void;
}

const DEFAULTS = { opencode: 'kimaki', 'claude-code': 'cc-connect', codex: false } as const;

export function planChat(plan: SetupPlan): Chat {
  const { site } = plan;
  const { chat, runtime } = site.choices;
  const name = chat ?? DEFAULTS[runtime[0] ?? 'codex'];
  const result = name ? planBridge(plan, name) : undefined;
  const services = Object.values(BRIDGES).flatMap(({ services }) => services);
  planRemovals(plan, services, result?.files ?? []);
  return result ?? { files: [], openCode: [], start: () => undefined };
}

/** Where `npm install --global` puts programs. */
function npmBinFolder(): string[] {
  const { failed, stdout } = execaSync('npm', ['prefix', '--global'], { reject: false, stdin: 'ignore' });
  return failed ? [] : [join(stdout, 'bin')];
}

/** A service gets no PATH from the user's shell, so it is given the folder of each program that it needs. */
function servicePath(site: AgentSite, bridge: Bridge): string {
  const { runtime, php = 'php' } = site.choices;
  const installable = [...Object.keys(bridge.programs), ...runtime.map((kind) => RUNTIMES[kind].program)].map((name) =>
    findProgram(name),
  );
  const found = [...installable, findProgram(php), findProgram('node')].flatMap((path) => (path ? dirname(path) : []));
  // One that is missing now is installed by this same plan.
  const toCome = installable.includes(undefined) ? npmBinFolder() : [];
  return [...new Set([inBin(site, ''), ...found, ...toCome, '/usr/local/bin', '/usr/bin', '/bin'])].join(':');
}

function planBridge(plan: SetupPlan, name: BridgeName): Chat | undefined {
  const { site } = plan;
  const { chat, serviceUser, local, root } = site.choices;
  const bridge = BRIDGES[name];
  const [token = ''] = bridge.variables;
  const tokens = gatherTokens(readToken(site, `${name}.env`), bridge.variables);
  const adopted = name === 'kimaki' ? adoptedUnit(site) : undefined;
  // Kimaki's own wizard keeps the token in its database.
  const isReady = Boolean(tokens[token] ?? adopted) || (chat === 'kimaki' && existsSync(kimakiDatabase(site)));
  if (!isReady && name !== 'telegram') {
    plan.notes.push(
      `Chat through ${name} waits for ${token}. Set it and run set-up again${chat ? '' : ', or use --no-chat'}.`,
    );
    if (!chat) return undefined;
  }
  if (isRoot() && !local && !serviceUser && !root && !adopted) {
    throw new UserError(`The ${name} service would run as root. Use --migrate-non-root, or --root to allow that.`);
  }
  // Recorded, so that the bridge is not lost when the runtimes change, nor left behind by a move.
  site.choices.chat = name;

  const owner = serviceUser && `${serviceUser}:${webGroup(site)}`;
  plan.folder(chatFolder(site), { mode: 0o700, owner });
  const commands = Object.entries(bridge.configure(plan, tokens));
  plan.file(tokenFile(site, `${name}.env`), withTokens(tokens), { mode: 0o600, owner });
  if (isReady && !adopted)
    for (const [program, npm] of Object.entries(bridge.programs)) planNpmProgram(plan, program, npm);

  const PATH = servicePath(site, bridge);
  const units = commands.map(([service, command]) => {
    const text = script([
      ...exported({ ...agentVariables(site), PATH }),
      `set -a; . ${shellWords([tokenFile(site, `${name}.env`)])}; set +a`,
      `cd ${shellWords([site.path])}`,
      `exec ${shellWords(command)}`,
    ]);
    plan.file(inBin(site, `start-${service}`), text, { mode: 0o755 });
    const unit = adopted?.name ?? unitName(site, service);
    const definition = (adopted ? dropInText : unitText)(site, service);
    const file = join(unitFolder(site), adopted ? `${unit}.d/${dropInName(site)}` : unit);
    plan.file(file, definition);
    return { unit, file, inputs: [text, definition, tokens, site.choices.chatPlatform] };
  });

  const plugin = inBin(site, 'kimaki-plugin.js');
  if (name === 'kimaki') plan.file(plugin, template('kimaki-plugin.js'));
  return {
    bridge: isReady ? name : undefined,
    files: units.map(({ file }) => file),
    openCode: name === 'kimaki' ? [{ at: ['plugin'], item: pathToFileURL(plugin).href }] : [],
    // A running OpenCode keeps the permissions that it started with, so a change to the view restarts it too.
    start: () => units.forEach(({ unit, inputs }) => isReady && planStart(plan, unit, [inputs, site.view])),
  };
}
