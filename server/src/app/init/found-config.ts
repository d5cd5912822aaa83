import { realpath } from 'node:fs/promises';
import { parseConfig, type Config } from '../../model/config';
import { CHECKS_FOLDER } from '../../model/layout';
import { locationOf, type Repository } from '../../repo/location';
import type { Tree } from '../../repo/tree';
import { commandName } from '../../system/command-names';
import { UserError } from '../../system/errors';
import { usesTestLibrary } from '../sites';
import { configText } from './config-text';
import { detect, nearestProject } from './detect';
import { isInstalledAlready, PACKAGES_FOLDER } from './installed';

interface Sought {
  /** Where the command was given. */
  start: string;
  base: Tree;
  head: Tree;
  withRegistries: boolean;
  /** The text of this machine's config. */
  local: string | undefined;
}

/** The config that `init` would write, with this machine's values over it, and a sentence that says so. */
export async function foundConfig(
  repository: Repository,
  { start, base, head, withRegistries, local }: Sought,
): Promise<{ config: Config; notice: string }> {
  const { root } = repository;
  const within = (await locationOf(await nearestProject(await realpath(start), root))).repository?.prefix;
  const found = await detect(root, repository, { tree: head, within, withRegistries });
  // A change does not get past the tests by removing them.
  found.tests ??= (await detect(root, repository, { tree: base, within, withRegistries: false })).tests;
  // Nothing is downloaded for a twin that nothing would use.
  if (found.site && 'wordpress' in found.site.settings && !(await usesTestLibrary(root))) {
    if (!(await head.list()).some((path) => path.startsWith(`${CHECKS_FOLDER}/`))) found.site = undefined;
  }
  const { config, flaws } = parseConfig(configText(found, { agents: [], sameVendor: false, sandbox: true }), local);
  if (!config) throw new UserError(flaws.map(({ file, message }) => `${file}: ${message}`).join('\n'));
  const used = [
    ...(config.setup ? [`setup \`${config.setup}\``] : []),
    ...config.static.map((command) => `static \`${command}\``),
    config.tests === 'none' ? 'no test command' : `tests \`${config.tests}\``,
    ...(found.site ? [`site ${found.site.summary}`] : []),
  ];
  const notice = `There is no config, so this used what ${commandName('init')} would find: ${used.join(', ')}.`;
  if (!(await isInstalledAlready(root, config.setup ?? '', base, head))) return { config, notice };
  return {
    config: { ...config, setup: undefined, copy: [...new Set([...config.copy, PACKAGES_FOLDER])] },
    notice: `${notice} Your ${PACKAGES_FOLDER} holds just what that setup installs, so it was copied instead.`,
  };
}
