import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { describeMemory, describeSite } from './guidance';
import { UserError } from '../../system/errors';
import { withTempFolder } from '../../system/temp-folder';
import type { SiteRuntime } from './choices';
import { whyExposed } from './exposure';
import { asUser } from './facts';
import { setAccess, readIfExists, requireUtf8, writeAtomically } from './files';
import { refuseGlobal } from './global-settings';
import { agentEnvironment, inBin } from './launcher';
import { readMemory, refreshSiteFile } from './memory';
import type { FileEdit } from './plan';
import { isRoot, openSite, type ReadySite } from './record';
import { claudeFile, claudeSettings, includes, isIncluded } from './runtimes/claude-code';
import { memoryArguments } from './runtimes/codex-memory';
import { codexSettings, override, overrideFile } from './runtimes/codex';
import { isInstalled } from '../../system/programs';

const MAX_HOOK_LENGTH = 10_000;

const OWN_ARGUMENTS = { opencode: (): string[] => [], 'claude-code': claudeArguments, codex: codexArguments };

/** Starts a runtime in the site with its memory and permissions, whether or not it trusts the folder. Gives its exit code. */
export async function startAgent(site: ReadySite, kind: SiteRuntime, rest: string[]): Promise<number> {
  const { program, install } = RUNTIMES[kind];
  if (!isInstalled(program)) throw new UserError(`\`${program}\` is not on PATH. Run \`${install}\`.`);
  await refreshSiteFile(site);
  if (site.choices.runtime.includes('codex')) await refreshOverride(site);
  return withTempFolder((folder) => runInSite(site, [program, ...OWN_ARGUMENTS[kind](site, folder, rest), ...rest]));
}

async function runInSite(site: ReadySite, command: string[]): Promise<number> {
  const [first = '', ...words] = [...asUser(site, site.choices.serviceUser), ...command];
  if (site.choices.serviceUser) process.umask(0o002);
  // The terminal sends Ctrl+C to the agent too, which decides what it means.
  process.on('SIGINT', () => undefined);
  const { exitCode } = await execa(first, words, {
    cwd: site.path,
    stdio: 'inherit',
    reject: false,
    ...agentEnvironment(site, {
      PWD: site.path,
      PATH: inBin(site, '') + delimiter + process.env.PATH,
      ELECTRON_RUN_AS_NODE: undefined,
    }),
  });
  return exitCode ?? 1;
}

/** What an agent in the site's folder is told, with its memory. */
export function siteFolderGuidance(wpPath: string | undefined): string {
  const site = openSite(wpPath);
  return `${describeSite(site.view)}\n\n${describeMemory(readMemory(site))}`;
}

/** Memory goes through a file in the private `folder`, since other users of the machine can read an argument. */
function claudeArguments(site: ReadySite, folder: string): string[] {
  const tooLong = readMemory(site).filter(
    (file) => describeMemory([file]).length > MAX_HOOK_LENGTH && !isIncluded(site, file),
  );
  const settings = ['--settings', claudeSettings(site)];
  if (tooLong.length === 0) return settings;
  const file = join(folder, 'memory.md');
  writeAtomically(file, describeMemory(tooLong));
  if (isRoot()) setAccess(folder, { owner: site.choices.serviceUser });
  return [...settings, '--append-system-prompt-file', file];
}

/** Takes the memory out of Codex's file if the web server would now serve it, whichever runtime starts. */
async function refreshOverride(site: ReadySite): Promise<void> {
  const file = overrideFile(site);
  refresh(site, file, override(site, !(await whyExposed(site, site.view.url, file))));
}

function codexArguments(site: ReadySite, _folder: string, rest: string[]): string[] {
  const file = overrideFile(site);
  const inlined = override(site, true);
  const isInlined = readIfExists(file) === inlined(readIfExists(file));
  const settings = codexSettings(site.view).flatMap((setting) => ['-c', setting]);
  return [...settings, ...(isInlined ? [] : memoryArguments(site, rest))];
}

/** What Claude Code's SessionStart hook prints for one memory file. The hook for SITE.md also brings the files up to date. */
export async function sessionContext(site: ReadySite, name: string): Promise<string> {
  if (name === 'SITE.md') {
    await refreshSiteFile(site);
    refresh(site, claudeFile(site), includes(site, site.view));
  }
  return describeMemory(readMemory(site).filter((file) => file.name === name && !isIncluded(site, file)));
}

function refresh(site: ReadySite, file: string, edit: FileEdit): void {
  const text = edit(readIfExists(file));
  if (text === undefined || text === readIfExists(file) || (site.choices.serviceUser && !isRoot())) return;
  requireUtf8(file);
  refuseGlobal(site, file);
  writeAtomically(file, text);
}
