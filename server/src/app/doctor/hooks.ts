import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import { parseJsonWith } from '../../adapters/runtimes/state';
import { folderFrom } from '../../adapters/exec/home';
import { commandName, terminalCommand } from '../../system/command-names';
import { messageOf } from '../../system/errors';
import { findProgram } from '../../system/programs';
import { readTextFile } from '../../system/read-text';
import { allowanceOf } from '../hook/place';
import { codexHooks } from '../plugin/codex-hooks';
import { marketplaceFolder, openCodePluginFile, PLUGIN_ID } from '../plugin/places';
import type { DoctorResult } from './result';

/** The plugin's folder, where its hooks fire. Undefined where it is not installed. Throws why an installed one is idle. */
type Finder = (program: string, project: string) => Promise<string | undefined>;

const claudePlugins = z.array(
  z.object({
    id: z.string(),
    enabled: z.boolean(),
    installPath: z.string().optional(),
    readFromFolder: z.string().optional(),
    errors: z.array(z.unknown()).default([]),
  }),
);
const claudeSettings = z.object({ disableAllHooks: z.boolean() });

const namesPlugin = (file: string): boolean => readTextFile(file)?.includes(PLUGIN_ID) ?? false;
const installAgain = (): string => `Run ${terminalCommand('init --plugin')} again.`;

const inClaudeCode: Finder = async (program, project) => {
  const home = folderFrom('CLAUDE_CONFIG_DIR', '.claude');
  // The last that has the setting decides.
  const files = [
    join(home, 'settings.json'),
    ...['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)),
  ];
  if (!files.some(namesPlugin)) return undefined;
  const options = { cwd: project, stdin: 'ignore', timeout: 30_000 } as const;
  const { stdout } = await execa(program, ['plugin', 'list', '--json'], options);
  const plugin = parseJsonWith(stdout, claudePlugins)?.find(({ id }) => id === PLUGIN_ID);
  if (!plugin || plugin.errors.length > 0) throw new Error(`Claude Code cannot load the plugin. ${installAgain()}`);
  if (!plugin.enabled) throw new Error(`The plugin is disabled. Run \`claude plugin enable ${PLUGIN_ID}\`.`);
  const switchIn = (file: string): boolean | undefined =>
    parseJsonWith(readTextFile(file) ?? '', claudeSettings)?.disableAllHooks;
  const decisive = files.findLast((file) => switchIn(file) !== undefined);
  if (decisive !== undefined && switchIn(decisive)) throw new Error(`${decisive} sets \`disableAllHooks\`.`);
  return plugin.readFromFolder ?? plugin.installPath;
};

const inCodex: Finder = async (program, project) => {
  if (!namesPlugin(join(folderFrom('CODEX_HOME', '.codex'), 'config.toml'))) return undefined;
  const hooks = await codexHooks(program, project);
  const [first] = hooks;
  if (!first) throw new Error("Codex loads none of the plugin's hooks. Its config turns off the plugin, or all hooks.");
  const untrusted = hooks.filter(({ trustStatus }) => !['trusted', 'managed'].includes(trustStatus));
  const [idle, why] =
    untrusted.length > 0 ? [untrusted, 'are not trusted'] : [hooks.filter(({ enabled }) => !enabled), 'are turned off'];
  const names = idle.map(({ eventName }) => eventName).join(', ');
  if (names) throw new Error(`Codex skips these hooks, which ${why}: ${names}. Start \`codex\`, and type /hooks.`);
  return dirname(dirname(first.sourcePath));
};

const inOpenCode: Finder = () =>
  Promise.resolve(existsSync(openCodePluginFile()) ? join(marketplaceFolder(), 'plugin') : undefined);

const AGENTS: [name: string, command: string, find: Finder][] = [
  ['Claude Code', 'claude', inClaudeCode],
  ['Codex', 'codex', inCodex],
  ['OpenCode', 'opencode', inOpenCode],
];

/** Gives the installed script an event that asks for nothing. Any answer is a complaint. */
async function tryScript(plugin: string, project: string): Promise<void> {
  const script = join(plugin, 'hook.sh');
  if (!existsSync(script)) throw new Error(`${script} is gone. ${installAgain()}`);
  const { stdout } = await execa('sh', [script], { cwd: project, input: '{}', timeout: 30_000 });
  if (stdout) throw new Error(parseJsonWith(stdout, z.object({ systemMessage: z.string() }))?.systemMessage ?? stdout);
}

async function stateOf(find: Finder, program: string, project: string): Promise<Omit<DoctorResult, 'name' | 'ok'>> {
  try {
    const plugin = await find(program, project);
    if (plugin === undefined) return { text: `not installed; ${terminalCommand('init --plugin')} installs it` };
    await tryScript(plugin, project);
    if (allowanceOf(project)) return { text: 'active' };
    const text = `active for plans and secrets only. ${commandName('init')} allows it to run this project's tests.`;
    return { isWarning: true, text };
  } catch (error) {
    return { isWarning: true, text: `not active. ${messageOf(error)}` };
  }
}

/** For each agent on PATH, whether the plugin's hooks fire in this project. None of this stops a run. */
export function hookChecks(project: string): Promise<DoctorResult[]> {
  return Promise.all(
    AGENTS.flatMap(([agent, command, find]) => {
      const program = findProgram(command);
      if (program === undefined) return [];
      return stateOf(find, program, project).then((state) => ({ name: `hook in ${agent}`, ok: true, ...state }));
    }),
  );
}
