// A release's fixture is one machine's files, as YAML: a map of path to content for each part. Packed so, its git
// repositories can be committed, and neither this repository's lint nor an editor takes its project for a real one.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { runsFolder } from '../../server/src/record/home';
import { siteId } from '../../server/src/wordpress/setup/record';
import { lineclear } from '../support/cli';
import { tempFolder, writeFiles } from '../support/repo';

export const FOLDER = fileURLToPath(new URL('.', import.meta.url));
export const RELEASES = readdirSync(FOLDER).filter((name) => /^\d/.test(name));

/** Where a fixture says that it lies. */
export const PACKED = { root: '/fixture-root', site: '/fixture-root/public' };

/** Gives a function that rewrites one machine's paths, and the folder names made from them, as another's. */
export function moving(from, to) {
  const names = ({ root, site }) => [site, root, basename(runsFolder(`${root}/greeter`)), siteId(site)];
  const targets = names(to);
  return (text) => names(from).reduce((moved, name, index) => moved.replaceAll(name, targets[index]), text);
}

/** The command line, on the machine that is laid out under `root`. */
export function machineAt(root, more = {}) {
  const [cwd, state] = [join(root, 'greeter'), join(root, 'state')];
  const env = { HOME: join(root, 'home'), LINECLEAR_HOME: state, LINECLEAR_SYSTEM_ROOT: join(root, 'system'), ...more };
  mkdirSync(env.HOME, { recursive: true });
  return { root, cwd, state, cli: (args) => lineclear(args, { cwd, env, input: '' }) };
}

const parsed = new Map();

/** A release's files, in a new folder. */
export function unpack(release) {
  const root = tempFolder('stored');
  const site = join(root, 'public');
  const move = moving(PACKED, { root, site });
  const read = (name) => Object.entries(parse(readFileSync(join(FOLDER, release, name), 'utf8')));
  if (!parsed.has(release)) parsed.set(release, readdirSync(join(FOLDER, release)).flatMap(read));
  for (const [path, content] of parsed.get(release)) {
    if (path.endsWith('/')) mkdirSync(join(root, move(path)), { recursive: true });
    else writeFiles(root, { [move(path)]: typeof content === 'string' ? move(content) : content });
  }
  // Enough to be found as an install. The fixture holds what set-up wrote, and no WordPress.
  writeFiles(site, { 'wp-load.php': '<?php\n' });
  return { ...machineAt(root), site };
}
