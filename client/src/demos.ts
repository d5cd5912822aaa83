import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { stateFolder } from '../../server/src/record/home';

/** The sample repositories that `lineclear demo` has made, from the editor or a terminal. */
export async function demoProjects(): Promise<string[]> {
  try {
    const folder = await realpath(join(stateFolder(), 'demos'));
    return (await readdir(folder)).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
