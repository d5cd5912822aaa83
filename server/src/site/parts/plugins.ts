import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../model/errors';
import { findPlugin, inWordPress, isAtLeast, type Facts } from '../facts';
import { read } from '../files';
import type { Plan } from '../plan';
import { parseSettings, valueAt } from '../settings';
import { onPath, run } from '../system';

/** Each plugin's repository on GitHub, and its folder there. None has a release that is known to be ready to run. */
const SOURCES = {
  'data-machine': ['Extra-Chill/data-machine', ''],
  'data-machine-code': ['Extra-Chill/data-machine-code', ''],
  'wp-ai-gateway': ['Automattic/wp-ai-gateway', ''],
  'ai-provider-for-openai': ['WordPress/ai-provider-for-openai', ''],
  'ai-provider-for-claude-code': ['Extra-Chill/wp-coding-agents', 'carried-plugins/ai-provider-for-claude-code'],
} as const;
export type PluginSlug = keyof typeof SOURCES;

export const isActive = (facts: Facts, slug: PluginSlug): boolean => findPlugin(facts, slug)?.active === true;

/** Why this site cannot have the plugin, if so. All build on the AI client that came with WordPress 7. */
export function obstacleTo(facts: Facts, slug: PluginSlug): string | undefined {
  if (findPlugin(facts, slug)) return undefined;
  if (!facts.wordpress) return 'it needs WordPress 7.0, which is checked once WordPress is installed';
  if (!isAtLeast(facts.wordpress, '7.0') || !isAtLeast(facts.php, '8.2')) {
    return `it needs WordPress 7.0 and PHP 8.2, and this site has ${facts.wordpress} and ${facts.php}`;
  }
  const missing = ['git', ...(slug.startsWith('data-machine') ? ['composer', 'npm'] : [])].find(
    (tool) => !onPath(tool),
  );
  return missing && `it is built with \`${missing}\`, which is not on PATH`;
}

/** Installs and activates a plugin that `flag` asked for. */
export function planPlugin(plan: Plan, facts: Facts, slug: PluginSlug, flag: string): void {
  const { site } = plan;
  const obstacle = obstacleTo(facts, slug);
  if (obstacle && facts.wordpress) throw new UserError(`${flag} is refused: ${obstacle}.`);
  if (!findPlugin(facts, slug)) {
    site.installed = [...new Set([...site.installed, slug])];
    plan.add(
      `Install the plugin ${slug} from github.com/${SOURCES[slug][0]}`,
      () => install(site.state, facts.layout.plugins, slug),
      true,
    );
  }
  if (!isActive(facts, slug))
    plan.add(`Activate ${slug}`, () => inWordPress(site, 'configure.php', { activate: slug }), true);
}

/** Built outside the web root, and moved in whole. */
async function install(state: string, plugins: string, slug: PluginSlug): Promise<void> {
  const [repository, folder] = SOURCES[slug];
  const [clone, draft] = [join(state, 'build'), join(plugins, `.${slug}`)];
  const clean = (): void => [clone, draft].forEach((path) => rmSync(path, { recursive: true, force: true }));
  clean();
  await run(['git', 'clone', '--depth=1', `https://github.com/${repository}.git`, clone], {
    env: { GIT_TERMINAL_PROMPT: '0' },
  });
  const cwd = join(clone, folder);
  if (slug.startsWith('data-machine') && existsSync(join(cwd, 'composer.json'))) {
    await run(['composer', 'install', '--no-dev', '--no-interaction', '--no-scripts', '--no-plugins'], { cwd });
  }
  if (valueAt(parseSettings('package.json', read(join(cwd, 'package.json'))), ['scripts', 'build'])) {
    await run(['npm', 'ci', '--ignore-scripts'], { cwd });
    await run(['npm', 'run', 'build'], { cwd });
  }
  cpSync(cwd, draft, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
  renameSync(draft, join(plugins, slug));
  clean();
}
