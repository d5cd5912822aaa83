import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { readOptional } from '../../adapters/exec/home';
import { parseJsonWith } from '../../adapters/runtimes/state';
import { PLUGIN_RELEASE } from '../../model/config-parts/site';
import { isWithin, userPath } from '../../system/paths';
import { headerIn, versionIn, type Header } from '../header';
import { isAtLeast } from '../versions';
import { wpEnvOf } from '../wp-env';

export interface ProposedSite {
  wordpress: string;
  plugins?: string[];
}

interface Hints {
  wordpress?: string;
  plugins: (string | undefined)[];
}

const BLUEPRINTS = ['{.wordpress-org,assets,.github,_playground,.playground}/**/blueprint.json', 'blueprint.json'];

const resource = z.string().or(z.object({ slug: z.string().optional(), url: z.string().optional() }));
const step = z.object({ pluginData: resource.optional(), pluginZipFile: resource.optional() });
const blueprint = z.object({
  preferredVersions: z.object({ wp: z.string().optional() }).optional().catch(undefined),
  plugins: z.array(resource.catch('')).catch([]),
  steps: z.array(step.catch({})).catch([]),
});

/** `slug` or `slug@version`, from a slug or the address of a download at wordpress.org. */
function releaseAt(source: string): string | undefined {
  const [, slug, version] =
    /\/\/downloads\.wordpress\.org\/plugin\/([\w-]+)(?:\.(\d.*)|\.latest-stable)?\.zip/.exec(source) ?? [];
  return slug ? [slug, ...(version ? [version] : [])].join('@') : PLUGIN_RELEASE.exec(source)?.[0];
}

function fromWpEnv(project: string): Hints {
  const { core = '', plugins = [] } = wpEnvOf(project) ?? {};
  const folder = (source: string): string | undefined =>
    /^[./~]/.test(source) && !isWithin(project, userPath(project, source)) && existsSync(userPath(project, source))
      ? source
      : undefined;
  return {
    wordpress: /(?:#(?:tags\/)?|wordpress-)(\d+(?:\.\d+)+)(?:-branch|\.zip)?$/i.exec(core)?.[1] ?? folder(core),
    plugins: plugins.map((source) => folder(source) ?? releaseAt(source)),
  };
}

function fromBlueprint(project: string): Hints {
  const [file = 'blueprint.json'] = globSync(BLUEPRINTS, { cwd: project, dot: true }).sort();
  const {
    preferredVersions,
    plugins = [],
    steps = [],
  } = parseJsonWith(readOptional(join(project, file)), blueprint) ?? {};
  const sources = [...plugins, ...steps.map(({ pluginData, pluginZipFile }) => pluginData ?? pluginZipFile ?? '')];
  return {
    wordpress: /^(latest|\d+(\.\d+)+)$/.exec(preferredVersions?.wp ?? '')?.[0],
    plugins: sources.map((source) =>
      releaseAt(typeof source === 'string' ? source : (source.slug ?? source.url ?? '')),
    ),
  };
}

function fromHeader(header: Header): Hints {
  const [tested, least] = ['Tested up to', 'Requires at least'].map((name) => versionIn(header, name));
  return {
    wordpress: tested && isAtLeast(tested, least ?? '0') ? tested : least,
    plugins: (header.field('Requires Plugins') ?? '').split(',').map((slug) => releaseAt(slug.trim())),
  };
}

/** A twin from nothing for the plugin or theme in `folder`. The first source that names a version, or a plugin, decides it. */
export function proposeSite(project: string, folder: string): ProposedSite {
  const header = headerIn(folder);
  const hints = [fromWpEnv(project), fromBlueprint(project), ...(header ? [fromHeader(header)] : [])];
  // A blueprint installs the plugin itself.
  const taken = new Set([basename(resolve(folder)), header?.field('Text Domain')]);
  const plugins = hints.flatMap((hint) =>
    hint.plugins.flatMap((plugin) => {
      const name = plugin && basename(plugin).replace(/@.*/, '');
      if (!plugin || taken.has(name)) return [];
      taken.add(name);
      return plugin;
    }),
  );
  return {
    wordpress: hints.find((hint) => hint.wordpress)?.wordpress ?? 'latest',
    ...(plugins.length > 0 && { plugins }),
  };
}
