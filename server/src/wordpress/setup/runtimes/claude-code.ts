import { join } from 'node:path';
import { folderFrom, readOptional } from '../../../adapters/exec/home';
import { readableOutside, siteRules, type MemoryFile, type SiteView, DENIED_COMMANDS } from '../policy';
import { isWithin } from '../../../system/paths';
import { managedBlock } from '../blocks';
import type { FileEdit, SetupPlan } from '../plan';
import type { AgentSite } from '../record';
import { planSettings, valueAt, type SettingsEntry } from '../settings';

export const claudeSettings = ({ path }: AgentSite): string => join(path, '.claude/settings.json');
export const claudeFile = ({ path }: AgentSite): string => join(path, 'CLAUDE.md');

export function planClaudeCode(plan: SetupPlan, view: SiteView): void {
  const isUsed = plan.site.choices.runtime.includes('claude-code');
  plan.file(claudeFile(plan.site), includes(plan.site, isUsed ? view : undefined));
  planSettings(plan, claudeSettings(plan.site), isUsed ? entriesFor(view) : []);
}

export function includes(site: AgentSite, view: SiteView | undefined): FileEdit {
  const paths = view && ['AGENTS.md', ...view.memory.map(({ path }) => path)];
  const body = paths?.map((path) => `@${path.replaceAll(' ', '\\ ')}`).join('\n');
  return managedBlock({ file: claudeFile(site), name: 'includes' }, body);
}

function entriesFor(view: SiteView): SettingsEntry[] {
  // Two slashes begin an absolute path, and the rest is read as in a .gitignore.
  const literal = (path: string): string => `/${path.replace(/[[\]*?]/g, '\\$&')}`;
  const pattern = (path: string): string => literal(path) + (path.endsWith('/') ? '**' : '');
  const rule = (list: string, item: string): SettingsEntry => ({ at: ['permissions', list], item });
  // Each file has a hook of its own, since Claude Code takes 10,000 characters from one.
  const hooks = view.memory.map(({ name }) => ({ type: 'command', command: `${view.program} site context ${name}` }));
  return [
    ...siteRules(view).map(({ path, write }) => rule(write ? 'allow' : 'deny', `Edit(${pattern(path)})`)),
    // A denial beats any allowance, so the install cannot be closed whole around its uploads.
    ...[view.layout.root, view.layout.content].map((folder) => rule('deny', `Edit(${literal(folder)}*.php)`)),
    ...readableOutside(view).map((path) => rule('allow', `Read(${pattern(path)})`)),
    ...(view.project ? [rule('allow', `Bash(${view.program} site request *)`)] : []),
    ...DENIED_COMMANDS.map((command) => rule('deny', `Bash(${command})`)),
    { at: ['hooks', 'SessionStart'], item: { hooks } },
  ];
}

/** Claude Code follows an `@` out of the project only once its user has agreed, which `claude -p` never asks. */
export function isIncluded(site: AgentSite, { path }: MemoryFile): boolean {
  if (isWithin(path, site.path)) return true;
  try {
    const settings: unknown = JSON.parse(readOptional(join(folderFrom('CLAUDE_CONFIG_DIR', ''), '.claude.json')));
    return valueAt(settings, ['projects', site.path, 'hasClaudeMdExternalIncludesApproved']) === true;
  } catch {
    return false;
  }
}
