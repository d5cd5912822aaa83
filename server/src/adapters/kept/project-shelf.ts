import { basename, join } from 'node:path';
import { runsFolder, stateFolder } from '../../record/home';
import { pathsIn } from '../exec/home';
import { Shelf } from './shelf';

/** A shelf that all runs of a project read. Only what the base's own code made may go on it. */
export function projectShelf<Value>(project: string, kind: 'setups' | 'results', mostEntries: number): Shelf<Value> {
  const all = join(stateFolder(), 'kept');
  return new Shelf(join(all, basename(runsFolder(project)), kind), mostEntries, () => pathsIn(all).flatMap(pathsIn));
}
