import { existsSync, lstatSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { UserError } from '../../system/errors';
import type { SiteLayout } from './policy';
import { isWithin, realPath, userPath } from '../../system/paths';
import type { InstallFacts } from './facts';
import type { SetupPlan } from './plan';

const MAX_UPDATE_CHECK_AGE_SECONDS = 2 * 24 * 3600;

/** `*`, `?` and `\`, which a runtime reads as wildcards, and control characters, which would break a line of `owned-sources`. */
const UNSAFE = /[*?\\\p{Cc}]/u;

const withFolderSlash = (path: string): string =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, '/') : path;

/** The plugins and themes that an agent may edit. */
export function ownedSources({ site, notes }: SetupPlan, facts: InstallFacts): string[] {
  const { sourceMode, ownedSource, notOwned = [] } = site.choices;
  const { layout } = facts;
  if (sourceMode !== 'owned') return [];
  if (!isWithin(layout.content, layout.root)) {
    throw new UserError(`--source-mode owned needs wp-content inside the install, and it is at ${layout.content}.`);
  }
  if (ownedSource) return [...new Set(ownedSource.map((given) => declared(given, layout)))].sort();

  const last = site.view?.owned ?? [];
  const fault = updateCheckFault(facts);
  if (fault) notes.push(`No owned source is derived, since ${fault}. The last set stays; --owned-source declares one.`);
  const slugOf = (path: string): string => basename(path).replace(/\.php$/, '');
  const excluded = [...notOwned, ...site.installed].map(slugOf);
  const unmatched = notOwned.find(
    (name) => ![...facts.plugins, ...facts.themes].some(({ path }) => slugOf(path) === slugOf(name)),
  );
  if (unmatched) notes.push(`--not-owned ${unmatched} names no installed plugin or theme.`);
  return [...new Set(fault ? last : derive(facts, last))]
    .filter((path) => !excluded.includes(slugOf(path)) && existsSync(path))
    .filter((path) => {
      const isPlain = !UNSAFE.test(path) && withFolderSlash(realPath(path)) === path;
      if (!isPlain) notes.push(`${JSON.stringify(path)} stays read-only: it is a link, or its name holds a wildcard.`);
      return isPlain;
    })
    .sort();
}

function updateCheckFault({ updates }: InstallFacts): string | undefined {
  for (const kind of ['plugins', 'themes'] as const) {
    const check = updates[kind];
    if (!check) return `the \`update_${kind}\` transient is missing`;
    if (check.known.length === 0) return `the \`update_${kind}\` transient is empty`;
    if (Math.abs(Date.now() / 1000 - check.at) > MAX_UPDATE_CHECK_AGE_SECONDS)
      return `the \`update_${kind}\` transient is over two days old`;
  }
  return undefined;
}

function derive(facts: InstallFacts, last: string[]): string[] {
  return (['plugins', 'themes'] as const).flatMap((kind) => {
    const { known = [], asked = [], at = 0 } = facts.updates[kind] ?? {};
    // One folder may hold several plugins, and wordpress.org knows only one of them.
    const theirs = facts[kind].filter(({ id }) => known.includes(id)).map(({ path }) => path);
    const cameLater = (id: string, path: string): boolean =>
      asked.length > 0 &&
      !asked.includes(id) &&
      !last.includes(path) &&
      Math.floor(lstatSync(path).ctimeMs / 1000) > at;
    return facts[kind].filter(({ id, path }) => !theirs.includes(path) && !cameLater(id, path)).map(({ path }) => path);
  });
}

function declared(given: string, { root, content, plugins, themes }: SiteLayout): string {
  const path = userPath(/^(plugins|themes)\//.test(given) ? content : root, given);
  const refuse = (why: string): never => {
    throw new UserError(`--owned-source ${JSON.stringify(given)} is refused: ${why}.`);
  };
  if (UNSAFE.test(given)) refuse('name one path, with no wildcard');
  if (!isWithin(realPath(path), content)) refuse('it is not inside wp-content');
  if (![plugins, themes].some((folder) => isWithin(realPath(path), folder) && relative(folder, realPath(path)))) {
    refuse('it is not one plugin or theme, such as wp-content/plugins/shop');
  }
  if (!existsSync(path)) refuse('there is no such file or folder');
  return withFolderSlash(realPath(path));
}

/** What `--owned-writable` opens. */
export function uncapturedPaths(
  { site: { choices } }: SetupPlan,
  { root, content, config, muPlugins }: SiteLayout,
): string[] {
  return (choices.sourceMode === 'owned' ? (choices.ownedWritable ?? []) : []).map((given) => {
    const path = realPath(userPath(given.startsWith('mu-plugins') ? content : root, given));
    if (given === 'wp-config.php' || path === config) return config;
    if (join(path, '/') === muPlugins) return muPlugins;
    if (isWithin(path, muPlugins) && !UNSAFE.test(given)) return withFolderSlash(path);
    throw new UserError(
      `--owned-writable ${JSON.stringify(given)} is refused: it opens only wp-config.php and mu-plugins.`,
    );
  });
}

export function logPaths({ site }: SetupPlan, open: string[]): string[] {
  return (site.choices.logPath ?? []).map((given) => {
    const path = withFolderSlash(realPath(userPath(site.path, given)));
    const clash = [site.path, site.state, ...open].find((other) => isWithin(other, path));
    if (!clash && !UNSAFE.test(given)) return path;
    const why = clash ? `it takes in ${clash}` : 'it holds a wildcard';
    throw new UserError(`--log-path ${JSON.stringify(given)} is refused: ${why}. Name a log, or a folder of logs.`);
  });
}
