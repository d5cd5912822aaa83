import { cp, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { assetPath } from '../../adapters/assets';
import { noteHookProgram } from '../../record/hook-program';
import { messageOf } from '../../system/errors';
import { findProgram } from '../../system/programs';
import { marketplaceFolder, openCodePluginFile, PLUGIN_ID } from './places';

export interface Installed {
  ok: boolean;
  text: string;
}

/** Through the agent's own commands, away from any project's settings. */
async function addFromMarketplace(program: string, verb: string): Promise<void> {
  const options = { cwd: marketplaceFolder(), stdin: 'ignore', timeout: 60_000, reject: false, all: true } as const;
  // That fails where the repository is the marketplace already, which serves as well.
  const added = await execa(program, ['plugin', 'marketplace', 'add', marketplaceFolder()], options);
  const installed = await execa(program, ['plugin', verb, PLUGIN_ID], options);
  const cause = added.failed ? added : installed;
  if (installed.failed) throw new Error(cause.all || cause.shortMessage);
}

async function addToOpenCode(): Promise<void> {
  const module = pathToFileURL(join(marketplaceFolder(), 'plugin/opencode.mjs'));
  await mkdir(dirname(openCodePluginFile()), { recursive: true });
  await writeFile(openCodePluginFile(), `export { Lineclear } from ${JSON.stringify(module)};\n`);
}

const AGENTS = [
  { name: 'Claude Code', command: 'claude', add: (program: string) => addFromMarketplace(program, 'install') },
  {
    name: 'Codex',
    command: 'codex',
    add: (program: string) => addFromMarketplace(program, 'add'),
    next: 'Codex skips its hooks until you trust them: start `codex`, and type /hooks.',
  },
  { name: 'OpenCode', command: 'opencode', add: addToOpenCode },
];

/** Installs the plugin for this user, in each agent that is on PATH. */
export async function installPlugin(): Promise<Installed[]> {
  for (const folder of ['.claude-plugin', 'plugin'])
    await cp(assetPath(folder), join(marketplaceFolder(), folder), { recursive: true });
  await noteHookProgram(assetPath('dist/lineclear.js'));
  const results: Installed[] = [];
  for (const { name, command, add, next = '' } of AGENTS) {
    const program = findProgram(command);
    if (program === undefined) continue;
    try {
      await add(program);
      results.push({ ok: true, text: `Installed the plugin in ${name}. ${next}`.trim() });
    } catch (error) {
      results.push({ ok: false, text: `The plugin was not installed in ${name}: ${messageOf(error)}` });
    }
  }
  const none = 'The plugin was not installed, since none of claude, codex and opencode is on PATH.';
  return results.length > 0 ? results : [{ ok: false, text: none }];
}
