// Decides a claim that the project has no such script, Makefile target or dependency.

import { posix } from 'node:path';
import { listsDependency, MAKEFILE, MANIFEST, manifestsIn } from '../references/manifests';
import { confirmed, refuted, undecided, type ClaimCheck, type Question } from './question';

interface Entry {
  name: string;
  noun: 'script' | 'target' | 'dependency';
}

/** `npm run lint` or `make lint` */
const COMMAND = /^(?:(?<make>make)|(?:npm|pnpm|yarn|composer) run) (?<name>[\w:-]+)$/;

export function manifestEntryIn(term: string, { assertion: { relation, noun }, within }: Question): Entry | undefined {
  if (relation !== 'exists' || !within.every(({ path }) => MANIFEST.test(path))) return undefined;
  const { make, name } = COMMAND.exec(term)?.groups ?? {};
  if (name) return { name, noun: make ? 'target' : 'script' };
  if (noun === 'dependency' || (noun === 'script' && !/\.\w+$/.test(term))) return { name: term, noun };
  const [place] = within;
  if (noun === 'target') return !place || MAKEFILE.test(place.path) ? { name: term, noun } : undefined;
  return place && !MAKEFILE.test(place.path) && (!noun || noun === 'package')
    ? { name: term, noun: 'dependency' }
    : undefined;
}

export async function checkManifest({ name, noun }: Entry, { tree, within, assertion }: Question): Promise<ClaimCheck> {
  const meant = (await manifestsIn(tree)).filter(
    ({ path }) =>
      MAKEFILE.test(path) === (noun === 'target') && (within.length === 0 || within.some((one) => one.path === path)),
  );
  const holder = meant.find((one) => (noun === 'dependency' ? listsDependency(one, name) : one.scripts.includes(name)));
  // Of several packages, the claim may mean one.
  const rivals = meant.filter(({ path }) => posix.basename(path) === posix.basename(holder?.path ?? ''));
  const isMeant =
    rivals.length === 1 || (noun === 'dependency' ? assertion.isAboutProduct : holder?.path === 'Makefile');
  if (holder && isMeant) return refuted(`${holder.path} has the ${noun} \`${name}\`.`);
  const [only, other] = meant;
  const spelt = only?.path.endsWith('.json') ? `"${name}"` : name;
  return only && !other && !only.text.toLowerCase().includes(spelt.toLowerCase()) && noun !== 'target'
    ? confirmed(`${only.path} has no \`${name}\`.`, { command: `grep -nF '${spelt}' ${only.path}` })
    : undecided('It is not clear which manifest it means.');
}
