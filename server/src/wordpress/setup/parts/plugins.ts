import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, UserError } from '../../../system/errors';
import { findPlugin, inWordPress, readInstallFacts, type InstallFacts } from '../facts';
import { isAtLeast } from '../../versions';
import { readIfExists, writeAtomically } from '../files';
import type { SetupPlan } from '../plan';
import type { AgentSite } from '../record';
import { parseSettings, valueAt } from '../settings';
import { runProgram } from '../system';
import { folderDigest, isNewer, newestRelease, unmetNeed } from './releases';
import { findProgram } from '../../../system/programs';

/** Each plugin's repository on GitHub, and its folder there. None has a release that is known to be ready to run. */
const SOURCES = {
  'data-machine': ['Extra-Chill/data-machine', ''],
  'data-machine-code': ['Extra-Chill/data-machine-code', ''],
  'wp-ai-gateway': ['Automattic/wp-ai-gateway', ''],
  'ai-provider-for-openai': ['WordPress/ai-provider-for-openai', ''],
  'ai-provider-for-claude-code': ['Extra-Chill/wp-coding-agents', 'carried-plugins/ai-provider-for-claude-code'],
} as const;
export type PluginSlug = keyof typeof SOURCES;

export const isActive = (facts: InstallFacts, slug: PluginSlug): boolean => findPlugin(facts, slug)?.active === true;

/** Why this site cannot have the plugin, if so. All build on the AI client that came with WordPress 7. */
export function obstacleTo(facts: InstallFacts, slug: PluginSlug): string | undefined {
  if (findPlugin(facts, slug)) return undefined;
  if (!facts.wordpress) return 'it needs WordPress 7.0, which is checked once WordPress is installed';
  if (!isAtLeast(facts.wordpress, '7.0') || !isAtLeast(facts.php, '8.2')) {
    return `it needs WordPress 7.0 and PHP 8.2, and this site has ${facts.wordpress} and ${facts.php}`;
  }
  const missing = ['git', ...(slug.startsWith('data-machine') ? ['composer', 'npm'] : [])].find(
    (tool) => !findProgram(tool),
  );
  return missing && `it is built with \`${missing}\`, which is not on PATH`;
}

/** Installs and activates a plugin that `flag` asked for. */
export async function planPlugin(plan: SetupPlan, facts: InstallFacts, slug: PluginSlug, flag: string): Promise<void> {
  const { site } = plan;
  const obstacle = obstacleTo(facts, slug);
  if (obstacle && facts.wordpress) throw new UserError(`${flag} is refused: ${obstacle}.`);
  if (!findPlugin(facts, slug)) {
    site.installed = [...new Set([...site.installed, slug])];
    plan.add(`Install the plugin ${slug} from github.com/${SOURCES[slug][0]}`, () => install(site, facts, slug), true);
  } else if (site.installed.includes(slug)) await planUpgrade(plan, facts, slug);
  if (!isActive(facts, slug))
    plan.add(`Activate ${slug}`, () => inWordPress(site, 'configure.php', { activate: slug }), true);
}

/** What was put in a plugin's folder: the newest release at the time, and a digest of the files. */
interface Installed {
  release?: string;
  files?: string;
}

const urlOf = (slug: PluginSlug): string => `https://github.com/${SOURCES[slug][0]}.git`;
const stampOf = ({ state }: AgentSite, slug: PluginSlug): string => join(state, 'plugins', `${slug}.json`);

/** Why an upgrade failed in this run. The site still has the old plugin, so the rest of the plan goes on. */
const failures = new Map<PluginSlug, string>();

/** Moves a plugin that set-up installed to a release that has come since, unless someone has changed its files. */
async function planUpgrade(plan: SetupPlan, facts: InstallFacts, slug: PluginSlug): Promise<void> {
  const { site, notes, problems } = plan;
  const { release, files } = parseSettings(stampOf(site, slug), readIfExists(stampOf(site, slug))) as Installed;
  if (release === undefined) return;
  const tag = await newestRelease(urlOf(slug));
  if (tag === undefined) return void notes.push(`${slug} may have a newer release: ${urlOf(slug)} did not answer.`);
  if (!isNewer(tag, release)) return;
  const failure = failures.get(slug);
  if (failure) return void problems.push(`${slug} was not upgraded to ${tag}, and is as it was: ${failure}`);
  if (folderDigest(join(facts.layout.plugins, slug)) !== files)
    return void notes.push(
      `${slug} is not upgraded to ${tag}, since its files have changed since set-up put them there.`,
    );
  const upgrade = (): Promise<unknown> =>
    install(site, facts, slug, tag).catch((error: unknown) => failures.set(slug, messageOf(error)));
  plan.add(`Upgrade the plugin ${slug} to ${tag}`, upgrade, true);
}

/** Built outside the web root, and moved in whole. With a tag it replaces the plugin, if WordPress then still boots. */
async function install(site: AgentSite, facts: InstallFacts, slug: PluginSlug, tag?: string): Promise<void> {
  const { plugins } = facts.layout;
  const [clone, target] = [join(site.state, 'build'), join(plugins, slug)];
  const [draft, old] = [join(plugins, `.${slug}`), join(plugins, `.${slug}.old`)];
  const clean = (): void => [clone, draft, old].forEach((path) => rmSync(path, { recursive: true, force: true }));
  clean();
  const release = tag ?? (await newestRelease(urlOf(slug)));
  const built = await build(clone, slug, tag);
  const need = tag && unmetNeed(built, facts);
  if (need) throw new UserError(`${need}.`);
  cpSync(built, draft, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
  const stamp: Installed = { release, files: folderDigest(draft) };
  if (tag) renameSync(target, old);
  renameSync(draft, target);
  try {
    if (tag) await readInstallFacts(site);
  } catch (error) {
    renameSync(target, draft);
    renameSync(old, target);
    clean();
    throw error;
  }
  writeAtomically(stampOf(site, slug), JSON.stringify(stamp));
  clean();
}

/** Gives the plugin's folder in the clone. */
async function build(clone: string, slug: PluginSlug, tag: string | undefined): Promise<string> {
  await runProgram(['git', 'clone', '--depth=1', ...(tag ? [`--branch=${tag}`] : []), urlOf(slug), clone], {
    env: { GIT_TERMINAL_PROMPT: '0' },
  });
  const cwd = join(clone, SOURCES[slug][1]);
  if (slug.startsWith('data-machine') && existsSync(join(cwd, 'composer.json'))) {
    await runProgram(['composer', 'install', '--no-dev', '--no-interaction', '--no-scripts', '--no-plugins'], { cwd });
  }
  if (valueAt(parseSettings('package.json', readIfExists(join(cwd, 'package.json'))), ['scripts', 'build'])) {
    await runProgram(['npm', 'ci', '--ignore-scripts'], { cwd });
    await runProgram(['npm', 'run', 'build'], { cwd });
  }
  return cwd;
}
